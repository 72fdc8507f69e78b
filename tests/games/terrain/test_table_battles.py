"""The rulings on campaign battles. The rest of them is tested with `referee.games.miniatures`."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from referee.engine.asks import Draw
from referee.engine.blocks import Row, walk
from referee.engine.errors import RuleError
from referee.engine.world import GM, NEUTRAL
from referee.games.ayla.world import OUTLAWS
from referee.games.miniatures.rules.results import share_of
from referee.games.terrain.rules.deal import KnownField
from referee.games.terrain.rules.field import Laid
from tests.games.miniatures.helpers import army, battle, enter_a_win, front
from tests.games.terrain.helpers import card, claims, deal, lay, offer, pick


def commanders(trial):
    return [ask.seat for ask in front(deal(trial)).asks(trial.world).values()]


def test_t7_whoever_crossed_the_border_invades():
    assert commanders(battle(army("red", "defender"), army("blue", "invader"))) == ["blue", "red"]


@pytest.mark.parametrize("owner", [NEUTRAL, OUTLAWS])
def test_t16_the_gm_commands_neutrals_and_outlaws_and_names_their_field(owner):
    trial = battle(army("red", "invader"), army(owner, "defender"))
    assert commanders(trial) == ["red", GM]
    pick(lay(trial, defender=GM), defender=GM).tap(GM, f"Winner/{owner.title()}", "Preview", "Apply")
    trial.answer(GM, "Bandit Gap")
    assert claims(trial).fought[0].name == "Bandit Gap"


def test_t16_a_side_of_several_players_names_its_commander():
    trial = battle(army("red", "invader", 3), army("green", "invader", 9), army("blue", "defender"))
    with pytest.raises(RuleError):
        trial.answer("green", "blue")
    trial.tap("green", "Commander/Anna")
    assert commanders(trial) == ["red", "blue"]
    assert front(trial).confides(trial.world, "green") and not front(trial).confides(trial.world, "yellow")


def test_t16_lots_pick_the_invader_where_there_is_none():
    trial = battle(army("red", None), army("blue", None, 20), army("green", None))
    assert list(trial.question(Draw).ask.deck) == ["red", "blue", "green"]
    trial.draw("green")
    trial.answer("blue", "red")
    assert commanders(trial) == ["green", "red"]


def test_t17_points_go_with_strength_and_the_stronger_side_has_the_agreed_number():
    trial = battle(army("red", "invader", 6), army("red", "invader", 2), army("blue", "defender", 5))

    def points():
        return [b.value for b in walk(front(trial).shows(trial.world)) if isinstance(b, Row) and b.value]

    assert points() == ["750 points", "250 points", "625 points"]
    pick(lay(deal(trial))).tap(GM, "/200")
    assert points() == ["150 points", "50 points", "125 points"]


@settings(derandomize=True, database=None)
@given(st.integers(0, 9_999), st.integers(0, 100))
def test_t18_a_percentage_is_rounded_once_and_shared_in_proportion(foot, percent):
    lost = share_of(army("red", None, foot=foot), percent)
    assert -50 < 100 * sum(lost.values()) - (foot + 2) * percent <= 50
    assert abs(100 * lost["foot"] - foot * percent) < 100 and abs(100 * lost["horse"] - 2 * percent) < 100


def test_t19_a_known_field_can_be_fought_over_again_under_its_name():
    known = [KnownField(name="Crow Ridge", laid=Laid(card=card("old"), turn=180))]
    trial = battle()
    offer(trial, known=known)
    trial.tap(GM, "Fight again on/Crow Ridge")
    enter_a_win(trial)
    assert [(f.card, f.turn, f.name) for f in claims(trial).fought] == [("old", 180, "Crow Ridge")]
    assert not trial.world.parked
    trial = battle()
    offer(trial, known=known)
    trial.tap(GM, "Select a new field")
    assert commanders(trial) == ["red", "blue"]
