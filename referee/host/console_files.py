"""The console's own page, icons and lists, which Flet serves in place of its files of the same names."""

import json
import shutil
from pathlib import Path
from string import Template

from referee.drawing.palette import FONT, GOLD, LIGHT
from referee.resources import ASSETS

_ICONS = {
    "favicon.png": "icon-192.png",
    "icons/icon-192.png": "icon-192.png",
    "icons/apple-touch-icon-192.png": "icon-192.png",
    "icons/icon-1024.png": "icon.png",
}
# Flutter waits for every font on its list. Flet's has 21 more, for mathematics and Apple's icons.
_FONTS = [{"family": "MaterialIcons", "fonts": [{"asset": "fonts/MaterialIcons-Regular.otf"}]}]
# Flutter would ask for these only once it has started. `splash.js` fetches the large files.
_FETCH_EARLY = ("FontManifest.json", "fonts/roboto.woff2")


def _ours(name: str) -> str:
    return (ASSETS / name).read_text(encoding="utf-8")


def _manifest(key: str) -> str:
    """For a tablet's home screen. An iPad gives such an app cookies of its own, so it starts with the key."""
    icons = [{"src": f"icons/icon-{n}.png", "sizes": f"{n}x{n}", "type": "image/png"} for n in (192, 1024)]
    colours = {"background_color": LIGHT.bar, "theme_color": LIGHT.bar}
    start = {"id": "referee", "scope": "./", "start_url": f"./?key={key}", "display": "standalone"}
    return json.dumps({**start, **colours, "icons": icons})


def _index(flets: str, loader: str) -> str:
    scripts = "".join(_ours(f"console/{name}.js") for name in ("mend", "splash", "away"))
    early = "".join(f'<link rel="preload" as="fetch" crossorigin href="assets/{n}">' for n in _FETCH_EARLY)
    splash = Template(_ours("console/splash.html")).substitute(
        icon=_ours("icon.svg").replace("<title>Referee</title>", ""),
        font=FONT,
        bar=LIGHT.bar,
        on_bar=LIGHT.on_bar,
        gold=GOLD,
    )
    head = (
        flets.partition("</head>")[0]
        .replace("<html>", '<html lang="en">')
        .replace("<title>Flet", "<title>Referee")
        # Otherwise it is asked for without cookies, and the gate turns it away.
        .replace('rel="manifest"', 'rel="manifest" crossorigin="use-credentials"')
        .replace("#222222", LIGHT.bar)
        # It is for Python in the browser, and nothing would show until it had come.
        .replace('<script src="python.js"></script>', "")
    )
    # Flutter sets the same, but only once it has started, and a phone would draw the splash tiny until then.
    viewport = '<meta name="viewport" content="width=device-width, initial-scale=1">'
    # Ours come after the page's <base>, which their addresses need.
    head += f"{viewport}<script>{scripts}</script>{early}"
    # With Flutter's loader in the page, its large files are asked for a round trip sooner.
    return f"{head}</head><body>{splash}<script>{loader}</script></body></html>"


def write_console_files(folder: Path, flet_folder: Path, key: str) -> None:
    def flets(name: str) -> str:
        return (flet_folder / name).read_text(encoding="utf-8")

    texts = {
        "index.html": _index(flets("index.html"), flets("flutter_bootstrap.js")),
        "manifest.json": _manifest(key),
        "assets/FontManifest.json": json.dumps(_FONTS),
    }
    for inside in ("assets", "icons"):
        (folder / inside).mkdir()
    for name, text in texts.items():
        (folder / name).write_text(text, encoding="utf-8")
    for name, ours in _ICONS.items():
        shutil.copyfile(ASSETS / ours, folder / name)
