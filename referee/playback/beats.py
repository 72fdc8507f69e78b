"""Cutting an entry's public lines into beats: a battle, a march, one player's orders, a promotion."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Literal, TypeVar

from referee.engine import events
from referee.engine.narration import Line

Kind = Literal["battle", "march", "orders", "roll", "losses", "cards", "moment", "turn", "win"]

MOMENTS = {
    "ambush": ("Ambush!", "swords"),
    "arrival": ("A new power", "flag"),
    "betrayal": ("Treachery!", "swords"),
    "captured": ("", "flag"),
    "continent": ("Dominion", "crown"),
    "elimination": ("Eliminated", "cross"),
    "field": ("A field is named", "scroll"),
    "fortune": ("Fortune", "scroll"),
    "kingdom": ("A kingdom!", "crown"),
    "menace": ("A menace!", "swords"),
    "promotion": ("Promotion", "crown"),
    "raid": ("Raid!", "cavalry"),
    "reveal": ("Orders!", "scroll"),
    "road": ("", "road"),
    "surge": ("Surge!", "move"),
    "treaty": ("A treaty", "peace"),
    "unrest": ("Unrest", "unrest"),
}
"""The kinds of event that get a moment to themselves, each with its title and icon. So does any headline."""

_MOST_TUMBLED = 60
"""The tray can roll a thousand dice, which no screen has room to play back."""
_UNSHOWN = ("branch", "chore", "correction", "note", "peek", "reminder", "seat", "undo")
_LEAVES_NO_TRACE = ("continent", "elimination", "kingdom", "promotion", "reveal", "turn", "victory")
_MOST_TOGETHER = 6

E = TypeVar("E")


@dataclass(slots=True)
class Beat:
    kind: Kind
    first: int
    last: int
    """Where its lines begin and end among their entry's."""
    lines: list[Line] = field(default_factory=list)

    def facts(self, kind: type[E]) -> list[E]:
        return [fact for line in self.lines if isinstance(fact := line.fact, kind)]

    @property
    def lead(self) -> Line:
        """The line that best tells it."""
        told = [line for line in self.lines if line.kind in ("battle", "move")]
        rolled = [line for line in self.lines if line.dice]
        return next(iter(told + rolled[::-1] if self.kind in ("battle", "march") else []), self.lines[0])

    @property
    def site(self) -> str:
        """Where a battle is."""
        return next(_places_in(self.lines[0]), "")

    @property
    def places(self) -> list[str]:
        named = [place for line in self.lines for place in _places_in(line) if place]
        return list(dict.fromkeys(named))

    @property
    def changes(self) -> list[str]:
        """The places whose pieces it may change."""
        if self.kind == "orders":
            return [place for line in self.lines if line.kind == "placed" for place in _places_in(line)]
        return [] if self.lines[0].kind in _LEAVES_NO_TRACE else self.places

    @property
    def seats(self) -> list[str]:
        return list(dict.fromkeys(seat for line in self.lines for seat in line.seats))

    @property
    def throws(self) -> list[Line]:
        return [line for line in self.lines if line.dice]

    def add(self, number: int, line: Line) -> None:
        self.lines.append(line)
        self.last = number


def _places_in(line: Line) -> Iterator[str]:
    match fact := line.fact:
        case events.Moved():
            yield from (fact.origin, fact.target)
        case events.Exchange() | events.BattleEnded() | events.Captured() | events.Placed() | events.Lost():
            yield fact.place
    yield from line.places


def cut(lines: list[tuple[int, Line]]) -> list[Beat]:
    beats: list[Beat] = []
    for number, line in lines:
        kind = _kind_of(line)
        if beats and _goes_on(beats[-1], line, kind):
            if beats[-1].kind == "roll" and kind == "march":
                beats[-1].kind = kind
            beats[-1].add(number, line)
        elif kind:
            beats.append(Beat(kind, number, number, [line]))
    return [part for beat in beats for part in (_by_player(beat) if beat.kind == "orders" else [beat])]


def _kind_of(line: Line) -> Kind | None:
    match line.kind:
        case "attack" | "exchange" | "battle":
            return "battle"
        case "move":
            return "march"
        case "placed" | "orders":
            return "orders"
        case "lost":
            return "losses"
        case "turned":
            return "cards"
        case "turn":
            return "turn"
        case "victory":
            return "win"
        case "roll" if sum(len(throw.faces) for throw in line.dice) > _MOST_TUMBLED:
            return None
        case kind if kind in _UNSHOWN:
            return None
        case kind if kind in MOMENTS or line.depth == "headline":
            return "moment"
    return "roll" if line.dice else None


def _goes_on(beat: Beat, line: Line, kind: Kind | None) -> bool:
    """Whether a line belongs to the beat before it."""
    fact, ended = line.fact, bool(beat.facts(events.BattleEnded))
    if isinstance(fact, events.Captured):
        return beat.kind in ("battle", "march") and fact.place in beat.places
    if beat.kind == "battle":
        if isinstance(fact, events.Exchange | events.BattleEnded):
            return not ended and fact.place == beat.site
        # An advance or a retreat.
        follows = isinstance(fact, events.Moved) and beat.site in (fact.origin, fact.target)
        return follows and ended and line.depth == "detail" and not line.dice
    if beat.kind == "roll" and kind == "march":
        return len(beat.lines) == 1 and not line.dice and bool(beat.places) and beat.seats == line.seats[:1]
    if beat.kind == "roll" and kind == "roll":
        return not (beat.places or line.places) and len(beat.lines) < 8
    return beat.kind == kind and (kind == "orders" or (kind == "losses" and len(beat.lines) < _MOST_TOGETHER))


def _by_player(run: Beat) -> list[Beat]:
    """Each player's deployments and orders together, however the log has them."""
    beats: dict[str, Beat] = {}
    for line in run.lines:
        owner = fact.owner if isinstance(fact := line.fact, events.Placed) else next(iter(line.seats), "")
        beats.setdefault(owner, Beat("orders", run.first, run.last)).lines.append(line)
    return list(beats.values())
