"""Reading a long journal in parts. Each query is short, so play goes on meanwhile."""

from collections.abc import Iterator
from itertools import pairwise
from typing import Any, NamedTuple

from pydantic_core import from_json

from referee.engine.progress import reporting
from referee.store.compression import narration_json
from referee.store.database import Database

_PAGE = 200
_MOST_PROBES = 500
_UNDONE = "EXISTS (SELECT 1 FROM entry AS later WHERE later.game = e.game AND later.undoes = e.number)"

_REPLACED = _UNDONE.removesuffix(")") + " AND later.kind = 'errand')"
"""A correction whose place a later one has taken."""


class Narration(NamedTuple):
    """An entry's narration as it is stored, private lines included."""

    number: int
    at: float
    lines: list[dict[str, Any]]
    undone: bool
    actor: str


def _rows(database: Database, sql: str, *values: object) -> list[Any]:
    with database.transaction() as session:
        return list(session.connection().exec_driver_sql(sql, values))


def narration(
    database: Database, game: str, first: int, last: int, *, newest_first: bool = False
) -> Iterator[Narration]:
    starts = range(last - _PAGE + 1, first - _PAGE, -_PAGE) if newest_first else range(first, last + 1, _PAGE)
    for start in reporting("Reading the journal", starts, len(starts)):
        page = _rows(
            database,
            f"SELECT number, at, lines, {_UNDONE}, actor FROM entry AS e"
            " WHERE game = ? AND number BETWEEN ? AND ? AND lines != '[]'"
            f" AND NOT {_REPLACED} ORDER BY number",
            game,
            max(start, first),
            min(start + _PAGE - 1, last),
        )
        for number, at, lines, undone, actor in reversed(page) if newest_first else page:
            yield Narration(number, at, from_json(narration_json(lines)), bool(undone), actor)


def turn_starts(database: Database, game: str) -> list[int]:
    """The entry that began each turn, leaving out those that were undone."""
    found = _rows(
        database,
        "SELECT (SELECT number FROM entry AS e INDEXED BY entry_turn WHERE game = ?1 AND turn = turns.turn"
        f" AND live = number AND NOT {_UNDONE} ORDER BY number LIMIT 1)"
        " FROM (SELECT DISTINCT turn FROM entry WHERE game = ?1) AS turns",
        game,
    )
    return sorted(number for (number,) in found if number)


class Run(NamedTuple):
    first: int
    last: int
    began: float
    ended: float


def runs(database: Database, game: str, entries: int, gap: float) -> list[Run]:
    """A journal cut wherever the clock moved by `gap` seconds, forwards or back.

    A clock that was put back hides a pause from both ends, so times are sampled all along the journal, and
    bisected between the samples.
    """
    probes = [*range(1, entries, entries // _MOST_PROBES + 1), entries]
    with database.transaction() as session:
        bound = session.connection()
        sampled = "FROM entry WHERE game = ? AND number IN (SELECT value FROM json_each(?))"
        # Most games take one evening, and a campaign's every game is asked about for each gazette.
        earliest, latest = bound.exec_driver_sql(
            f"SELECT min(at), max(at) {sampled}", (game, str(probes))
        ).one()
        if earliest is not None and latest - earliest < gap:
            return [Run(1, entries, earliest, latest)]
        sql = f"SELECT number, at {sampled}"
        times: dict[int, float] = {row[0]: row[1] for row in bound.exec_driver_sql(sql, (game, str(probes)))}

        def at(number: int) -> float:
            if number not in times:
                sql = "SELECT at FROM entry WHERE game = ? AND number = ?"
                times[number] = bound.exec_driver_sql(sql, (game, number)).scalar() or 0.0
            return times[number]

        def cuts(low: int, high: int) -> list[int]:
            if abs(at(high) - at(low)) < gap:
                return []
            middle = (low + high) // 2
            return [high] if high == low + 1 else cuts(low, middle) + cuts(middle, high)

        firsts = [1, *(cut for low, high in pairwise(probes) for cut in cuts(low, high))]
        lasts = [first - 1 for first in firsts[1:]] + [entries]
        return [Run(first, last, at(first), at(last)) for first, last in zip(firsts, lasts, strict=True)]


def only_comments(database: Database, game: str, run: Run, gm: str) -> bool:
    """Whether a run holds nothing but players' notes, and the withdrawing of notes."""
    sql = (
        "SELECT 1 FROM entry WHERE game = ? AND number BETWEEN ? AND ?"
        " AND (kind != 'note' OR (actor = ? AND undoes IS NULL)) LIMIT 1"
    )
    return not _rows(database, sql, game, run.first, run.last, gm)


def drafts_under(database: Database, game: str, prefix: str) -> dict[str, Any]:
    found = _rows(database, "SELECT key, draft FROM draft WHERE game = ? AND key LIKE ? || '%'", game, prefix)
    return {key: from_json(draft) for key, draft in found}


def latest_moment(database: Database, noted_under: str) -> float:
    """When any game was last played, or the latest "at" in the drafts whose keys begin so."""
    ((moment,),) = _rows(
        database,
        "SELECT max(at) FROM (SELECT updated AS at FROM game UNION ALL"
        " SELECT CAST(json_extract(draft, '$.at') AS REAL) FROM draft WHERE key LIKE ? || '%')",
        noted_under,
    )
    return float(moment or 0)


def document_kinds(database: Database) -> list[str]:
    return [kind for (kind,) in _rows(database, "SELECT DISTINCT kind FROM document")]


def last_reveal(database: Database, game: str) -> int:
    found = _rows(
        database, "SELECT number FROM entry WHERE game = ? AND revealed ORDER BY number DESC LIMIT 1", game
    )
    return found[0][0] if found else 0
