"""Install what the tests need, a browser included, and run them: python3 scripts/test.py [PYTEST ARGS]"""

import os
import shutil
import subprocess
import sys

from _venv import PYTHON, ROOT, hand_over, prepare

sys.path.insert(0, str(ROOT))
from tests.support.chrome import find_chrome


def install_browser() -> None:
    as_root = hasattr(os, "geteuid") and os.geteuid() == 0
    if as_root and shutil.which("apt-get"):
        quiet = {**os.environ, "DEBIAN_FRONTEND": "noninteractive"}
        subprocess.call(["apt-get", "update", "-qq"], env=quiet)
        # What Chromium recommends includes network and printer daemons, which no test needs.
        install = ["apt-get", "install", "-y", "-qq", "--no-install-recommends"]
        subprocess.call([*install, "chromium", "fonts-liberation"], env=quiet, stdout=subprocess.DEVNULL)
    if not find_chrome() and subprocess.call([str(PYTHON), "-m", "playwright", "install", "chromium"]):
        sys.exit("No browser could be installed. Install Chrome, or name one in REFEREE_TEST_BROWSER.")


if __name__ == "__main__":
    prepare(tools=True)
    if not find_chrome():
        install_browser()
    os.chdir(ROOT)
    # The tests start dozens of hosts, each of which would otherwise compile Referee afresh.
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
    workers = str(min(4, os.cpu_count() or 1))
    hand_over("-m", "pytest", *(sys.argv[1:] or ["-q", "-n", workers, "--dist", "worksteal"]))
