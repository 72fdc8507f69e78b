"""Icons, badges, dice and photos."""

from typing import get_args
from xml.etree import ElementTree

import pytest
from PIL import Image

from referee.drawing.dice import draw_die
from referee.drawing.icons import icon
from referee.drawing.owners import badge
from referee.drawing.palette import LIVERIES
from referee.drawing.pictures import photo_href, picture, with_photos
from referee.drawing.svg import text
from referee.engine.dice import D6, D10, D20, D100, Die, Throw
from referee.engine.scene import Icon
from referee.games.terrain.cards import Card
from referee.resources import ASSETS


def found(drawing, tag):
    return ElementTree.fromstring(drawing.svg).findall(f".//{{*}}{tag}")


def test_every_icon_has_a_shape_of_its_own():
    names = [name for name in get_args(Icon) if name not in ("", "medium-cavalry")]
    shapes = {tuple(path.get("d") for path in found(icon(name, "#000000"), "path")) for name in names}
    assert len(shapes - {()}) == len(names)
    assert icon("medium-cavalry", "#000000") == icon("cavalry", "#000000")


def test_f18_every_side_has_a_symbol_of_its_own():
    sides = [owner for owner in LIVERIES if owner != "gm"]
    assert len({found(badge(owner), "path")[0].get("d") for owner in sides}) == len(sides)


@pytest.mark.parametrize("face", range(7))
def test_a_d6_shows_as_many_pips_as_its_face(face):
    assert len({(pip.get("cx"), pip.get("cy")) for pip in found(draw_die(D6, face, "red"), "circle")}) == face


@pytest.mark.parametrize(
    ("die", "face", "shown"),
    [
        (D10, 10, ["10"]),
        (D10, 0, []),
        (D20, 17, ["17"]),
        (Die(12, "black", (1, 2, 3, 4, 4, 5, 5, 5, 6, 6, 6, 6)), 5, ["5"]),
        (D100, 47, ["40", "7"]),
        (D100, 7, ["00", "7"]),
        (D100, 100, ["00", "0"]),
        (D100, 0, []),
        (Die(7), 7, ["7"]),
    ],
)
def test_other_dice_show_their_number_as_real_ones_do(die, face, shown):
    assert [number.text for number in found(draw_die(die, face, "blue"), "text")] == shown


def test_a_custom_die_keeps_its_colour_and_a_plain_one_takes_its_owners():
    for colour in ["white", "yellow", "black"]:
        assert draw_die(Die(12, colour), 3, "red") == draw_die(Die(12, colour), 3, "blue")
    assert LIVERIES["red"].colour in draw_die(D10, 3, "red").body


def test_a_hit_is_ticked_and_a_miss_is_dimmed():
    hit, miss = draw_die(D10, 3, "red", lit=True), draw_die(D10, 3, "red", lit=False)
    assert (len(found(hit, "circle")), len(found(miss, "circle"))) == (1, 0)
    assert LIVERIES["red"].colour not in miss.body


def test_terrain_cards_are_registered_and_strangers_are_not():
    assert picture.dispatch(Card) is not picture.dispatch(object)
    with pytest.raises(TypeError, match="Nothing draws a str"):
        picture("card")


def test_a_throw_is_pictured_by_its_first_die():
    assert picture(Throw(owner="red", label="Archers", die=D10, faces=[4, 9])) == draw_die(D10, 4, "red")


def test_photos_are_embedded_but_words_that_look_like_them_are_not():
    words = text('href="/photo/ff"', 0, 0, 10, "#000000")
    svg = with_photos(f'<image href="{photo_href("ab")}"/>{words}', {"ab": b"JPEG"}.__getitem__)
    assert svg == f'<image href="data:image/jpeg;base64,SlBFRw=="/>{words}'


@pytest.mark.parametrize(("name", "size"), [("icon.png", 1024), ("icon-192.png", 192)])
def test_the_products_icon_comes_in_its_sizes(name, size):
    with Image.open(ASSETS / name) as image:
        assert image.size == (size, size)
