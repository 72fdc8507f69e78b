"""Packages that look installed to whoever has their folder on the path, and to nobody else."""

import shutil
import sys
import tomllib
from contextlib import contextmanager
from pathlib import Path

from referee.games import outside

EXAMPLE = Path(__file__).parents[2] / "examples" / "smugglers"


def put_package(folder, package, games):
    """What pip leaves beside a package's code."""
    info = folder / f"{package.replace('-', '_')}-1.0.dist-info"
    info.mkdir(parents=True)
    (info / "METADATA").write_text(f"Metadata-Version: 2.1\nName: {package}\nVersion: 1.0\n")
    points = "".join(f"{name} = {value}\n" for name, value in games.items())
    (info / "entry_points.txt").write_text(f"[{outside.GROUP}]\n{points}")


def put_example(folder):
    project = tomllib.loads((EXAMPLE / "pyproject.toml").read_text("utf-8"))["project"]
    put_package(folder, project["name"], project["entry-points"][outside.GROUP])
    shutil.copy(EXAMPLE / "smugglers.py", folder)
    return folder


@contextmanager
def on_the_path(folder):
    sys.path.insert(0, str(folder))
    outside.installed.cache_clear()
    try:
        yield
    finally:
        sys.path.remove(str(folder))
        outside.installed.cache_clear()
