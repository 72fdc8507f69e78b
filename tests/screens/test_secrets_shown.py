"""What a player is told when they are skipped, and what they can take back once they have seen a secret."""

from random import Random

import pytest

from referee.engine.asks import Decision, Draw
from referee.engine.errors import Refusal
from referee.engine.world import GM
from referee.games.registry import game_named
from referee.table import taps
from tests.support.battles import Battle
from tests.support.games import short_settings, start_short
from tests.support.positions import bot_move, play_until, start


def open_questions(sitting):
    return [question for question in sitting.questions() if not question.answered]


@pytest.mark.parametrize("rules", ["ayla", "concurrent", "terrain"])
def test_c13_a_player_who_is_skipped_is_told_so_and_their_draft_is_kept(table, rules):
    game = start_short(table, rules)
    play_until(table, game, lambda sitting: sum(q.ask.sealed for q in open_questions(sitting)) > 1)
    hand = table.screen(game, "red").in_hand
    edit = next(b for b in reversed(hand.form.buttons()) if b.answer is None and not b.refusal)
    taps.tap(table, game, "red", hand.id, edit.key)
    drafted = repr(table.screen(game, "red").in_hand.form)
    table.skip(game, hand.id)
    assert table.screen(game, "red").in_hand.form.prompt.startswith("You were skipped")
    table.unlock(game, "red", hand.id)
    assert repr(table.screen(game, "red").in_hand.form) == drafted != repr(hand.form)
    bot_move(table, game, Random(1))
    assert "skipped" not in table.screen(game, "red").in_hand.form.prompt


def test_c15_the_app_deals_when_it_is_asked_to_at_a_table_with_real_dice(table):
    game = start(table, "concurrent", 3, table_dice=True)
    taps.tap(table, game, GM, table.screen(game, GM).in_hand.id, "Deal")
    with table.sitting(game) as sitting:
        assert len(sitting.world.owner) == 42
        assert not [question for question in sitting.questions() if isinstance(question.ask, Draw)]


def test_d04_the_move_that_lays_every_treasury_open_cannot_be_taken_back_by_its_player(table):
    settings = short_settings(game_named("ayla")).model_copy(update={"turn_limit": 1})
    game = start(table, "ayla", settings=settings)
    with table.sitting(game) as sitting:
        while questions := open_questions(sitting):
            question = questions[0]
            assert isinstance(question.ask, Decision)
            answer = question.step.stand_in(sitting.world, question.key)
            table.submit(game, question.ask.seat, sitting.ask_id(question), answer)
    entry, _ = table.screen(game, GM).undo
    assert table.screen(game, question.ask.seat).undo is None
    with pytest.raises(Refusal, match="Only the GM"):
        table.undo(game, question.ask.seat, entry)
    table.undo(game, GM, entry)
    table.forget()
    assert [table.screen(game, seat).undo for seat in ("red", "blue")] == [None, None]


def test_d04_dice_that_the_gm_takes_back_have_still_been_seen(table):
    battle = Battle(table, "attack")
    with table.sitting(battle.game) as sitting:
        attacker = sitting.questions()[0].ask.seat
    battle.tap(attacker, "Roll again")
    mine = table.screen(battle.game, attacker).undo
    assert mine and battle.exchange()
    table.undo(battle.game, GM, table.screen(battle.game, GM).undo[0])
    assert table.screen(battle.game, GM).undo == mine
    assert table.screen(battle.game, attacker).undo is None
