"""The undo button names the act that it takes back."""

from random import Random

import pytest

from referee.engine.asks import Decision
from referee.engine.world import GM
from referee.games.registry import GAMES, game_named
from referee.screens.fog import LAST_ENTRY
from referee.table import taps
from referee.table.switches import use_table_dice
from tests.support.games import start_short
from tests.support.positions import bot_move, play_until, start

CONSEQUENCES = ("turn", "exchange", "elimination", "promotion", "standings")


def asked(table, game):
    with table.sitting(game) as sitting:
        return next((q.ask for q in sitting.questions() if not q.answered), None), sitting.world


@pytest.mark.parametrize("rules", GAMES)
def test_a09_a_label_names_whoever_acted_and_nothing_that_followed_or_was_secret(table, rules):
    game, rng, quoted = start_short(table, rules), Random(1), 0
    for move in range(130):
        use_table_dice(table, game, move > 90)
        ask, world = asked(table, game)
        if not bot_move(table, game, rng):
            break
        with table.sitting(game) as sitting:
            label, lines = sitting.live.label, sitting.recent[-1].lines
        assert table.screen(game, GM).undo[1] == (LAST_ENTRY if game_named(rules).fog else label)
        if line := next((line for line in lines if line.text.rstrip(".") == label), None):
            quoted += 1
            assert isinstance(ask, Decision) and not ask.sealed, label
            assert line.to is None and line.kind not in CONSEQUENCES, label
            assert ask.seat == GM or world.name(ask.seat) in label, label
        elif not isinstance(ask, Decision):
            assert label.endswith(f": {ask.what}")
        elif ask.sealed or ask.secret:
            assert label == f"{world.name(ask.seat)}: {ask.what}"
        else:
            assert label.startswith(f"{world.name(ask.seat)}: ")
    assert quoted


def test_a09_ending_a_turn_is_named_by_its_button_though_the_computer_then_plays(table):
    game = start(table, "risk", 3, ["phone", "computer", "computer"], preset="classic")
    play_until(table, game, lambda sitting: sitting.questions()[0].ask.what == "attacks")
    for button in ("End attacks", "End turn"):
        hand = table.screen(game, "red").in_hand
        key = next(one.key for one in hand.form.buttons() if one.label == button)
        taps.tap(table, game, "red", hand.id, key)
        assert table.screen(game, GM).undo[1] == f"Anna: {button}"
    assert any("Ben" in line.text for line in table.log(game, None, 1)[0].lines)


def test_the_gms_errand_is_named_with_its_button(table):
    game = start(table, "risk", 3)
    play_until(table, game, lambda sitting: sitting.world.turn)
    screen = table.screen(game, GM)
    table.submit(game, GM, next(one.id for one in screen.errands if one.label == "A player leaves"), "blue")
    assert table.screen(game, GM).undo[1] == f"A player leaves: {screen.name('blue')}"
