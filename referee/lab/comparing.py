"""Setting one run beside another: whether they are alike, and whether a difference is more than luck."""

from collections.abc import Mapping
from math import hypot, sqrt
from statistics import NormalDist

from referee.games.registry import game_named
from referee.lab.bench import Experiment
from referee.lab.findings import Share

_Z = NormalDist().inv_cdf(0.975)


def unlike(one: Experiment, other: Experiment) -> str:
    """Why two runs' figures can't be compared; empty if they can. Settings are what is being tried."""
    if one.game != other.game:
        return "another game"
    usual = game_named(one.game).usual_players
    if (one.players or usual) != (other.players or usual):
        return "another number of players"
    return "another board" if one.board != other.board else ""


def gain(now: Share, was: Share) -> tuple[float, float]:
    """The 95% interval of the rise in a rate, by Newcombe's method, which joins two Wilson intervals.

    >>> [round(end, 4) for end in gain(Share("a", "A", 56, 70), Share("a", "A", 48, 80))]
    [0.0524, 0.3339]
    """
    (low, high), (was_low, was_high), rise = now.interval, was.interval, now.rate - was.rate
    return rise - hypot(now.rate - low, was_high - was.rate), rise + hypot(
        high - now.rate, was.rate - was_low
    )


def rate_shift(now: Share, was: Share) -> int:
    """1 if the rate has risen by more than luck would explain, -1 if it has so fallen, and otherwise 0."""
    low, high = gain(now, was)
    return (low > 0) - (high < 0)


def length_shift(now: Mapping[int, int], was: Mapping[int, int]) -> int:
    """The same for how many games lasted each number of turns, by Mann and Whitney's test with ties."""
    ours, theirs = sum(now.values()), sum(was.values())
    if not ours or not theirs:
        return 0
    longer, shorter_so_far, ties, both = 0.0, 0, 0, ours + theirs
    for turns in sorted({*now, *was}):
        a, b = now.get(turns, 0), was.get(turns, 0)
        longer += a * (shorter_so_far + b / 2)
        shorter_so_far += b
        ties += (a + b) ** 3 - (a + b)
    spread = sqrt(ours * theirs / 12 * (both + 1 - ties / (both * (both - 1))))
    lead = longer - ours * theirs / 2
    return (lead > _Z * spread) - (lead < -_Z * spread)
