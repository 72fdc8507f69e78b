"""Dice into losses. Play and the odds both go through here."""

import operator
from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache
from math import prod

from referee.engine.dice import Die
from referee.games.concurrent.settings import ConcurrentSettings

Beats = Callable[[int, int], bool]


def beats(settings: ConcurrentSettings) -> Beats:
    """Whether an invader's face beats the garrison's (rules 14 and 15, C1)."""
    return operator.ge if settings.attacker_wins_ties else operator.gt


def stake(settings: ConcurrentSettings, ranks: Iterable[int]) -> int:
    """What the loser of a comparison loses: the weakest die in the battle sets it (rule 11, C10, C12)."""
    return settings.losses[min(ranks) - 1]


def invasion_losses(won: Sequence[bool], at_stake: int) -> tuple[list[int], int]:
    """What each column loses, and what the garrison does, given which columns beat it.

    >>> invasion_losses([True, False, True], 2)
    ([0, 2, 0], 4)
    """
    return [0 if wins else at_stake for wins in won], at_stake * sum(won)


def lowest(faces: Sequence[int]) -> list[int]:
    """Who rolled lowest in a clash or in spoils. One alone loses; several roll again.

    >>> lowest([3, 5, 3])
    [0, 2]
    """
    least = min(faces)
    return [index for index, face in enumerate(faces) if face == least]


@lru_cache(maxsize=4096)
def chance_of(won: tuple[bool, ...], columns: tuple[Die, ...], garrison: Die, wins: Beats) -> float:
    """The chance that just these columns beat the garrison, whose one face they all meet."""
    ways = sum(
        prod(
            _ways(die, against, wins) if beat else die.sides - _ways(die, against, wins)
            for die, beat in zip(columns, won, strict=True)
        )
        for against in garrison.faces
    )
    return ways / (garrison.sides * prod(die.sides for die in columns))


@lru_cache(maxsize=1024)
def _ways(die: Die, against: int, wins: Beats) -> int:
    return sum(wins(face, against) for face in die.faces)


@lru_cache(maxsize=1024)
def chances_of_lowest(dice: tuple[Die, ...]) -> tuple[float, ...]:
    """Each die's chance of being lowest alone, given that one is."""
    ways = []
    for index, die in enumerate(dice):
        others = dice[:index] + dice[index + 1 :]
        ways.append(sum(prod(_ways(other, face, operator.gt) for other in others) for face in die.faces))
    return tuple(way / (sum(ways) or 1) for way in ways)
