"""What the benchmarks that need a running server share."""

import subprocess
import sys
import timeit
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


def yardstick() -> float:
    """Milliseconds for a fixed piece of Python, since a shared machine's speed varies from hour to hour."""
    return 1000 * min(timeit.repeat("sum(n * n for n in range(300_000))", number=1, repeat=20))


def percentile(values: Sequence[float], share: float) -> float:
    return sorted(values)[min(len(values) - 1, int(len(values) * share))]
