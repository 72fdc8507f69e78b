"""How the laid board changes: by a tick, by taking one back, and by a correction."""

from collections.abc import Collection, Sequence

from referee.engine.errors import StaleError
from referee.engine.pieces import Pieces
from referee.sitting.todo import Difference, stamp_key
from referee.store.laid import Chore, Laid, Ticked

_TICKS_KEPT = 60


def with_ticks(laid: Laid, chores: Sequence[Chore], moment: tuple[int, int]) -> Laid:
    tap = laid.ticked[-1].tap + 1 if laid.ticked else 1
    lines = {(chore.place, chore.owner) for chore in chores}
    older = [tick for tick in laid.ticked if (tick.chore.place, tick.chore.owner) not in lines]
    ticked = older[-_TICKS_KEPT:] + [Ticked(chore=chore, tap=tap, moment=moment) for chore in chores]
    return _changed(laid, chores, 1, ticked)


def without_ticks(laid: Laid, ids: Collection[str]) -> Laid:
    chores = [tick.chore for tick in laid.ticked if tick.chore.id in ids]
    return _changed(laid, chores, -1, [tick for tick in laid.ticked if tick.chore.id not in ids])


def _changed(laid: Laid, chores: Sequence[Chore], sign: int, ticked: list[Ticked]) -> Laid:
    pieces = Pieces(dict(laid.pieces))
    stamps = dict(laid.stamps)
    for chore in chores:
        key = stamp_key(chore.place, chore.owner)
        stamps[key] = stamps.get(key, 0) + 1
        for piece, change in chore.changes:
            pieces[piece] += sign * change
    if any(count < 0 for count in pieces.values()):
        raise StaleError("Those pieces have been moved on since, so that tick stands.")
    return laid.model_copy(update={"pieces": list((+pieces).items()), "ticked": ticked, "stamps": stamps})


def after_corrections(now: Difference, corrections: Sequence[tuple[Pieces, Pieces]]) -> Laid:
    laid = now.laid
    for before, after in corrections:
        if now.being_painted:
            # After an undo back to the painting, only what was repainted is news of the real table.
            before = Pieces(dict(laid.painted))
            painted = list(after.items())
            laid = laid.model_copy(update={"painted": painted})
        laid = _with_correction(laid, before, after)
    return laid


def _with_correction(laid: Laid, before: Pieces, after: Pieces) -> Laid:
    """The real table already shows a correction, except to pieces that were waiting to be changed.

    Nobody can say how far the table has come with those, so their line stays, with the new holding.
    """
    if not after:
        return laid.model_copy(update={"pieces": [], "ticked": []})
    table = Pieces(dict(laid.pieces))
    behind = {piece.place for piece in (table - before) + (before - table)}
    arrived = {(piece.place, piece.owner) for piece in table}
    shown = {
        piece
        for piece in before | after
        if table[piece] == before[piece] != after[piece]
        and (piece.place not in behind or (piece.place, piece.owner) in arrived)
    }
    for piece in shown:
        table[piece] = after[piece]
    ticked = [tick for tick in laid.ticked if shown.isdisjoint(piece for piece, _ in tick.chore.changes)]
    return laid.model_copy(update={"pieces": list((+table).items()), "ticked": ticked})
