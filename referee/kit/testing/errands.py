"""Players come and go in the same way in every game that lets them."""

from referee.engine.asks import Decision
from referee.engine.blocks import Text
from referee.engine.play import Question
from referee.engine.world import GM
from referee.kit.errands import PlayerArrives, PlayerLeaves
from referee.kit.testing.faults import Fault, require
from referee.kit.testing.stored_games import bot_move, fields_of, play_until
from referee.kit.testing.subject import Check, Subject, refused
from referee.screens.prompts import errands_for
from referee.screens.screen import InHand
from referee.sitting.sitting import Sitting
from referee.table import seats, taps
from referee.table.table import Table

_UNFIT_NAMES = {" ANNA\t": "already called", "Zo\x1b[31m": "ordinary characters", "x" * 61: "up to 60"}


def checks(subject: Subject) -> list[Check]:
    found: list[Check] = []
    if subject.game.dice:
        found.append(d07_the_gm_can_go_on_without_a_player_whose_dice_or_card_is_awaited)
    if subject.steps_of_kind(PlayerLeaves):
        found.append(a_player_leaves_at_one_tap_and_only_once)
    if subject.steps_of_kind(PlayerArrives):
        found += [
            a_newcomer_needs_a_fit_name_of_their_own,
            d01_an_arrival_that_is_undone_leaves_nothing_for_the_next,
            d07_a_full_table_still_offers_an_arrival_and_says_why_not,
        ]
    return found


def _under_way(subject: Subject) -> tuple[Table, str]:
    table = subject.table()
    game = subject.start(table)
    play_until(table, game, lambda sitting: sitting.world.turn)
    return table, game


def _open(table: Table, game: str, kind: type) -> InHand:
    with table.sitting(game) as sitting:
        offered = [prompt.id for prompt in errands_for(sitting, GM) if isinstance(prompt.errand, kind)]
    if offered:
        taps.take_up(table, game, GM, offered[0])
    if not offered or (hand := table.screen(game, GM).in_hand) is None:
        raise Fault(f"The GM isn't offered {kind.__name__}")
    return hand


def a_newcomer_needs_a_fit_name_of_their_own(subject: Subject) -> None:
    table, game = _under_way(subject)
    hand = _open(table, game, PlayerArrives)
    for name, cause in _UNFIT_NAMES.items():
        with refused(f"The name {name!r}", saying=cause):
            taps.tap(table, game, GM, hand.id, hand.form.actions[0].key, {fields_of(hand)[0]: name})


def a_player_leaves_at_one_tap_and_only_once(subject: Subject) -> None:
    table, game = _under_way(subject)
    hand = _open(table, game, PlayerLeaves)
    taps.tap(table, game, GM, hand.id, "blue")
    require("blue" not in table.row(game).summary["waiting"], "A player who has left is still waited for")
    with refused("Leaving twice", saying="" if table.screen(game, GM).verdict else "not in the game"):
        table.submit(game, GM, hand.id, "blue")


def seat_a_latecomer(table: Table, game: str, name: str) -> tuple[str, int]:
    """Their seat, and the entry that an undo would name."""
    hand = _open(table, game, PlayerArrives)
    for place in [] if hand.form.chosen else list(hand.form.places)[:1]:
        taps.tap(table, game, GM, hand.id, f"@{place}")
    taps.tap(table, game, GM, hand.id, hand.form.actions[0].key, {fields_of(hand)[0]: name})
    seat = next(seat.seat for seat in table.screen(game, GM).seats if seat.name == name)
    return seat, table.row(game).entries


def d01_an_arrival_that_is_undone_leaves_nothing_for_the_next(subject: Subject) -> None:
    table, game = _under_way(subject)
    seat, entry = seat_a_latecomer(table, game, "Ida")
    key = seats.claim(table, game, seat)
    for place, *_ in table.screen(game, seat).places[:1]:
        taps.look_at(table, game, seat, place)
    table.undo(game, GM, entry)
    again, entry = seat_a_latecomer(table, game, "Jo")
    require(again == seat and not table.screen(game, seat).place, "The next newcomer inherits a screen")
    with refused("An undone player's phone", seats.DeadLink):
        seats.seat_by_key(table, key)
    seats.set_mode(table, game, seat, "tablet")
    table.undo(game, GM, entry)
    seat_a_latecomer(table, game, "Kit")
    table.forget()
    require(seats.seat_by_key(table, seats.claim(table, game, seat)) == (game, seat), "The seat isn't free")


def d07_a_full_table_still_offers_an_arrival_and_says_why_not(subject: Subject) -> None:
    table = subject.table()
    game = subject.start(table, players=subject.game.players[-1])
    if subject.steps_of_kind(PlayerLeaves):
        _open(table, game, PlayerLeaves)
    form = _open(table, game, PlayerArrives).form
    why = "".join(block.text for block in form.blocks if isinstance(block, Text))
    require("at most" in why and not form.buttons(), "A full table takes a newcomer")


def _owed(sitting: Sitting) -> Question | None:
    waiting = (question for question in sitting.questions() if not question.answered)
    return next((q for q in waiting if q.ask.seat != GM and not isinstance(q.ask, Decision)), None)


def d07_the_gm_can_go_on_without_a_player_whose_dice_or_card_is_awaited(subject: Subject) -> None:
    table = subject.table()
    game = subject.start(table, table_dice=True)
    with table.sitting(game) as sitting:
        while (question := _owed(sitting)) is None and bot_move(table, game, table.random):
            pass
        ask = question and sitting.ask_id(question)
    if not ask:
        subject.met(not subject.surveys[subject.presets[0]].players_roll, "a player's own roll or draw")
        return
    skippable = [one.id for one in table.screen(game, GM).awaited if one.skippable]
    require(ask in skippable, "The GM isn't offered to go on without them")
    table.skip(game, ask)
    require(ask not in [one.id for one in table.screen(game, GM).awaited], "They are still waited for")
