"""Hidden movement: change what a side can't see, and it, the room and the record are sent the same."""

import re
from collections.abc import Iterable
from random import Random
from typing import Any

from referee.engine.errors import refusal_of
from referee.engine.narration import Line
from referee.engine.world import GM
from referee.history.campaigns import campaign_of
from referee.history.chronicle import Search
from referee.history.records import record
from referee.kit.testing.faults import Leak, require_same
from referee.kit.testing.inspection import printed
from referee.kit.testing.stored_games import arrange, bot_move, fields_of, next_question
from referee.kit.testing.subject import Check, Subject
from referee.screens.fog import LAST_ENTRY
from referee.table import taps
from referee.table.table import Table

_TAPS = 4


def checks(subject: Subject) -> list[Check]:
    if subject.game.fog and subject.disturb_unseen:
        return [what_a_side_cannot_see_changes_nothing_that_it_the_room_or_the_record_is_sent]
    return []


def what_a_side_cannot_see_changes_nothing_that_it_the_room_or_the_record_is_sent(subject: Subject) -> None:
    """At each kind of step, before and after an answer. The change is an entry, which nobody may count."""
    table, rng, met = subject.table(), Random(1), set[tuple[str, bool]]()
    game = subject.start(table)
    with table.sitting(game) as sitting:
        while question := next_question(sitting):
            if (kind := (question.step.saved_as, bool(question.agenda.answers))) not in met:
                met.add(kind)
                asked = question.ask.seat
                seat = asked if asked in sitting.world.seats else rng.choice(sitting.world.seats)
                one, other = (_sent(subject, table, game, seat, disturbed) for disturbed in (False, True))
                for what in one:
                    require_same(one[what], other[what], f"{what} changes with what {seat} can't see", Leak)
            bot_move(table, game, rng)
    subject.met(len(met) > 1, "steps to compare")


def _without_clocks(parts: Iterable[str]) -> str:
    return re.sub(r"\d\d:\d\d(:\d\d)?", "", "".join(parts))


def _sent(subject: Subject, table: Table, game: str, seat: str, disturbed: bool) -> dict[str, Any]:
    twin, rng, disturb = subject.twin(table), Random(2), subject.disturb_unseen
    if disturbed and disturb:
        arrange(twin, game, lambda world: disturb(world, seat, Random(3)))
    # Something public comes after it, in which a count of the entries would show.
    twin.announce(game, Line(text="Tea."))
    campaign, covered = campaign_of(twin, game), twin.screen(game, GM)
    sent: dict[str, Any] = {
        "The room's screen": printed(twin.screen(game, None)),
        "The covered console": (
            covered.waiting,
            covered.awaited,
            covered.undo[1] if covered.undo else LAST_ENTRY,
            covered.todo,
        ),
        "The log": [logged.lines for logged in twin.log(game, seat, 1000)],
        "The public record": _without_clocks(record(twin, campaign, "jsonl", Search())),
        "The gazette": _without_clocks(record(twin, campaign, "html", Search())),
        "The refusal of an undo": [str(refusal_of(twin.undo, game, seat, n)) for n in range(1, 100)],
    }
    for number in range(_TAPS):
        screen = twin.screen(game, seat)
        sent[f"The page after {number} taps"] = printed(screen)
        if (hand := screen.in_hand) and (buttons := [b for b in hand.form.buttons() if b.answer is None]):
            typed, key = dict.fromkeys(fields_of(hand), "3"), rng.choice(buttons).key
            sent[f"Refusal {number}"] = str(refusal_of(taps.tap, twin, game, seat, hand.id, key, typed))
    return sent
