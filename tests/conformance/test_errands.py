"""Players come and go in the same way in every map game."""

import pytest

from referee.engine.asks import Decision
from referee.engine.blocks import Field, walk
from referee.engine.errors import Refusal
from referee.engine.world import GM
from referee.games.registry import game_named
from referee.table import seats, taps
from tests.support.games import start_short
from tests.support.positions import play_until, start

ARRIVALS = {"ayla": "A player arrives", "concurrent": "A player arrives", "risk": "Add a player"}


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


def seat_a_latecomer(table, game, rules, name):
    (errand,) = [offer for offer in table.screen(game, GM).errands if offer.label == ARRIVALS[rules]]
    taps.take_up(table, game, GM, errand.id)
    form = table.screen(game, GM).in_hand.form
    for place in list(form.places)[:1]:
        taps.tap(table, game, GM, errand.id, f"@{place}")
    taps.tap(table, game, GM, errand.id, form.actions[0].key, {"name": name})
    screen = table.screen(game, GM)
    return next(seat.seat for seat in screen.seats if seat.name == name), screen.undo[0]


@pytest.mark.parametrize("rules", ARRIVALS)
def test_d01_an_arrival_that_is_undone_leaves_nothing_for_the_next(rules, table):
    game, _ = open_errand(table, rules, ARRIVALS[rules])
    seat, entry = seat_a_latecomer(table, game, rules, "Ida")
    key = seats.claim(table, game, seat)
    taps.look_at(table, game, seat, table.screen(game, seat).places[0][0])
    table.undo(game, GM, entry)
    again, entry = seat_a_latecomer(table, game, rules, "Jo")
    assert again == seat and not table.screen(game, seat).place
    with pytest.raises(seats.DeadLink):
        seats.seat_by_key(table, key)
    seats.set_mode(table, game, seat, "tablet")
    table.undo(game, GM, entry)
    seat_a_latecomer(table, game, rules, "Kit")
    table.forget()
    assert seats.seat_by_key(table, seats.claim(table, game, seat)) == (game, seat)


def test_d01_a_colour_that_is_used_again_is_held_by_one_phone_at_a_time(table):
    game = start(table, "concurrent", 8)
    play_until(table, game, lambda sitting: sitting.world.turn)
    first = seats.claim(table, game, "blue")
    table.submit(game, GM, "errand.gm.concurrent.Departure.1", "blue")
    assert seat_a_latecomer(table, game, "concurrent", "Ida")[0] == "blue"
    with pytest.raises(seats.DeadLink):
        seats.seat_by_key(table, first)
    second = seats.claim(table, game, "blue")
    table.undo(game, GM, table.screen(game, GM).undo[0])
    with pytest.raises(seats.DeadLink):
        seats.seat_by_key(table, second)
    seats.set_mode(table, game, "blue", "computer")
    seat_a_latecomer(table, game, "concurrent", "Jo")
    assert table.screen(game, "blue").my_turn


@pytest.mark.parametrize("rules", ARRIVALS)
def test_d07_a_full_table_still_offers_an_arrival_and_says_why_not(rules, table):
    game = start(table, rules, game_named(rules).players[-1])
    offers = {offer.label: offer.id for offer in table.screen(game, GM).errands}
    assert "A player leaves" in offers
    taps.take_up(table, game, GM, offers[ARRIVALS[rules]])
    form = table.screen(game, GM).in_hand.form
    assert "at most" in form.blocks[0].text and not form.buttons()


@pytest.mark.parametrize("rules", ARRIVALS)
def test_d07_the_gm_can_go_on_without_a_player_whose_dice_or_card_is_awaited(rules, table):
    def owed(sitting):
        waiting = (question for question in sitting.questions() if not question.answered)
        return next((q for q in waiting if q.ask.seat != GM and not isinstance(q.ask, Decision)), None)

    game = start_short(table, rules, table_dice=True)
    play_until(table, game, owed)
    with table.sitting(game) as sitting:
        ask = sitting.ask_id(owed(sitting))
    assert [one.skippable for one in table.screen(game, GM).awaited if one.id == ask] == [True]
    table.skip(game, ask)
    assert ask not in [one.id for one in table.screen(game, GM).awaited]
