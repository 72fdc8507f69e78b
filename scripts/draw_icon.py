"""Render assets/icon.svg as the PNGs that app stores and home screens want: python -m scripts.draw_icon"""

import shutil

from playwright.sync_api import sync_playwright

from referee.resources import ASSETS

SIZES = {"icon.png": 1024, "icon-192.png": 192}


def main() -> None:
    with sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=shutil.which("chromium")).new_page()
        page.set_content(f'<body style="margin:0">{(ASSETS / "icon.svg").read_text(encoding="utf-8")}')
        for name, size in SIZES.items():
            page.set_viewport_size({"width": size, "height": size})
            page.locator("svg").screenshot(path=ASSETS / name, omit_background=True)


if __name__ == "__main__":
    main()
