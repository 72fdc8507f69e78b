"""Install what the tests need, browsers included, and run them.

python3 scripts/test.py [--all] [PYTEST ARGS]

With no arguments it leaves out the long walks in a browser.
"""

import os
import shutil
import subprocess
import sys

from _venv import PYTHON, ROOT, hand_over, prepare

sys.path.insert(0, str(ROOT))
from tests.support import fonts, nginx, webkit
from tests.support.chrome import find_chrome


def missing_packages() -> "list[list[str]]":
    """Debian's, in groups that are installed apart, so that one unknown name spoils only its own."""
    groups = [
        (find_chrome(), ["chromium", "fonts-liberation"]),
        (webkit.find_webkit(), webkit.PACKAGES),
        (shutil.which("openssl"), ["openssl"]),
        (not fonts.MISSING, fonts.MISSING),
    ]
    return [packages for present, packages in groups if not present]


def install_system_packages() -> None:
    """Where that can't be done, the tests that need WebKit, nginx or the fonts skip, and say why."""
    as_root = hasattr(os, "geteuid") and os.geteuid() == 0
    missing = missing_packages()
    if as_root and shutil.which("apt-get") and (missing or not nginx.find_nginx()):
        quiet = {**os.environ, "DEBIAN_FRONTEND": "noninteractive"}
        subprocess.call(["apt-get", "update", "-qq"], env=quiet)
        # What browsers recommend includes network and printer daemons, which no test needs.
        install = ["apt-get", "install", "-y", "-qq", "--no-install-recommends"]
        for packages in missing:
            subprocess.call([*install, *packages], env=quiet, stdout=subprocess.DEVNULL)
        if not nginx.find_nginx():
            nginx.unpack_nginx()


def install_browser() -> None:
    if not find_chrome() and subprocess.call([str(PYTHON), "-m", "playwright", "install", "chromium"]):
        sys.exit("No browser could be installed. Install Chrome, or name one in REFEREE_TEST_BROWSER.")


if __name__ == "__main__":
    prepare(tools=True)
    install_system_packages()
    install_browser()
    os.chdir(ROOT)
    # The tests start dozens of hosts, each of which would otherwise compile Referee afresh.
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
    # One more than the cores, since a browser test spends part of its time waiting.
    workers = str(min(4, (os.cpu_count() or 1) + 1))
    everything = ["-q", "-rfEs", "-n", workers, "--dist", "worksteal"]
    arguments = sys.argv[1:] or [*everything, "-m", "not long"]
    if "--all" in arguments:
        arguments = [*everything, *(one for one in arguments if one != "--all")]
    hand_over("-m", "pytest", *arguments)
