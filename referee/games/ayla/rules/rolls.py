"""What several rolls share: how they are asked for, and entered as just their result."""

from collections.abc import Callable
from dataclasses import replace

from referee.engine.asks import Roll
from referee.engine.dice import Outcomes, Pool, hit_outcomes, span
from referee.engine.world import GM, NEUTRAL

ACROSS, HUNG = "Across", "Hung"
"""The results of a crossing."""


def up_to(face: int) -> str:
    return span(1, face)


def all_roll(what: str, pools: list[Pool], *, secret: bool) -> dict[str, Roll]:
    """One roll for the whole table or, if the dice are secret, one for each player."""
    asks: dict[str, Roll] = {}
    if secret:
        asks = {
            pool.owner: Roll(pool.owner, what, [pool], secret=True) for pool in pools if pool.owner != NEUTRAL
        }
        pools = [pool for pool in pools if pool.owner == NEUTRAL]
    if pools:
        asks[GM] = Roll(GM, what, pools)
    return asks


def crossing_outcomes(index: int, pool: Pool) -> Outcomes:
    if pool.count > 1:
        return replace(hit_outcomes(index, pool), question=f"{pool.label}: stands across")
    number = pool.scores or 0
    faces = {ACROSS: up_to(number), HUNG: span(number + 1, 10)}
    return Outcomes(pool.label, {ACROSS: {index: [1]}, HUNG: {index: [10]}}, faces=faces)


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
