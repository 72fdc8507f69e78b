"""Take the screenshots in docs/images, from the real server in Chromium, with bots playing."""

import io
import sys
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

from PIL import Image
from playwright.sync_api import sync_playwright

ROOT = Path(__file__).resolve().parents[1]
sys.path.insert(0, str(ROOT))

from referee.drawing.palette import LIGHT
from referee.engine.world import COLOURS, GM
from referee.games.ayla.rules.melee import FightOn
from referee.table.opening import Entrant, new_game
from referee.table.seats import claim
from referee.table.table import Table
from tests.support.devices import PHONE, TABLET, Console, Device, Phone, launch
from tests.support.hosting import Host
from tests.support.positions import play_until

IMAGES = ROOT / "docs" / "images"


def played(table: Table, rules: str, players: int, until: object) -> str:
    game = new_game(table, rules, [Entrant(colour, "") for colour in COLOURS[:players]])
    play_until(table, game, until)
    return game


def front(sitting: object) -> object:
    return next(question for question in sitting.questions() if not question.answered)


def seen(device: Device) -> Image.Image:
    device.page.mouse.move(0, 0)
    device.page.wait_for_timeout(2500)
    return Image.open(io.BytesIO(device.page.screenshot())).convert("RGB")


def keep(name: str, *pictures: Image.Image) -> None:
    gap = 24
    sheet = Image.new("RGB", (sum(p.width + gap for p in pictures) - gap, pictures[0].height), LIGHT.bar)
    for number, picture in enumerate(pictures):
        sheet.paste(picture, (number * (picture.width + gap), 0))
    sheet.quantize(256, Image.Quantize.FASTOCTREE, dither=Image.Dither.NONE).save(
        IMAGES / name, optimize=True
    )


def main() -> None:
    IMAGES.mkdir(exist_ok=True)
    with TemporaryDirectory() as folder, sync_playwright() as playwright:
        host = Host(Path(folder))
        with host.table() as table:
            table.random = Random(3)
            ayla = played(table, "ayla", 5, lambda s: s.world.turn > 4 and isinstance(front(s).step, FightOn))
            concurrent = played(
                table, "concurrent", 6, lambda s: s.world.turn == 2 and front(s).ask.seat == GM
            )
            risk = played(table, "risk", 4, lambda s: s.world.turn > 2 and s.world.battles)
            terrain = played(table, "terrain", 2, lambda s: front(s).ask.sealed and s.row.entries > 3)
            spending = played(table, "ayla", 4, lambda s: s.world.turn > 3 and front(s).ask.sealed)
            campaign = played(table, "campaign", 6, lambda s: s.world.turn == 2 and front(s).ask.seat == GM)
            seats = [f"/seat/{claim(table, game, 'red')}" for game in (spending, concurrent, terrain)]
        try:
            host.start()
            browser, sharp = launch(playwright, webgl=True), {"device_scale_factor": 1.5}
            phones = [Phone(browser, host, PHONE, dark=n == 1, **sharp) for n in range(len(seats))]
            keep(
                "phones.png",
                *(seen(phone.open(host.origin + seat)) for phone, seat in zip(phones, seats, strict=True)),
            )
            for name, game in (("ayla", ayla), ("risk", risk)):
                console = Console(browser, host, TABLET, dark=name == "risk", **sharp)
                keep(f"console-{name}.png", seen(console.open(f"/game/{game}")))
                console.context.close()
            console = Console(browser, host, TABLET).open(f"/game/{campaign}")
            console.tap("The true map")
            keep("campaign.png", seen(console))
        finally:
            host.kill()


if __name__ == "__main__":
    main()
