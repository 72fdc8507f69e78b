"""What the benchmarks that need a running server share."""

import subprocess
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from tests.support.hosting import Host


@contextmanager
def a_host() -> Iterator[Host]:
    """Not yet started."""
    with TemporaryDirectory() as folder:
        host = Host(Path(folder))
        try:
            yield host
        finally:
            host.kill()
        assert not host.faults, host.faults


@contextmanager
def baselines() -> Iterator[Host]:
    with a_host() as echo:
        echo.process = subprocess.Popen(
            [sys.executable, "-m", "benchmarks.echo", str(echo.port)], stdout=subprocess.PIPE
        )
        echo.process.stdout.readline()
        yield echo


def percentile(values: Sequence[float], share: float) -> float:
    return sorted(values)[min(len(values) - 1, int(len(values) * share))]
