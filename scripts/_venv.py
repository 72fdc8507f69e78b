"""The project's own virtual environment, made and filled on first use. Standard library only."""

import hashlib
import os
import signal
import sqlite3
import subprocess
import sys
import venv
from contextlib import closing
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")


def prepare(*, tools: bool = False) -> None:
    """Install Referee, and its development tools if wanted. Once that is done it needs no network."""
    if sys.hexversion < 0x030B0000:
        sys.exit(f"Referee needs Python 3.11 or later, and this is {sys.version.split()[0]}.")
    if _is_installed(tools):
        return
    # A hurried double-click starts two of these. SQLite's lock works everywhere, and dies with the process.
    try:
        lock = sqlite3.connect(ROOT / ".venv.lock", timeout=3600, isolation_level=None)
        lock.execute("PRAGMA journal_mode=OFF")
        lock.execute("BEGIN EXCLUSIVE")
    except sqlite3.Error as error:
        sys.exit(f"Referee can't install itself in {ROOT} ({error}). Move it to a folder of your own.")
    with closing(lock):
        if not _is_installed(tools):
            _install(tools)


def _recipe() -> str:
    files = b"".join((ROOT / name).read_bytes() for name in ("pyproject.toml", "constraints.txt"))
    return hashlib.sha256(files + os.fsencode(ROOT)).hexdigest()


def _stamps(tools: bool) -> "list[Path]":
    return [VENV / "with-tools.stamp", *([] if tools else [VENV / "installed.stamp"])]


def _is_installed(tools: bool) -> bool:
    stamped = any(stamp.exists() and stamp.read_text() == _recipe() for stamp in _stamps(tools))
    # An upgrade of the system's Python leaves the stamp, but none of the packages.
    return stamped and PYTHON.exists() and not _run("-c", "import platformdirs", quiet=True)


def _install(tools: bool) -> None:
    print("Installing into .venv. This happens once, and needs the internet.", file=sys.stderr, flush=True)
    if not PYTHON.exists() or _run("-m", "pip", "--version", quiet=True):
        try:
            venv.create(VENV, with_pip=True, clear=True, symlinks=os.name != "nt")
        except (OSError, subprocess.CalledProcessError, SystemExit) as error:
            sys.exit(f"{VENV} could not be made ({error}). On Debian or Ubuntu, install python3-venv.")
    install = [
        "-m",
        "pip",
        "install",
        "--quiet",
        "--disable-pip-version-check",
        "-e",
        ".[dev]" if tools else ".",
    ]
    # The tested versions come first; a newer Python may have no wheels of them.
    if _run(*install, "--only-binary=:all:", "-c", "constraints.txt") and _run(*install, "--prefer-binary"):
        sys.exit(
            "The installation failed. Check the network, and the messages above. If they ask for a compiler, "
            f"Python {sys.version.split()[0]} is too new for one of Referee's packages: use an earlier one, "
            "and delete .venv."
        )
    _stamps(tools)[-1].write_text(_recipe())


def hand_over(*arguments: str) -> None:
    """Become the environment's Python, so that a signal to this process reaches the program itself."""
    command = [str(PYTHON), *arguments]
    if os.name != "nt":
        os.execv(command[0], command)
    # Ctrl+C reaches the program too. If it interrupted us, `call` would kill that before its last backup.
    signal.signal(signal.SIGINT, lambda *_: None)
    sys.exit(subprocess.call(command))


def _run(*arguments: str, quiet: bool = False) -> int:
    output = subprocess.DEVNULL if quiet else sys.stderr
    return subprocess.call([str(PYTHON), *arguments], cwd=ROOT, stdout=output, stderr=output)
