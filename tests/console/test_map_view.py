"""What lies over the console's map, and when it closes in."""

import io

import pytest
from PIL import Image

from referee.club import boards
from referee.games.aggression.rules.attack import Attack
from referee.games.aggression.settings import AggressionSettings
from tests.support.positions import play_to, start

PHONE = (390, 844)


def test_no_button_covers_a_photos_corner_while_corners_are_tapped(at, reader):
    file = io.BytesIO()
    Image.new("RGB", (400, 300), "white").save(file, "PNG")
    gm = at(f"/boards/{boards.board_from_photo(reader.club, file.getvalue())}", size=PHONE)
    gm.tap("Straighten the photo")
    for tool in ("Crop", "Square up"):
        assert gm.find("Show the whole map")
        gm.tap(tool)
        assert not gm.find("Show the whole map")
        gm.tap("Cancel")


@pytest.mark.parametrize(("regions", "closes_in"), [(12, False), (40, True)])
def test_a_phone_closes_in_only_on_places_that_are_hard_to_tap(at, reader, regions, closes_in):
    game = start(reader, "aggression", modes=["tablet"] * 2, settings=AggressionSettings(regions=regions))
    play_to(reader, game, Attack)
    gm = at(f"/game/{game}", size=PHONE)
    gm.tap("More", "Close")
    assert ("zoom" in gm.calls) == closes_in
