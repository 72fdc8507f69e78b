"""Undo, sealed answers, seats and taps, on the real store."""

from random import Random

import pytest

from referee.club.precedents import explain, note_precedent
from referee.engine.errors import Refusal, StaleError
from referee.engine.world import GM
from referee.games.registry import game_named
from referee.table import seats, switches, taps
from referee.table.opening import Entrant, new_game
from tests.support.games import stored
from tests.support.positions import arrange, bot_move, play_until, start


def sealed_game(table, players=3, **options):
    game = start(table, "concurrent", players, **options)
    play_until(table, game, lambda sitting: sitting.world.turn == 1)
    return game


def lock(table, game, seat):
    with table.sitting(game) as sitting:
        question = next(q for q in sitting.questions() if q.ask.seat == seat)
        answer = sitting.game.bot_answer(sitting.world, question.step, question.key, Random(1))
        table.submit(game, seat, sitting.ask_id(question), answer)
        return sitting.ask_id(question), answer


def states(table, game, viewer=None):
    return [seat.state for seat in table.screen(game, viewer).seats]


def test_a_player_takes_back_their_own_last_entry_until_somebody_else_acts(table):
    game = sealed_game(table)
    lock(table, game, "red")
    entry, _ = table.screen(game, "red").undo
    assert table.screen(game, "blue").undo is None
    with pytest.raises(Refusal, match="Only the GM"):
        table.undo(game, "blue", entry)
    table.undo(game, "red", entry)
    assert states(table, game) == ["waiting"] * 3
    lock(table, game, "red")
    lock(table, game, "blue")
    assert table.screen(game, "red").undo is None


def test_no_player_can_take_back_a_roll_or_a_reveal(table):
    game, rng, tried = start(table, "ayla"), Random(1), 0
    while tried < 3 and bot_move(table, game, rng):
        last = table.journal.entry(game, table.journal.game(game).entries)
        if last.revealed and last.actor != GM:
            tried += 1
            with pytest.raises(Refusal, match="Only the GM"):
                table.undo(game, last.actor, last.number)
    assert tried == 3


def test_undo_appends_goes_back_entry_by_entry_and_counts_a_double_tap_once(table):
    game, rng, positions = start(table, "aggression"), Random(1), []
    for _ in range(3):
        positions.append(stored(table, game))
        bot_move(table, game, rng)
    rows = table.journal.entries(game, 1, 4)[0]
    seats.reissue(table, game, "red")
    for position in reversed(positions):
        entry, _ = table.screen(game, GM).undo
        table.undo(game, GM, entry)
        with pytest.raises(StaleError):
            table.undo(game, GM, entry)
        assert stored(table, game) == position
    assert table.screen(game, GM).undo is None
    assert table.journal.entries(game, 1, 4) == (rows, {2, 3, 4})


def test_a_rewind_renews_only_the_asks_that_it_changes(table):
    game = sealed_game(table)
    old = table.screen(game, "blue").in_hand.id
    undone, answer = lock(table, game, "red")
    assert table.screen(game, "blue").in_hand.id == old
    table.undo(game, GM, table.screen(game, GM).undo[0])
    assert table.screen(game, "blue").in_hand.id == old
    with pytest.raises(StaleError, match="undone"):
        table.submit(game, "red", undone, answer)


def test_a_sealed_answer_is_changed_by_unlocking_it_and_only_by_its_owner(table):
    game = sealed_game(table)
    ask, answer = lock(table, game, "red")
    with pytest.raises(StaleError, match="already been answered"):
        table.submit(game, "red", ask, answer)
    for other in ("blue", GM):
        with pytest.raises(Refusal, match="somebody else"):
            table.unlock(game, other, ask)
    table.unlock(game, "red", ask)
    assert states(table, game) == ["waiting"] * 3


def test_f20_a_pass_shows_as_locked_and_an_absence_as_absent(table):
    game = sealed_game(table)
    with table.sitting(game) as sitting:
        red, blue, _ = sitting.questions()
        table.submit(game, "red", sitting.ask_id(red), red.step.stand_in(sitting.world, red.key))
        table.skip(game, sitting.ask_id(blue))
    assert states(table, game) == ["locked", "absent", "waiting"]


def test_f17_a_correction_hands_back_only_the_orders_that_it_spoils(table):
    game = sealed_game(table)
    _, orders = lock(table, game, "red")
    lock(table, game, "blue")
    before = stored(table, game)
    taps.take_up(table, game, GM, table.screen(game, GM).errands[0].id)
    taps.tap(table, game, GM, table.screen(game, GM).in_hand.id, f"@{orders.attacks[0].origin}")
    hand = table.screen(game, GM).in_hand
    taps.tap(
        table, game, GM, hand.id, next(b.key for b in hand.form.buttons() if b.owner == "green" and b.answer)
    )
    assert states(table, game) == ["waiting", "locked", "waiting"]
    told = {
        viewer: [line.tag for line in table.screen(game, viewer).latest] for viewer in ("red", "blue", None)
    }
    assert told == {"red": ["correction", "returned"], "blue": ["correction"], None: ["correction"]}
    table.undo(game, GM, table.screen(game, GM).undo[0])
    assert stored(table, game) == before


def test_a_correction_that_breaks_the_structure_is_refused_with_its_limit(table):
    game = sealed_game(table)
    before = stored(table, game)
    with pytest.raises(Refusal, match="9999"):
        arrange(table, game, lambda world: world.units.update(Ural=10_000))
    assert stored(table, game) == before


def test_f03_a_tap_sent_again_counts_once_even_after_a_restart(table):
    game = start(table, "ayla")
    hand = table.screen(game, "red").in_hand
    taps.tap(table, game, "red", hand.id, "Medium infantry/+", nonce="a")
    once = table.screen(game, "red").in_hand.form
    table.forget()
    taps.tap(table, game, "red", hand.id, "Medium infantry/+", nonce="a")
    assert repr(table.screen(game, "red").in_hand.form) == repr(once) != repr(hand.form)


def test_a_paper_slip_comes_after_the_others_have_locked(table):
    game = sealed_game(table, modes=["paper", "tablet"])
    assert [awaited.too_soon for awaited in table.screen(game, GM).awaited] == [True, False, False]
    lock(table, game, "blue")
    lock(table, game, "green")
    assert not table.screen(game, GM).awaited[0].too_soon


def test_a_peek_is_announced_but_handing_over_the_tablet_is_not(table):
    game = sealed_game(table, modes=["tablet"])
    entries = table.journal.game(game).entries
    seats.take_seat(table, game, "red")
    assert table.journal.game(game).entries == entries
    seats.take_seat(table, game, "blue")
    assert table.screen(game, "green").latest[-1].text == "The GM looks at Ben's own screen."


@pytest.mark.parametrize("mode", ["computer", "caretaker"])
def test_a_seat_given_away_is_answered_for_and_its_phone_is_cancelled(table, mode):
    game = sealed_game(table)
    key = seats.claim(table, game, "red")
    seats.set_mode(table, game, "red", mode)
    assert states(table, game)[0] == {"computer": "locked", "caretaker": "absent"}[mode]
    with pytest.raises(seats.DeadLink):
        seats.seat_by_key(table, key)


def test_computers_left_to_themselves_pause_for_the_gm(table):
    game = start(table, "ayla", modes=["computer", "computer"])
    assert table.screen(game, GM).stalled
    turn = table.journal.game(game).summary["turn"]
    table.carry_on(game)
    assert table.journal.game(game).summary["turn"] > turn


def test_a_timer_gives_a_deadline_and_decides_nothing(table):
    game = sealed_game(table)
    assert table.screen(game, "red").deadline is None
    switches.set_timer(table, game, 60)
    deadline = table.screen(game, "red").deadline
    lock(table, game, "blue")
    assert table.screen(game, "red").deadline == deadline == table.journal.game(game).waiting_since + 60


def test_a_rule_shows_its_origin_the_clubs_change_and_its_precedents(table):
    settings = game_named("ayla").preset().settings.model_copy(update={"turn_limit": 7})
    game = start(table, "ayla", settings=settings)
    note_precedent(table.club, "ayla", "17", "Outlaws count too.")
    stacking, limit, borrowed = explain(table, game, "17 Y28 terrain:T5")
    assert (stacking.origin, stacking.precedents) == ("The author's rule", ["Outlaws count too."])
    assert limit.origin.endswith("Changed by this club")
    assert limit.changes == ["Turn limit: 7 (usually 40)"]
    assert borrowed.rules == "terrain"


@pytest.mark.parametrize(
    ("entrants", "cause"),
    [
        ([Entrant("red", "x" * 61), Entrant("blue", "B")], "60 characters"),
        ([Entrant("red", "Anna"), Entrant("blue", " anna ")], "Two players are called"),
        ([Entrant("red", "A"), Entrant("red", "B")], "Two players are red"),
        ([Entrant("red", "A")], "2 to 8 players"),
        ([Entrant("red", str(n)) for n in range(9)], "8 seats"),
    ],
)
def test_a_game_that_cannot_start_says_why_and_leaves_nothing(table, entrants, cause):
    with pytest.raises(Refusal, match=cause):
        new_game(table, "concurrent", entrants)
    assert table.journal.games() == []
