import re
from random import Random
from typing import get_args
from xml.etree import ElementTree

import pytest

from referee.drawing.pictures import picture
from referee.games.terrain.drawing.card_face import swatch
from referee.games.terrain.drawing.cards import draw_plan
from referee.games.terrain.rules.cards import Look
from referee.games.terrain.rules.cupboard import Cupboard
from referee.games.terrain.rules.field import Battlefield, Laid, Seated
from referee.games.terrain.rules.generator import generate_card
from referee.games.terrain.screens.pictures import Edged, Grid
from tests.games.terrain.helpers import card, piece

WORDS = '<b x="1">&\x00'
NORTH, SOUTH = Seated(owner="red", name=WORDS), Seated(owner="outlaws", name="Outlaws")


def words_in(drawing):
    return [element.text for element in ElementTree.fromstring(drawing.svg).iter() if element.text]


@pytest.mark.parametrize("depth", [48, 96, 200])
def test_every_picture_marks_north_and_suits_both_renderers(depth):
    layout = generate_card(Cupboard(depth=depth), 8, None, Random(depth))
    field = Battlefield(laid=Laid(card=layout), north=NORTH, south=SOUTH, name=WORDS)
    subjects = Edged(layout, NORTH, SOUTH), Grid({"AX": layout}, NORTH, SOUTH, (96, depth), "A"), field
    for drawing in (*map(picture, subjects), draw_plan(field)):
        assert any(words.startswith("NORTH · <b") for words in words_in(drawing))
        assert not re.search(r" (id|class|style|filter)=", drawing.svg)


def test_a_clubs_own_kind_is_named_on_the_card():
    assert words_in(picture(card(pieces=[piece("hill"), piece("town", kind=WORDS)]))) == [WORDS[:-1]]


def test_no_two_looks_are_drawn_alike():
    assert len({swatch(look).body for look in get_args(Look)}) == len(get_args(Look))


def test_neither_author_nor_leaning_changes_the_picture():
    assert picture(card(author="Anna", favours="north")) == picture(card())


def test_a_photo_turns_with_its_card():
    assert 'href="../photo/ab12"' in (svg := picture(card(photo="ab12").turned(180)).svg)
    assert "rotate(180 480 240)" in svg
