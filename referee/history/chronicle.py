"""The public record of a campaign, line by line. Everything that `history` shows is read through here."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice
from typing import Any, Literal

from referee.club.records import narration, stored_row
from referee.engine.dice import Throw
from referee.engine.narration import Line
from referee.engine.scene import places_in
from referee.engine.words import folded
from referee.history.campaigns import Campaign, Evening, names_in, played_in
from referee.sitting.log import is_over
from referee.store.tables import GameRow
from referee.table.table import Table

Reach = Literal["headlines", "battles", "dice"]
REACHES: dict[Reach, str] = {"headlines": "Headlines", "battles": "Battles", "dice": "Every die"}

_DEPTHS = {
    "headlines": ("headline",),
    "battles": ("headline", "event"),
    "dice": ("headline", "event", "detail"),
}
_SOURCES = {"app": "the app's dice", "table": "table dice", "result": "table dice, entered as a result"}
_MOST_ENTRIES_BACK = 5_000


@dataclass(frozen=True, slots=True)
class Search:
    reach: Reach = "dice"
    player: str = ""
    """A name, since a player's colour may change from game to game."""
    place: str = ""
    words: str = ""


@dataclass(frozen=True, slots=True)
class Passage:
    game: GameRow
    entry: int
    at: float
    line: Line
    undone: bool


def passages(
    table: Table, game: GameRow, entries: range, search: Search, *, newest_first: bool = False
) -> Iterator[Passage]:
    """What the room may read of one game. Only at the depth of every die do undone entries show."""
    seats = {seat for seat, name in names_in(game).items() if name.casefold() == search.player.casefold()}
    if search.player and not seats:
        return
    over = is_over(game)
    words = folded(search.words).split()
    depths = _DEPTHS[search.reach]

    # Matched as they are stored, since a search may pass over a great many.
    def wanted(line: dict[str, Any]) -> bool:
        if line.get("depth", "event") not in depths:
            return False
        if seats and seats.isdisjoint([*line.get("seats", ()), *(t["owner"] for t in line.get("dice", ()))]):
            return False
        if search.place and not any(search.place in (p, *places_in(p)) for p in line.get("places", ())):
            return False
        return not words or all(map(folded(line["text"]).__contains__, words))

    for told in narration(table, game.id, entries, newest_first=newest_first):
        if told.undone and search.reach != "dice":
            continue
        for stored in filter(wanted, reversed(told.lines) if newest_first else told.lines):
            line = Line.model_validate(stored)
            if line.readable_by(None, over=over) and (search.reach == "dice" or line.kind != "undo"):
                yield Passage(game, told.number, told.at, line, told.undone)


def chronicle(
    table: Table,
    campaign: Campaign,
    search: Search,
    evening: Evening | None = None,
    *,
    newest_first: bool = False,
) -> Iterator[Passage]:
    """Game by game. It reads only as far as it is asked to."""
    games = played_in(campaign, evening)
    for game, entries in sorted(games, key=lambda pair: -pair[0].updated) if newest_first else games:
        yield from passages(table, game, entries, search, newest_first=newest_first)


def last_changes(table: Table, game: str, place: str, most: int = 6) -> list[Line]:
    """What lately happened in a territory or on its borders, the newest first."""
    row = stored_row(table, game)
    entries = range(max(1, row.entries - _MOST_ENTRIES_BACK), row.entries + 1)
    found = passages(table, row, entries, Search(place=place), newest_first=True)
    return list(islice((p.line for p in found if not p.undone and not _is_one_exchange(p.line)), most))


def dice_text(throws: list[Throw]) -> str:
    """
    >>> from referee.engine.dice import D6
    >>> dice_text([Throw(owner="red", label="Attack", die=D6, faces=[6, 2])])
    "Attack (d6): 6 2; the app's dice"
    """
    shown = [f"{t.label} ({t.die.name}): {' '.join(map(str, t.faces))}" for t in throws if t.faces]
    return "; ".join([*shown, _SOURCES[throws[0].source]]) if throws else ""


def _is_one_exchange(line: Line) -> bool:
    return line.depth == "detail" and bool(line.dice)
