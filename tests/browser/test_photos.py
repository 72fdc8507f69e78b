"""Photos on the console over plain http, where Flutter decodes them by another path than on localhost."""

import colorsys
import io

import pytest
from PIL import Image

from referee.engine.narration import Line
from referee.games.terrain.club.pool import CardPool
from referee.games.terrain.rules.picks import PickLines
from referee.store.photos import clean_photo
from tests.support.positions import play_to, start

HUES = [tuple(round(255 * part) for part in colorsys.hsv_to_rgb(n / 25, 1, 1)) for n in range(25)]


def keep_photo(club, colour):
    file = io.BytesIO()
    Image.new("RGB", (400, 200), colour).save(file, "PNG")
    photo = clean_photo(file.getvalue())
    club.keep_photo(photo.id, photo.jpeg)
    return photo.id


def hues_on(device):
    screen = Image.open(io.BytesIO(device.page.screenshot())).convert("RGB")
    patches = [colour for count, colour in screen.getcolors(1_000_000) if count > 2_000]
    return {
        hue
        for hue in HUES
        for patch in patches
        if max(abs(a - b) for a, b in zip(hue, patch, strict=True)) < 6
    }


@pytest.mark.long
def test_each_of_nine_photographed_cards_and_a_notes_photo_is_painted(host, console):
    with host.table() as table:
        CardPool(table.club).cards()
        cards = table.club.all("card")
        for document, hue in zip(cards.values(), HUES[1:], strict=True):
            document["card"]["photo"] = keep_photo(table.club, hue)
        table.club.put("card", cards)
        game = start(table, "terrain")
        play_to(table, game, PickLines)
        table.announce(game, Line(text="The table", photo=keep_photo(table.club, HUES[0])))
    host.start()
    gm = console((1024, 1100)).open(f"/game/{game}")
    assert gm.until(lambda: len(hues_on(gm)) == 10, "ten different photos")
