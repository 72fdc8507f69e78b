"""Players come and go in the same way in every map game."""

import pytest

from referee.engine.blocks import Field, walk
from referee.engine.errors import Refusal
from referee.engine.world import GM
from referee.table import taps
from tests.support.games import start_short
from tests.support.positions import play_until

ARRIVALS = {"ayla": "Add a latecomer", "concurrent": "A player arrives", "risk": "Add a player"}


def open_errand(table, rules, title):
    game = start_short(table, rules)
    play_until(table, game, lambda sitting: sitting.world.turn)
    (errand,) = [offer for offer in table.screen(game, GM).errands if offer.label == title]
    taps.take_up(table, game, GM, errand.id)
    return game, table.screen(game, GM).in_hand


@pytest.mark.parametrize("rules", ARRIVALS)
@pytest.mark.parametrize(
    ("name", "cause"),
    [(" ANNA\t", "already called"), ("Zo\x1b[31m", "ordinary characters"), ("x" * 61, "up to 60")],
)
def test_a_newcomer_needs_a_fit_name_of_their_own(rules, name, cause, table):
    game, hand = open_errand(table, rules, ARRIVALS[rules])
    (field,) = [block for block in walk(hand.form.blocks) if isinstance(block, Field)]
    with pytest.raises(Refusal, match=cause):
        taps.tap(table, game, GM, hand.id, hand.form.actions[0].key, {field.name: name})


@pytest.mark.parametrize("rules", ARRIVALS)
def test_a_player_leaves_at_one_tap_and_only_once(rules, table):
    game, hand = open_errand(table, rules, "A player leaves")
    taps.tap(table, game, GM, hand.id, "blue")
    assert "blue" not in table.journal.game(game).summary["waiting"]
    with pytest.raises(Refusal, match="not in the game"):
        table.submit(game, GM, hand.id, "blue")
