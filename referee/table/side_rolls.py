"""Rolls from the tray inside a game. They are logged, but are no moves: the game's undo leaves them alone."""

import secrets
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from referee.engine.asks import Roll
from referee.engine.blocks import Draft
from referee.engine.dice import Rolled, Throw
from referee.engine.errors import Refusal, StaleError
from referee.engine.events import Noted
from referee.engine.forms import Form
from referee.engine.narration import Line, Say
from referee.engine.play import parse
from referee.engine.words import listed
from referee.engine.world import GM
from referee.kit.handful import Handful
from referee.kit.match import SeededDice
from referee.screens.entered import Entered
from referee.screens.prompts import draft_for, form_for
from referee.screens.side_rolls import ASKED, SIDE, AskedRoll, asked_of, side_prompts
from referee.sitting.log import LogEntry, log_entries
from referee.sitting.sitting import Sitting
from referee.store.journal import ChangeSet
from referee.table.real_dice import faces_entered, faces_of_result
from referee.table.table import Table

_ROLL = Noted(kind="roll")


@dataclass(frozen=True, slots=True)
class WaitingRoll:
    id: str
    seat: str
    what: str
    form: Form
    """As the GM would be shown it."""


def order_roll(
    table: Table,
    game: str,
    handful: Handful,
    seats: Sequence[str] = (),
    *,
    secret: bool = False,
    real_dice: bool = False,
    drafts: Mapping[str, Draft] = {},
) -> None:
    """Ask some seats to roll, or with none, roll for the GM. A seat's earlier request is dropped."""
    handful.check()
    with table.sitting(game) as sitting:
        if not set(seats) <= set(sitting.world.seats):
            raise Refusal("This game has no such seat.")
        changes = ChangeSet(drafts=dict(drafts))
        real_dice = real_dice or sitting.row.table_dice
        for seat in seats or [GM]:
            asked = AskedRoll(id=_new_id(), handful=handful, secret=secret, real_dice=real_dice)
            changes.drafts |= _dropping(sitting, seat) | {f"{seat}/{ASKED}": asked.model_dump(mode="json")}
        if not seats and not real_dice:
            changes.drafts[f"{GM}/{ASKED}"] = {}
            table.announce(game, _result(table, sitting, GM, asked, Entered(by="app")), changes)
        elif not seats:
            sitting.write(changes)
            table.watchers.wake(game, GM)
        elif secret:
            # One line for each, so that none learns who else was asked.
            for seat in seats:
                table.announce(game, _request(sitting, [seat], handful, [GM, seat]), changes)
        else:
            table.announce(game, _request(sitting, seats, handful, None), changes)


def answer_roll(
    table: Table, game: str, actor: str, form_id: str, answer: Any, drafts: Mapping[str, Draft] = {}
) -> None:
    with table.sitting(game) as sitting:
        seat, asked = _find(sitting, actor, form_id)
        changes = ChangeSet(drafts={**drafts, **_dropping(sitting, seat)})
        if asked.result:
            sitting.write(changes)
            table.watchers.wake(game, seat)
            return
        line = _result(table, sitting, seat, asked, parse(Entered, answer))
        if actor != GM:
            shown = asked.model_copy(update={"id": _new_id(), "result": line})
            changes.drafts[f"{seat}/{ASKED}"] = shown.model_dump(mode="json")
        table.announce(game, line, changes, actor)


def call_off_roll(table: Table, game: str, form_id: str) -> None:
    with table.sitting(game) as sitting:
        seat, asked = _find(sitting, GM, form_id)
        changes = ChangeSet(drafts=_dropping(sitting, seat))
        if seat == GM:
            sitting.write(changes)
            table.watchers.wake(game, GM)
        else:
            text = f"The GM no longer asks {sitting.world.name(seat)} to roll {asked.handful}."
            line = Line(text=text, depth="detail", to=_readers(seat, asked), event=_ROLL)
            table.announce(game, line, changes)


def waiting_rolls(table: Table, game: str) -> list[WaitingRoll]:
    with table.sitting(game) as sitting:
        return [
            WaitingRoll(
                one.id, one.ask.seat, one.ask.what, form_for(sitting, one, draft_for(sitting, GM, one))
            )
            for one in side_prompts(sitting, GM)
        ]


def side_rolls(table: Table, game: str, most: int = 60) -> list[LogEntry]:
    """Those among the latest entries, the newest first. Some are for the GM alone."""
    return [logged for logged in table.log(game, GM, most) if _is_side_roll(logged)]


def strike_roll(table: Table, game: str, entry: int) -> None:
    """Strike out one that was a slip. Whoever could read it still can, and is told."""
    with table.sitting(game) as sitting:
        found = log_entries(table.journal, game, entry, entry)
        if not found or not _is_side_roll(found[0]):
            raise Refusal("Only a roll from the tray can be struck out.")
        if found[0].undone:
            raise StaleError("That roll is struck out already.")
        struck = found[0].lines[0]
        line = Line(text=f"The GM strikes out “{struck.text}”", to=struck.to, event=Noted(kind="undo"))
        change_set = table.note_entry(sitting, GM, line)
        assert change_set.entry is not None
        change_set.entry.undoes = entry
        sitting.write(change_set)
    table.watchers.wake(game)


def _new_id() -> str:
    return SIDE + secrets.token_hex(6)


def _is_side_roll(logged: LogEntry) -> bool:
    return logged.kind == "note" and any(line.kind == "roll" and line.dice for line in logged.lines)


def _find(sitting: Sitting, actor: str, form_id: str) -> tuple[str, AskedRoll]:
    for seat in [GM, *sitting.world.seats] if actor == GM else [actor]:
        if (asked := asked_of(sitting, seat)) and asked.id == form_id:
            return seat, asked
    raise StaleError("That roll has been made or called off, so nothing was changed.")


def _dropping(sitting: Sitting, seat: str) -> dict[str, Draft]:
    """Empty drafts for a seat's request, and for any faces that were half typed."""
    asked = asked_of(sitting, seat)
    return {key: {} for key in (f"{seat}/{ASKED}", f"{seat}/{asked.id}", f"{GM}/{asked.id}")} if asked else {}


def _readers(seat: str, asked: AskedRoll) -> list[str] | None:
    return list(dict.fromkeys([GM, seat])) if asked.secret else None


def _request(sitting: Sitting, seats: Sequence[str], handful: Handful, to: list[str] | None) -> Line:
    text = f"The GM asks {listed(map(sitting.world.name, seats))} to roll {handful}."
    return Line(text=text, depth="detail", to=to, event=_ROLL, seats=list(seats))


def _result(table: Table, sitting: Sitting, seat: str, asked: AskedRoll, entered: Entered) -> Line:
    pools = asked.handful.pools(seat)
    if entered.by == "app":
        faces = [SeededDice(table.random).roll("", pool) for pool in pools]
    elif entered.by == "table":
        faces = faces_entered(Roll(seat, "", pools), entered)
    else:
        faces = faces_of_result(Roll(seat, "", pools), asked.handful.expression.results(), entered.picks)
    throws = [
        Throw(owner=seat, label=pool.label, die=pool.die, faces=shown, source=entered.by)
        for pool, shown in zip(pools, faces, strict=True)
    ]
    say = Say()
    asked.handful.tell(say, Rolled(throws=throws))
    (told,) = say.lines
    told.text = f"{sitting.world.name(seat)} rolls{' in secret' if asked.secret else ''}. {told.text}"
    told.to = _readers(seat, asked)
    told.seats = [] if seat == GM else [seat]
    told.event = _ROLL
    told.tag = _ROLL.tag
    return told
