"""Rolls of one die each, which income, unrest and desertion share."""

from collections.abc import Callable, Iterable

from referee.engine.asks import Ask, Roll
from referee.engine.dice import Outcomes, Pool, Rolled, Throw, span
from referee.engine.world import GM, NEUTRAL


def all_roll(what: str, pools: list[Pool], *, secret: bool) -> dict[str, Ask]:
    """One roll for the whole table or, if the dice are secret, one for each player."""
    asks: dict[str, Ask] = {}
    if secret:
        asks = {
            pool.owner: Roll(pool.owner, what, [pool], secret=True) for pool in pools if pool.owner != NEUTRAL
        }
        pools = [pool for pool in pools if pool.owner == NEUTRAL]
    if pools:
        asks[GM] = Roll(GM, what, pools)
    return asks


def throws_by_owner(rolls: Iterable[Rolled]) -> dict[str, Throw]:
    return {throw.owner: throw for rolled in rolls for throw in rolled.throws}


def outcomes_by(pools: list[Pool], result: Callable[[Pool, int], str], usual: str = "") -> list[Outcomes]:
    """For each pool of one die, the different results that its faces can have."""
    questions = []
    for index, pool in enumerate(pools):
        faces: dict[str, list[int]] = {}
        for face in pool.die.faces:
            faces.setdefault(result(pool, face), []).append(face)
        choices = {choice: {index: giving[:1]} for choice, giving in faces.items()}
        spans = {choice: _spans(giving) for choice, giving in faces.items()}
        questions.append(Outcomes(pool.label, choices, faces=spans, usual=usual))
    return questions


def _spans(faces: list[int]) -> str:
    """
    >>> _spans([1, 2, 3, 7])
    '1–3, 7'
    """
    starts = [face for face in faces if face - 1 not in faces]
    ends = [face for face in faces if face + 1 not in faces]
    return ", ".join(map(span, starts, ends))
