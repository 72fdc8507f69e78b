"""The fonts that tests of names need, by Debian's package. scripts/test.py installs them where it can."""

from pathlib import Path

_FOLDER = Path("/usr/share/fonts/truetype")
FILES = {
    "fonts-dejavu-core": _FOLDER / "dejavu/DejaVuSans.ttf",
    "fonts-lohit-deva": _FOLDER / "lohit-devanagari/Lohit-Devanagari.ttf",
    "fonts-noto-color-emoji": _FOLDER / "noto/NotoColorEmoji.ttf",
    "fonts-wqy-microhei": _FOLDER / "wqy/wqy-microhei.ttc",
}
MISSING = [package for package, file in FILES.items() if not file.exists()]
WHY_SKIPPED = f"Fonts are missing: on Debian, install {', '.join(MISSING)}"
