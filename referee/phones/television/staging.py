"""What happens when within one shot: the throws, the result, and the sounds that go with them."""

from dataclasses import dataclass, field
from typing import Literal

from referee.engine import events
from referee.engine.narration import Line
from referee.engine.words import listed
from referee.playback.beats import MOMENTS
from referee.playback.reel import Shot

_LONGEST_TUMBLE, _SHORTEST_TUMBLE, _GLIMPSE = 0.9, 0.22, 0.13
_SOUNDS = {
    "ambush": "alarm",
    "continent": "fanfare",
    "elimination": "knell",
    "kingdom": "fanfare",
    "menace": "alarm",
    "promotion": "fanfare",
    "raid": "alarm",
    "reveal": "drums",
    "surge": "drums",
    "unrest": "knell",
}


@dataclass(frozen=True, slots=True)
class Cast:
    """One line's dice, on their way to the table. Times are in seconds from the start of the shot."""

    line: Line
    number: int
    at: float
    tumbles: float
    until: float | None
    """When the next takes its place."""

    @property
    def settled(self) -> float:
        return self.at + self.tumbles

    @property
    def losses(self) -> dict[str, int]:
        fact = self.line.fact
        return (
            {owner: n for owner, n in fact.losses.items() if n} if isinstance(fact, events.Exchange) else {}
        )


@dataclass(slots=True)
class Staging:
    layout: Literal["wide", "side"]
    """A wide shot takes the whole screen. The other kind has the map beside a card."""
    seconds: float
    result: float
    """When the map changes."""
    casts: list[Cast] = field(default_factory=list)
    sounds: list[tuple[float, str]] = field(default_factory=list)


def stage(shot: Shot, seconds: float) -> Staging:
    beat = shot.beat
    quiet = beat.kind in ("orders", "losses", "cards") or (beat.kind == "march" and not beat.throws)
    staging = Staging("side" if quiet else "wide", seconds, min(0.9, seconds * 0.45))
    if beat.kind == "battle" and beat.throws:
        lead, tail = min(0.6, seconds * 0.15), min(1.9, seconds * 0.38)
        staging.casts, staging.result = _in_turn(beat.throws, lead, seconds - tail), seconds - tail
    elif beat.throws and not quiet:
        at, tumbles = seconds * 0.1, min(_LONGEST_TUMBLE, seconds * 0.28)
        together = beat.throws[0].model_copy(update={"dice": [d for line in beat.throws for d in line.dice]})
        staging.casts = [Cast(together, 1, at, tumbles, None)]
        staging.result = at + tumbles + (seconds * 0.27 if beat.kind == "march" else 0.1)
    elif beat.kind == "cards":
        staging.result = seconds * 0.55
    staging.sounds = [(round(at, 2), name) for at, name in _sounds(shot, staging)]
    return staging


def _in_turn(lines: list[Line], start: float, end: float) -> list[Cast]:
    """The last throw gets twice the time. In a hurry, those before it are only glimpsed, or left out."""
    shown = lines[-max(1, int((end - start) / _GLIMPSE) - 1) :]
    each, first = (end - start) / (len(shown) + 1), len(lines) - len(shown) + 1
    casts = []
    for n, line in enumerate(shown):
        last = n == len(shown) - 1
        tumbles = min(_LONGEST_TUMBLE, each * (1.3 if last else 0.55))
        at = start + n * each
        casts.append(
            Cast(line, first + n, at, tumbles * (tumbles >= _SHORTEST_TUMBLE), None if last else at + each)
        )
    return casts


def _sounds(shot: Shot, staging: Staging) -> list[tuple[float, str]]:
    beat = shot.beat
    sounds = [(cast.at, "dice" if cast.tumbles else "click") for cast in staging.casts]
    sounds += [(cast.settled, "hit") for cast in staging.casts if cast.losses and cast.tumbles]
    if beat.facts(events.Captured):
        sounds.append((staging.result, "taken"))
    elif beat.facts(events.BattleEnded):
        sounds.append((staging.result, "held"))
    match beat.kind:
        case "march":
            sounds.append((staging.casts[0].settled if staging.casts else 0.1, "march"))
        case "orders":
            sounds.append((0.1, "march"))
        case "losses":
            sounds.append((staging.result, "hit"))
        case "cards":
            sounds.append((0.3, "cards"))
        case "turn":
            sounds.append((0.1, "gong"))
        case "win":
            sounds.append((0.2, "victory"))
        case "moment":
            sounds.append((staging.result if staging.casts else 0.1, _SOUNDS.get(beat.lead.kind, "held")))
    return sounds


def banner(shot: Shot) -> tuple[str, str]:
    """A moment's title and icon. A menace goes by the name that its game gives it."""
    if shot.beat.lead.kind == "menace" and (own := shot.end.own_owners):
        return f"{own[0].name}!", own[0].icon
    return MOMENTS.get(shot.beat.lead.kind, ("", "scroll"))


def outcome(shot: Shot) -> tuple[str, str]:
    """Whose colours a shot's result is announced in, and its few words. Empty if there is none."""
    name, beat = shot.end.name, shot.beat
    if taken := [fact.winner for fact in beat.facts(events.Captured) if fact.winner]:
        return taken[-1], f"Taken by {name(taken[-1])}"
    for ended in beat.facts(events.BattleEnded):
        if ended.winner is None:
            return "", "No winner"
        spot = shot.before and shot.before.spots.get(ended.place)
        held = spot and spot.owner == ended.winner
        return (
            ended.winner,
            f"{'Held' if held else 'Won'} by {listed(map(name, [ended.winner, *ended.allies]))}",
        )
    return "", ""
