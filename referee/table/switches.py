"""What the GM can change about the running of a game, without touching its position."""

import time

from referee.engine.blocks import Draft
from referee.engine.errors import Refusal
from referee.engine.events import Corrected
from referee.engine.narration import Line
from referee.engine.world import GM
from referee.sitting.clock import GAP
from referee.sitting.sitting import PACKED_UP
from referee.store.journal import ChangeSet
from referee.table.table import Table

_PLAYBACK = "playback"
_LONGEST_DEADLINE = 60
"""In days."""


def _switch(table: Table, game: str, **changes: object) -> None:
    with table.sitting(game) as sitting:
        sitting.write(ChangeSet(game=changes))
    table.watchers.wake(game)


def use_table_dice(table: Table, game: str, wanted: bool) -> None:
    """A roll that is already waiting goes on waiting, with its "Roll for me" button."""
    with table.sitting(game) as sitting:
        _switch(table, game, table_dice=wanted, unattended=sitting.row.unattended and not wanted)


def show_odds(table: Table, game: str, wanted: bool) -> None:
    _switch(table, game, odds=wanted)


def set_timer(table: Table, game: str, seconds: int) -> None:
    if not 0 <= seconds <= _LONGEST_DEADLINE * 24 * 3600:
        raise Refusal(f"A deadline is {_LONGEST_DEADLINE} days away at most.")
    _switch(table, game, timer=seconds, waiting_since=time.time())


def allow_joining(table: Table, game: str, wanted: bool) -> None:
    """Phones that have a seat keep it either way."""
    _switch(table, game, joining=wanted)


def pack_up(table: Table, game: str) -> None:
    """Stop hurrying the players, unless they have a deadline to meet from home."""
    with table.sitting(game) as sitting:
        if sitting.row.timer < GAP:
            sitting.write(
                ChangeSet(drafts={f"{GM}/{PACKED_UP}": {"waiting_since": sitting.row.waiting_since}})
            )
    table.watchers.wake(game)


def unpack(table: Table, game: str) -> None:
    """The GM is back. A turn timer starts afresh."""
    with table.sitting(game) as sitting:
        if sitting.packed_up:
            sitting.write(ChangeSet(game={"waiting_since": time.time()}, drafts={f"{GM}/{PACKED_UP}": {}}))
            table.watchers.wake(game)


def playback(table: Table, game: str) -> Draft:
    """The GM's choices for the room's screen."""
    with table.sitting(game) as sitting:
        return sitting.draft(GM, _PLAYBACK)


def set_playback(table: Table, game: str, **choices: object) -> None:
    with table.sitting(game) as sitting:
        sitting.write(ChangeSet(drafts={f"{GM}/{_PLAYBACK}": sitting.draft(GM, _PLAYBACK) | choices}))


def can_run_unattended(table: Table, game: str) -> bool:
    with table.sitting(game) as sitting:
        return sitting.game.unattended


def run_unattended(table: Table, game: str, wanted: bool) -> None:
    """Nobody would be there to throw real dice, so the app takes them over."""
    with table.sitting(game) as sitting:
        _switch(table, game, unattended=wanted, table_dice=sitting.row.table_dice and not wanted)
        if wanted:
            table.carry_on(game)


def grant_fresh_dice(table: Table, game: str) -> None:
    """Let rolls that were undone come out differently."""
    with table.sitting(game) as sitting:
        line = Line(
            text="The GM grants fresh dice: rolls that were undone no longer stand.", event=Corrected()
        )
        table.announce(game, line, ChangeSet(game={"fresh_dice": sitting.row.fresh_dice + 1}))
