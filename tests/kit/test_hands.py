import pytest

from referee.boards.shipped import shipped_board
from referee.engine.errors import Refusal
from referee.engine.forms import edited
from referee.engine.narration import Say
from referee.engine.world import Player, World
from referee.kit.card_sets import cards_of
from referee.kit.hands import HandChange, HandCorrection


class Parlour(World):
    hands: dict[str, list[str]] = {"red": ["Peru", "Siam"], "blue": ["Egypt"]}


class Mend(HandCorrection[Parlour], saved_as="parlour.Mend"):
    def cards(self, world):
        return cards_of(shipped_board("world"))

    def hands(self, world):
        return world.hands


def parlour():
    return Parlour(players=[Player(seat="red", name="Ann"), Player(seat="blue", name="Ben")])


def tapped(*keys):
    world, say, draft = parlour(), Say(), {}
    for key in keys:
        button = Mend().form(world, "card", draft).ready(draft).press(key)
        draft = edited(draft, button.edit)
        if button.answer is not None:
            Mend().carry_out(world, button.answer, say)
    return world.hands, say.lines


def name(card):
    return Mend().cards(None)[card].name


def test_a_card_that_is_given_leaves_any_other_hand_and_is_named_to_those_two_alone():
    hands, lines = tapped("red", f"/{name('Egypt')}")
    assert hands == {"red": ["Peru", "Siam", "Egypt"], "blue": []}
    assert [line.to for line in lines if "Egypt" in line.text] == [["red"], ["blue"]]


def test_a_card_that_is_taken_away_can_be_given_back_from_its_row():
    away, back = f"{name('Peru')}/Taken away", f"{name('Peru')}/Held"
    assert tapped("red", away)[0]["red"] == ["Siam"]
    assert tapped("red", away, back)[0]["red"] == ["Siam", "Peru"]


@pytest.mark.parametrize(
    ("seat", "card", "held"),
    [("red", "Mars", True), ("green", "Peru", True), ("red", "Peru", True), ("blue", "Peru", False)],
)
def test_an_unknown_card_or_seat_or_a_second_tap_is_refused(seat, card, held):
    with pytest.raises(Refusal, match=r"not in this game|already"):
        Mend().check(parlour(), "card", HandChange(seat=seat, card=card, held=held))
