"""How long each beat lasts at the usual pace, and how a long run of them is made to fit."""

from referee.engine.events import BattleEnded
from referee.playback.beats import MOMENTS, Beat

LONGEST_RUN = 66.0
"""In seconds, for one move. A round of orders and battles is two moves, and takes under 90."""
SUMMARY = 5.5

_SHORTEST_BATTLE, _SHORTEST_OTHER = 1.4, 0.9


def natural(beat: Beat) -> float:
    dice = sum(len(throw.faces) for line in beat.throws for throw in line.dice)
    match beat.kind:
        case "battle":
            throwing = 1.3 * min(len(beat.throws), 3) + 0.5 * max(len(beat.throws) - 3, 0) + 0.05 * dice
            return 2.4 + min(throwing, 6.5)
        case "march":
            return 3.0 if beat.throws else 1.8
        case "orders":
            return 2.2 if any(line.kind == "orders" for line in beat.lines) else 1.5
        case "roll":
            return 2.4 + 0.2 * min(dice, 8)
        case "losses":
            return 1.8 + 0.4 * len(beat.lines)
        case "cards":
            return 6.0
        case "win":
            return 9.0
        case "turn":
            return 1.8
    if beat.lead.kind == "reveal":
        return 1.6
    title, _ = MOMENTS.get(beat.lead.kind, ("A headline", ""))
    return (3.2 if title else 1.8) + (0.8 if dice else 0)


def fitted(beats: list[Beat], wanted: list[float]) -> list[float]:
    """Seconds for each beat. All are hurried alike; only if that won't do do the slightest get none."""
    if sum(wanted) <= LONGEST_RUN:
        return wanted
    least = [_least(beat, seconds) for beat, seconds in zip(beats, wanted, strict=True)]
    wanted, over = list(wanted), sum(least) - LONGEST_RUN
    for number in sorted(range(len(beats)), key=lambda number: _weight(beats[number])):
        if over <= 0:
            break
        over -= least[number]
        least[number] = wanted[number] = 0
    slack = sum(wanted) - sum(least)
    share = min(1.0, (LONGEST_RUN - sum(least)) / slack) if slack else 0
    return [low + (high - low) * share for low, high in zip(least, wanted, strict=True)]


def _least(beat: Beat, seconds: float) -> float:
    if beat.kind in ("win", "turn", "cards"):
        return seconds
    return min(seconds, _SHORTEST_BATTLE if beat.kind in ("battle", "moment") else _SHORTEST_OTHER)


def _weight(beat: Beat) -> tuple[int, int]:
    if beat.kind in ("win", "turn", "cards") or beat.lead.kind in ("elimination", "promotion"):
        return 3, 0
    if beat.kind == "battle":
        return 2, sum(ended.strength for ended in beat.facts(BattleEnded))
    return int(beat.kind == "moment"), 0
