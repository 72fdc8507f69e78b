"""The five twelve-sided dice, and which army rolls which."""

from referee.engine.dice import Die
from referee.engine.errors import RuleError
from referee.games.concurrent.settings import DEFAULTS, ConcurrentSettings

DIE_COLOURS = ("white", "yellow", "orange", "red", "black")
"""By rank, from 1."""


def bands(settings: ConcurrentSettings, *, garrison: bool = False) -> dict[int, int]:
    """The smallest army of each rank that is in use, the lowest rank first."""
    sizes = settings.garrison_bands if garrison and settings.garrison_dice else settings.army_bands
    every = (1, sizes.yellow, sizes.orange, sizes.red, sizes.black)
    return {rank: least for rank, least in enumerate(every, 1) if least}


def rank_of(units: int, settings: ConcurrentSettings = DEFAULTS, *, garrison: bool = False) -> int:
    if units < 1:
        raise RuleError("C1", f"An army has at least 1 unit, so there is no die for {units}.")
    return max(rank for rank, least in bands(settings, garrison=garrison).items() if units >= least)


def die_of(rank: int, settings: ConcurrentSettings = DEFAULTS) -> Die:
    colour = DIE_COLOURS[rank - 1]
    return Die(12, colour, tuple(getattr(settings.faces, colour)))


def die_for(units: int, settings: ConcurrentSettings = DEFAULTS, *, garrison: bool = False) -> Die:
    """
    >>> die_for(3).colour, die_for(4).colour, die_for(19).colour
    ('white', 'yellow', 'black')
    """
    return die_of(rank_of(units, settings, garrison=garrison), settings)


def sizes(settings: ConcurrentSettings, *, garrison: bool = False) -> dict[int, str]:
    """The armies that roll each rank's die, in words.

    >>> sizes(DEFAULTS)
    {1: '1–3', 2: '4–7', 3: '8–12', 4: '13–18', 5: '19+'}
    """
    least = bands(settings, garrison=garrison)
    ends = [f"–{start - 1}" for start in list(least.values())[1:]] + ["+"]
    return {rank: f"{start}{end}" for (rank, start), end in zip(least.items(), ends, strict=True)}
