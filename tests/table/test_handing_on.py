"""What one position hands on to the next is what working it out afresh would give."""

from contextlib import closing
from random import Random

import pytest

from referee.engine.world import GM
from referee.games.registry import GAMES
from referee.phones.regions import regions
from referee.table.table import Table
from tests.support.games import start_short
from tests.support.positions import bot_move, play_until, start


def pages(table, game):
    viewers = [None, GM, *table.position(game).world.seats]
    return {viewer: regions(table.screen(game, viewer), "") for viewer in viewers}


def sealed(table, game, *, answered):
    with table.sitting(game) as sitting:
        asked = (q for q in sitting.questions() if q.ask.sealed and q.answered == answered)
        return [(q.ask.seat, sitting.ask_id(q)) for q in asked]


def at_the_first_sealed_sheet(table):
    game = start(table, "concurrent", 3)
    play_until(table, game, lambda sitting: any(question.ask.sealed for question in sitting.questions()))
    return game


@pytest.mark.parametrize("rules", GAMES)
def test_every_page_is_what_a_restarted_host_would_show(table, rules):
    game, rng = start_short(table, rules), Random(3)
    with closing(Table(table.folder)) as restarted:
        for move in range(10):
            if move % 5 == 1 and (locked := sealed(table, game, answered=True)):
                table.unlock(game, *locked[0])
            elif not bot_move(table, game, rng):
                break
            restarted.forget(game)
            assert pages(table, game) == pages(restarted, game)


def test_a_lock_keeps_the_world_and_the_other_seats_forms(table):
    game = at_the_first_sealed_sheet(table)
    before = {seat: table.screen(game, seat) for seat in ("red", "blue")}
    bot_move(table, game, Random(1))
    assert table.screen(game, "red").in_hand.locked
    assert table.screen(game, "blue").in_hand.form.places is before["blue"].in_hand.form.places
    assert table.screen(game, "blue").scene is before["blue"].scene


def test_a_skipped_seat_is_told_so_and_gets_its_form_back_when_it_unlocks(table):
    game = at_the_first_sealed_sheet(table)
    prompt = table.screen(game, "red").in_hand.form.prompt
    seat, ask = sealed(table, game, answered=False)[0]
    table.skip(game, ask)
    assert "skipped" in table.screen(game, seat).in_hand.form.prompt
    table.unlock(game, seat, ask)
    assert table.screen(game, seat).in_hand.form.prompt == prompt
