"""Finding a Chrome or a Chromium. Standard library only, since scripts/test.py uses it too."""

import os
import shutil
from pathlib import Path

_NAMES = ("chromium", "chromium-browser", "google-chrome", "google-chrome-stable", "chrome", "msedge")
_PLACES = (
    "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
    "/Applications/Chromium.app/Contents/MacOS/Chromium",
    "C:/Program Files/Google/Chrome/Application/chrome.exe",
    "C:/Program Files (x86)/Microsoft/Edge/Application/msedge.exe",
)


def find_chrome():
    found = [os.environ.get("REFEREE_TEST_BROWSER"), *map(shutil.which, _NAMES), *_PLACES]
    return next((path for path in found if path and Path(path).exists()), None)
