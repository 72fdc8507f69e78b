from referee.engine.blocks import Group, Row, Text
from referee.games.terrain.club.card_sheets import gazetteer, index_cards, set_up_sheet
from referee.games.terrain.club.pool import Entry
from referee.games.terrain.rules.claims import Fought
from referee.games.terrain.rules.cupboard import Cupboard
from referee.games.terrain.rules.field import Battlefield, Laid, Seated
from tests.games.terrain.helpers import card, piece

TRICK = "<script>x</script>"
ODD = card(pieces=[piece("hill", 80, 10, kind=TRICK)], number=7, author="Anna", favours="north")


def photos(photo_id):
    return b"jpeg"


def test_index_cards_stand_alone_and_tell_neither_author_nor_leaning():
    sheet = index_cards([ODD, card(photo="ab")], photos, "5x8")
    assert sheet.count("<figure") == 2 and "Card 7" in sheet and "size: 8in 5in" in sheet
    assert "data:image/jpeg;base64,anBlZw==" in sheet
    assert not any(word in sheet for word in ("/photo/", "Anna", "north", "<script"))


def test_the_set_up_sheet_measures_the_card_as_it_lies():
    sides = {"north": Seated(owner="red", name=TRICK), "south": Seated(owner="blue", name="Boris")}
    briefing = [Group("", [Row(TRICK, "750 points"), Text("An ambush.")])]
    sheet = set_up_sheet(TRICK, Battlefield(laid=Laid(card=ODD, turn=180), **sides), photos, briefing)
    assert "Centre 16 in from the west, 10 in from the south" in sheet
    assert "750 points" in sheet and "An ambush." in sheet and "<script" not in sheet


def test_the_gazetteer_tells_each_fields_battles():
    fought = Fought(card="c", turn=0, name=TRICK, winner="Anna", north="Anna", south="Boris")
    sheet = gazetteer([Entry(TRICK, "Ural", Laid(card=ODD), [fought])], photos)
    assert "Boris against Anna: won by Anna." in sheet and ", Ural" in sheet and "<script" not in sheet


def test_g07_a_printed_deck_marks_or_leaves_out_the_cards_that_cannot_be_dealt():
    cards = [card(number=1), card(number=2, pieces=[piece("pond")] * 3)]
    marked = index_cards(cards, lambda photo: b"", cupboard=Cupboard())
    assert marked.count("Not dealt") == 1 and "<b>Card 2</b><strong>Not dealt: needs 3 ponds" in marked
    without = index_cards(cards, lambda photo: b"", cupboard=Cupboard(), undealt=False)
    assert "Card 1" in without and "Card 2" not in without
    assert "Left out, for want of scenery: card 2." in without
