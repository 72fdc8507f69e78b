"""Release 1.0.0, taken from this clone's history, as a baseline in the same run."""

import io
import os
import subprocess
import sys
import tarfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

RELEASE = "5f1f00e"
ROOT = Path(__file__).parents[1]


@contextmanager
def release_tree() -> Iterator[Path]:
    archive = subprocess.run(["git", "archive", RELEASE], cwd=ROOT, check=True, capture_output=True).stdout
    with TemporaryDirectory() as folder, tarfile.open(fileobj=io.BytesIO(archive)) as tar:
        tar.extractall(folder)
        yield Path(folder)


def run_in(tree: Path, *arguments: object) -> bytes:
    """What Python prints when it is given these arguments and imports Referee from this tree."""
    command, env = [sys.executable, *map(str, arguments)], os.environ | {"PYTHONPATH": str(tree)}
    return subprocess.run(command, cwd=tree, env=env, check=True, stdout=subprocess.PIPE).stdout
