import pytest

from referee.drawing.dice import draw_die
from referee.drawing.pictures import photo_href, picture, with_photos
from referee.drawing.svg import text
from referee.engine.dice import D10, Throw
from referee.games.terrain.drawing.cards import draw_card
from referee.games.terrain.rules.cards import Card


def test_terrain_cards_are_drawn_and_strangers_are_not():
    card = Card(width=72, depth=48)
    assert picture(card) == draw_card(card)
    with pytest.raises(TypeError, match="Nothing draws a str"):
        picture("card")


def test_a_throw_is_pictured_by_its_first_three_dice_in_the_room_of_one():
    dice = [draw_die(D10, face, "red") for face in (4, 9, 2, 7)]
    assert picture(Throw(owner="red", label="Archers", die=D10, faces=[4])) == dice[0]
    heap = picture(Throw(owner="red", label="Archers", die=D10, faces=[4, 9, 2, 7]))
    assert (heap.width, heap.height) == (dice[0].width, dice[0].height)
    assert [die.body in heap.body for die in dice] == [True, True, True, False]


def test_photos_are_embedded_but_words_that_look_like_them_are_not():
    words = text('href="../photo/ff"', 0, 0, 10, "#000000")
    svg = with_photos(f'<image href="{photo_href("ab")}"/>{words}', {"ab": b"JPEG"}.__getitem__)
    assert svg == f'<image href="data:image/jpeg;base64,SlBFRw=="/>{words}'
