import io

import pytest
import uharfbuzz as hb
from PIL import Image

from referee.boards.model import Board
from referee.boards.shipped import shipped_board
from referee.engine.world import COLOURS
from referee.table.opening import Entrant, new_game
from tests.support import fonts
from tests.support.positions import start

NAMES = ["فاطمة", "שרה", "李明 さくら", "김민준", "अर्जुन", "Ann 🍀"]


pytestmark = pytest.mark.skipif(bool(fonts.MISSING), reason=fonts.WHY_SKIPPED)


def count_pixels(gm, box, wanted):
    picture = Image.open(io.BytesIO(gm.page.screenshot(clip=box))).convert("RGB")
    return sum(count for count, colour in picture.getcolors(1_000_000) if wanted(*colour))


@pytest.mark.long
def test_p21_every_name_shows_and_only_such_names_fetch_a_font(host, console):
    with host.table() as table:
        entrants = [Entrant(colour, name) for colour, name in zip(COLOURS, NAMES, strict=False)]
        # No font has this last character.
        new_game(table, "risk", entrants, title="Cuneiform 𒀀")
    host.start()
    gm, replies, complaints = console(), [], []
    gm.page.on("response", lambda reply: "/fonts/noto" in reply.url and replies.append(reply))
    gm.page.on("console", lambda message: "font" in message.text.lower() and complaints.append(message.text))
    gm.open("/new/risk").sees("Start the game")
    gm.page.wait_for_timeout(300)
    assert not replies

    gm.tap("Back")
    letters = {ord(letter) for name in NAMES for letter in name if not letter.isascii()}
    gm.until(lambda: letters <= {n for r in replies for n in hb.Face(r.body()).unicodes}, "every letter")
    gm.tap("Resume")
    assert len({reply.url for reply in replies}) == len(replies)
    assert not complaints


@pytest.mark.long
def test_p21_a_map_is_drawn_again_once_its_font_has_come(host, console):
    world = shipped_board("world")
    places = [place.model_copy(update={"name": f"🟪🟪 {n}"}) for n, place in enumerate(world.territories)]
    with host.table() as table:
        game = start(table, "risk", 3, board=Board(**world.model_dump() | {"territories": places}))
    host.start()
    gm = console().open(f"/game/{game}")
    gm.until(gm.find("map").count, "the map")

    def purple():
        return count_pixels(gm, gm.find("map").bounding_box(), lambda r, g, b: min(r, b) > g + 70)

    gm.until(lambda: purple() > 1000, "the names' squares, in colour")
