"""Taps that come late, or twice."""

import re
from collections import Counter
from contextlib import closing
from functools import partial

import pytest

from referee.drawing.hit import centre
from referee.engine.errors import Refusal, StaleError
from referee.engine.world import GM
from referee.screens.prompts import asks_for, errands_for, form_for
from referee.table import seats, taps
from referee.table.table import Table
from tests.support.frozen import thaw
from tests.support.positions import play_until, start


def at_the_orders(table):
    game = start(table, "concurrent", 3)
    play_until(table, game, lambda sitting: sitting.world.turn == 1)
    return game


def hand(table, game, seat):
    return table.screen(game, seat).in_hand


def lock(table, game, seat, form=None):
    form = form or hand(table, game, seat).id
    if any(button.key == "Spread" for button in hand(table, game, seat).form.actions):
        taps.tap(table, game, seat, form, "Spread")
    taps.tap(table, game, seat, form, hand(table, game, seat).form.actions[-1].key)
    assert hand(table, game, seat).locked


def undo(table, game, seat):
    table.undo(game, seat, table.screen(game, seat).undo[0])


def test_b09_taps_made_offline_count_though_others_have_undone_their_own_locks(table):
    game = at_the_orders(table)
    seen = hand(table, game, "red").id
    for other in ("blue", "green", "blue"):
        lock(table, game, other)
        undo(table, game, other)
        table.forget(game)
    lock(table, game, "red", seen)


def test_b09_a_tap_is_refused_if_its_own_answer_has_been_undone(table):
    game = at_the_orders(table)
    seen = hand(table, game, "red").id
    lock(table, game, "red")
    undo(table, game, GM)
    lock(table, game, "blue")
    undo(table, game, "blue")
    with pytest.raises(StaleError):
        taps.tap(table, game, "red", seen, "Lock")


def test_f21_whatever_is_sent_again_under_its_nonce_is_done_once(table):
    game = at_the_orders(table)
    lock(table, game, "red")
    entries = table.row(game).entries
    unlock = partial(table.unlock, game, "red", hand(table, game, "red").id)
    for _ in range(2):
        taps.once(table, game, "red", "one nonce", unlock)
        table.forget(game)
    assert table.row(game).entries == entries + 1


def test_f21_a_second_tap_on_the_map_places_another_unit_but_takes_back_no_choice(table):
    game = at_the_orders(table)
    board, form = table.screen(game, "red").board, hand(table, game, "red")

    def twice(place):
        for again in (False, True):
            taps.tap_map(table, game, "red", form.id, *centre(board, place), again=again)
        return hand(table, game, "red").form

    place = next(iter(form.form.places))
    assert twice(place).places[place].detail.endswith("+ 2")
    taps.tap(table, game, "red", form.id, "Spread")
    origin = next(place for place, one in hand(table, game, "red").form.places.items() if not one.refusal)
    assert origin in twice(origin).chosen


def test_f21_a_counter_follows_its_step_but_no_other_button_does(table):
    game = start(table, "risk", 2)
    play_until(table, game, lambda sitting: sitting.questions()[0].step.saved_as == "risk.Reinforce")
    seen = hand(table, game, GM)
    tap = partial(taps.tap, table, game, GM, seen.id)
    tap(next(iter(seen.form.places.values())).key)
    entries = table.row(game).entries
    for _ in range(3):
        tap("Infantry/+1")
    assert table.row(game).entries == entries + 3
    with pytest.raises(StaleError):
        tap("To battle")
    undo(table, game, GM)
    with pytest.raises(StaleError):
        tap("Infantry/+1")


def test_f21_every_stepper_in_every_game_is_a_counter(tmp_path):
    steppers = Counter()
    with closing(Table(thaw(tmp_path))) as table:
        for row in table.journal.games():
            with table.sitting(row.id) as sitting:
                prompts = [p for seat in (GM, *sitting.world.seats) for p in asks_for(sitting, seat)]
                for prompt in [*prompts, *errands_for(sitting, GM)]:
                    first = form_for(sitting, prompt, {})
                    further = [one.edit for one in first.places.values() if one.edit][:1]
                    for form in (first, *(form_for(sitting, prompt, edit) for edit in further)):
                        for one in form.buttons():
                            if re.fullmatch(r"[+−]\d*", one.label) and not one.refusal:
                                step = prompt.errand or prompt.question.step
                                steppers[step.saved_as, bool(one.counter)] += 1
    assert sum(steppers.values()) > 500
    # One placement ends a turn of Risk's set-up, so a second tap there would be the next player's.
    assert [step for step, counter in steppers if not counter] == ["risk.Deploy"]


def test_b04_a_ticket_takes_one_seat_however_often_it_is_shown(table):
    game, ticket = start(table, "aggression"), seats.new_ticket()
    key = seats.claim(table, game, "red", ticket)
    assert seats.claim(table, game, "red", ticket) == seats.claim(table, game, "blue", ticket) == key
    with pytest.raises(Refusal, match="taken"):
        seats.claim(table, game, "red", seats.new_ticket())
    seats.reissue(table, game, "red")
    assert seats.key_by_ticket(table, game, ticket) is None
