"""No card, HQ, general, report or point goes without a word, and a mistaken correction can be mended."""

import pytest

from referee.engine.blocks import Text, walk
from referee.engine.errors import Refusal
from referee.engine.forms import edited
from referee.engine.world import GM
from referee.games.risk.game import GAME
from referee.games.risk.umpire.corrections import Correct
from referee.games.risk.umpire.errands import Departure, LateArrival
from tests.games.risk.helpers import INDIAN, correct, play

HAND = ["Peru", "Siam", "Ural"]


def classic():
    table = play(preset="classic")
    table.world.hands = {"red": list(HAND), "blue": ["Egypt"]}
    return table


def mend_hand(table, *keys):
    (errand,) = [each for each in GAME.errands(table.world, GM) if each.title == "Correct a hand of cards"]
    assert errand.asks(table.world)["card"].secret
    draft = {}
    for key in keys:
        buttons = errand.form(table.world, "card", draft).ready(draft).buttons()
        (button,) = [b for b in buttons if b.key.startswith(key[0]) and b.key.endswith(key[1])]
        draft = edited(draft, button.edit)
        if button.answer is not None:
            table.errand(errand, button.answer)
    return table.world.hands


def test_e04_the_public_correction_never_takes_a_card_unseen():
    table = classic()
    with pytest.raises(Refusal, match="no lower"):
        correct(table, "Red/−")
    with pytest.raises(Refusal, match="out of range"):
        table.errand(Correct(), {"fact": "cards/red", "value": -1})
    assert correct(table, "Red/+", "Red/−").world.hands["red"] == HAND and not table.world.confirmed["red"]
    correct(table, "Red/+").skip_to("blue")
    assert len(table.world.hands["red"]) == 4


def test_e04_the_gm_chooses_the_card_that_goes_and_can_give_it_back():
    red, away = ("red", ""), ("Siam", "/Taken away")
    table = classic()
    assert mend_hand(table, red, away)["red"] == ["Peru", "Ural"] and table.world.discards == ["Siam"]
    assert "Siam" in table.said("red") and "Siam" not in table.said("blue") and "Red's hand" in table.said()
    table = classic()
    assert sorted(mend_hand(table, red, away, ("Siam", "/Held"))["red"]) == HAND and not table.world.discards


def test_e04_a_card_that_is_given_leaves_any_other_hand():
    assert mend_hand(classic(), ("red", ""), ("/Egypt", "")) == {"red": [*HAND, "Egypt"], "blue": []}


def warnings(table, place):
    blocks = Correct().form(table.world, "fix", {"at": place}).blocks
    return " ".join(block.text for block in walk(blocks) if isinstance(block, Text))


@pytest.mark.parametrize(
    "by_way_of", [["Blue"], ["Green"], ["Neutrals"], ["Empty"], ["Blue", "Green", "Empty"]]
)
def test_e05_a_territory_that_is_corrected_back_to_its_owner_has_all_that_it_had(by_way_of):
    table = play(
        Ural="red 3, 1 cavalry, 1 general",
        Peru="green 1",
        hqs={"red": "Ural"},
        raiders={"Ural": "blue 1 cavalry"},
    )
    before = table.world.lands["Ural"].model_dump()
    assert "takes Red's HQ and general off the board" in warnings(table, "Ural")
    for owner in by_way_of:
        correct(table, "@Ural", f"Owner/{owner}")
    assert "Red is left with no general." in table.said() and "Tap Red" in warnings(table, "Ural")
    assert ("Red is left with no HQ." in table.said()) == (not table.world.hq_of("red"))
    assert correct(table, "@Ural", "Owner/Red").world.lands["Ural"].model_dump() == before


def test_e05_nothing_comes_back_that_has_been_put_elsewhere_or_in_a_later_turn():
    table = play(Ural="red 3, 1 general", Peru="red 1", hqs={"red": "Ural"})
    correct(table, "@Ural", "Owner/Blue", "@Peru", "HQ/Here", "Add/General", "@Ural", "Owner/Red")
    assert table.world.hq_of("red") == "Peru" and table["Ural"] == "red 3 infantry"
    correct(correct(table, "@Peru", "Owner/Blue").skip_to("blue"), "@Peru", "Owner/Red")
    assert not table.world.hq_of("red")


def test_the_gm_is_warned_before_a_correction_puts_a_player_out():
    assert "Red's last territory" in warnings(play(), "Madagascar")


def test_a_general_who_goes_with_a_corrected_ship_is_told_of():
    table = correct(play(ships={"red": (INDIAN, "1 general")}), f"@{INDIAN}", "The ship/Take it off")
    assert "Red is left with no general." in table.said()


def test_only_a_correction_that_says_all_in_one_line_can_be_merged_with_the_next():
    table = correct(play(Ural="red 3, 1 general", Peru="red 1"), "@Peru", "Infantry/+", "Add/General")
    assert [line.event.subject for line in table.play.say.lines] == ["Peru", "", ""]


def test_reports_cards_and_points_that_go_are_told_of():
    table = play(Ural="red 2", carriers={"Ural": "1"}, reports={"blue": 2})
    assert "Red loses 1 report" in table.errand(LateArrival(), {"name": "Cy", "places": ["Ural"]}).said()
    assert "Blue's 2 cards" in table.errand(Departure(), "blue").said()
    assert "Red gives up 4 unspent points." in correct(play("reinforcement", points=4), "Go to/Battle").said()
    table = play(
        "fortification", China="red 1, 1 cannon", Ural="red 1", India="blue 9", carriers={"China": "1 cannon"}
    )
    table.move("China", "Afghanistan", "1 cannon").skip_to("blue").attack("India", "Afghanistan").say(
        advance="3"
    )
    assert "Blue captures 1 of Red's cannon in Afghanistan.\nRed loses 1 report" in table.said()
