"""The project's own virtual environment, made and filled on first use. Standard library only."""

import hashlib
import os
import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")


def prepare(*, tools: bool = False) -> None:
    """Install Referee, and its development tools if wanted. Once that is done it needs no network."""
    if sys.hexversion < 0x030B0000:
        sys.exit(f"Referee needs Python 3.11 or later, and this is {sys.version.split()[0]}.")
    recipe = b"".join((ROOT / name).read_bytes() for name in ("pyproject.toml", "constraints.txt"))
    wanted = hashlib.sha256(recipe + os.fsencode(ROOT)).hexdigest()
    stamps = [VENV / "with-tools.stamp", *([] if tools else [VENV / "installed.stamp"])]
    if PYTHON.exists() and any(stamp.exists() and stamp.read_text() == wanted for stamp in stamps):
        return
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
    if _run(*install, "-c", "constraints.txt") and _run(*install):
        sys.exit("The installation failed. Check the network, and the messages above.")
    stamps[-1].write_text(wanted)


def hand_over(*arguments: str) -> None:
    """Become the environment's Python, so that a signal to this process reaches the program itself."""
    command = [str(PYTHON), *arguments]
    if os.name != "nt":
        os.execv(command[0], command)
    try:
        sys.exit(subprocess.call(command))
    except KeyboardInterrupt:
        sys.exit(130)


def _run(*arguments: str, quiet: bool = False) -> int:
    output = subprocess.DEVNULL if quiet else sys.stderr
    return subprocess.call([str(PYTHON), *arguments], cwd=ROOT, stdout=output, stderr=output)
