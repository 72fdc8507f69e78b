import pytest

from referee.engine.errors import Refusal
from referee.engine.world import GM
from referee.games.registry import game_named
from referee.kit.game import Setup
from tests.games.risk.helpers import LOSE, WIN, Table

TOOL = game_named("risk/battle")
GUNS = ["Attacker cannon/+", "Defender cannon/+"]


def tray(*keys):
    world, steps = TOOL.start(Setup([], None))
    table = Table(TOOL, world, *steps)
    table.tap(GM, *keys)
    return table


@pytest.mark.parametrize(
    ("keys", "dice"),
    [
        ([], (3, 2)),
        (GUNS, (4, 3)),
        (["Battle/Arctic"], (2, 2)),
        (["Battle/Against raiders", "Attacker cannon/+", "Defender cavalry/+5"], (5, 2)),
        (["Battle/By raiders", "Attacker cavalry/+"], (1, 2)),
        (["Battle/Sea lane"], (3, 2)),
        (["Battle/Warships", "Attacker cannon/+", *GUNS], (2, 1)),
        (["Battle/Escape"], (1, 1)),
        (["Battle/Long shot"], (1, 1)),
    ],
)
def test_each_kind_of_battle_rolls_the_dice_of_live_play_and_returns_to_the_muster(keys, dice):
    table = tray(*keys, "Roll")
    assert table.dice == dice
    assert TOOL.load(table.play.state.dump(), None).dump() == table.play.state.dump()
    while table.asking[1] != "Muster":
        assert table.asking[0] == GM
        if not table.let_the_app_roll() and table.asking[1] != "Muster":
            table.play.stand_in(table.waiting()[0])
    assert table.world.turn == 1 and table.world.winners is None


def test_a_battle_ends_with_who_won_and_the_last_armies_are_kept():
    table = tray("Defender infantry/+", "Fight on").throw(WIN).throw(LOSE).throw(WIN)
    assert "Attacker beats Defender in the battle, losing 1 to their 3." in table.said()
    table.tap(GM, "Roll")
    assert table.world.lands["field"].infantry == 3


def test_the_gm_makes_both_sides_choices():
    table = tray("Defender general", "Ask/Bonus or reroll", "Ask/Who takes each hit", "Roll").throw(WIN)
    table.tap(GM, "Add 1", "Hit/General")
    assert "general falls" not in table.said() and not table.world.has_general("blue")


def test_a_side_with_nothing_to_fight_with_is_refused():
    with pytest.raises(Refusal, match="a cannon"):
        tray("Battle/Warships", "Roll")
