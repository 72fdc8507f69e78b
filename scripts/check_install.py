"""Build the wheel, install it in a clean environment outside the checkout, and play there.

The example game is installed beside it, as a game from outside.

With --git, it is installed from this repository's git URL instead.
"""

import os
import shutil
import subprocess
import sys
import tempfile
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
sys.path.insert(0, str(ROOT))

from referee.games.registry import GAMES
from tests.support.clients import HttpPhone
from tests.support.hosting import Host
from tests.support.outside import EXAMPLE
from tests.support.wire import WireConsole


def install(folder: Path, from_git: bool) -> Path:
    venv.create(folder / "venv", with_pip=True)
    python = folder / "venv" / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
    source = f"git+{ROOT.as_uri()}"
    if not from_git:
        subprocess.run(
            [sys.executable, "-m", "build", "--wheel", "-o", folder, ROOT], check=True, capture_output=True
        )
        source = str(next(folder.glob("*.whl")))
    pip(python, "install", "--no-compile", source, "-c", str(ROOT / "constraints.txt"))
    pip(python, "install", "--no-compile", "--no-deps", str(EXAMPLE))
    return python


def pip(python: Path, *arguments: str) -> None:
    subprocess.run([python, "-m", "pip", "--quiet", "--disable-pip-version-check", *arguments], check=True)


def run_demos(folder: Path, python: Path) -> None:
    for rules in (*GAMES, "smugglers"):
        host = Host(folder / rules, str(python))
        try:
            host.start("--demo", rules, cwd=folder)
            with host.table() as table:
                row = table.journal.games()[0]
            phone = HttpPhone.join(host, row, "red").listen()
            assert [phone.get(path)[0] for path in ("", "/rules", "/gazette", "/workshop")] == [200] * 4
            WireConsole.at(host, f"/game/{row.id}").sees(row.summary["headline"])
            assert not host.faults, host.faults
        finally:
            host.kill()
        print(f"The {rules} demo runs.", flush=True)


def run_conformance(folder: Path, python: Path) -> None:
    """As its author would, on the installed package and without pytest."""
    shutil.copy(EXAMPLE / "test_smugglers.py", folder)
    subprocess.run([python, "-m", "unittest", "--quiet", "test_smugglers"], cwd=folder, check=True)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        installed = install(Path(scratch), "--git" in sys.argv)
        run_demos(Path(scratch), installed)
        run_conformance(Path(scratch), installed)
