"""Risk's pieces as they are painted: a kind for each way in which a piece can stand."""

from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from referee.engine.world import MOST_UNITS
from referee.games.risk.rules import pieces
from referee.games.risk.rules.armies import piece_icon, piece_name
from referee.games.risk.rules.pieces import Piece, Readiness
from referee.games.risk.settings import RiskSettings
from referee.kit.painting import LAND, Kind, Layer

RAIDERS, GUN, NAVY, SHIP = "raiders", "gun", "navy", "ship"
INFANTRY, HQ, CITY, SHIPS = "infantry", "hq", "city", "ships"
FRESH, ATTACKED, ESCAPED = "fresh", "attacked", "escaped"

_MOST_REPORTS = 20
_MOST_ALIKE = 999
_STATES: dict[Readiness, str] = {
    "down": "Laid down",
    "limbered": "Out of action",
    "captured": "Just captured",
}


class Figure(NamedTuple):
    """A piece, less what tells it from others like it."""

    kind: pieces.Kind
    strength: int = 1
    reports: int = 0
    state: Readiness = "ready"

    @property
    def id(self) -> str:
        return INFANTRY if self == Figure("infantry") else " ".join(map(str, self))

    def piece(self) -> Piece:
        return Piece(kind=self.kind, strength=self.strength, reports=self.reports, state=self.state)


class Box(NamedTuple):
    """The settings that decide what pieces there are. A strength of 0 leaves that piece out."""

    cavalry: int
    cannon: int
    generals: bool
    reports: bool

    @classmethod
    def of(cls, settings: RiskSettings) -> "Box":
        cavalry, cannon = (settings.cavalry_strength, settings.cannon_strength) if settings.forces else (0, 0)
        return cls(cavalry, cannon, settings.generals, settings.headquarters)

    def plain(self, kind: pieces.Kind) -> Figure:
        return Figure(kind, {"cavalry": self.cavalry, "cannon": self.cannon}.get(kind, 1))

    def figures(self) -> Iterator[Figure]:
        bare = [Figure("infantry"), *(Figure("cavalry", n) for n in range(self.cavalry, 0, -1))]
        if self.cannon:
            bare += [self.plain("cannon"), *(Figure("cannon", self.cannon, 0, state) for state in _STATES)]
        if self.generals:
            bare.append(Figure("general"))
        for figure in bare:
            for reports in range(_MOST_REPORTS + 1 if self.reports else 1):
                yield figure._replace(reports=reports)


@lru_cache(16)
def figures(box: Box) -> dict[str, Figure]:
    return {figure.id: figure for figure in box.figures()}


def _changes(box: Box, figure: Figure, *, ashore: bool) -> dict[str, str]:
    changes: dict[str, Figure] = {}
    if figure.kind == "cavalry" and figure.strength == box.cavalry:
        changes |= {f"Of {n}": figure._replace(strength=n) for n in range(box.cavalry - 1, 0, -1)}
    if figure.kind == "cannon" and figure.state == "ready" and ashore:
        changes |= {label: figure._replace(state=state) for state, label in _STATES.items()}
    if box.reports and figure.reports < _MOST_REPORTS:
        changes["Report"] = figure._replace(reports=figure.reports + 1)
    return {label: changed.id for label, changed in changes.items()}


@lru_cache(64)
def _kinds(box: Box, *wanted: pieces.Kind, ashore: bool = False) -> list[Kind]:
    kinds = []
    for figure in figures(box).values():
        if figure.kind not in wanted or (figure.state != "ready" and not ashore):
            continue
        plain, changes = box.plain(figure.kind), _changes(box, figure, ashore=ashore)
        if figure == plain:
            most = {"infantry": MOST_UNITS, "general": 1}.get(figure.kind, _MOST_ALIKE)
            many: str = "generals" if figure.kind == "general" else figure.kind
            kinds.append(Kind(figure.id, figure.kind, many, figure.kind, most=most, changes=changes))
        else:
            name, icon = piece_name(figure.piece()), piece_icon(figure.piece())
            many = name.replace("courier", "couriers")
            kinds.append(Kind(figure.id, name, many, icon, most=_MOST_ALIKE, like=plain.id, changes=changes))
    return kinds


def _mark(id: str, words: str, short: str) -> Kind:
    return Kind(id, words, short=short, role="mark", most=1)


def palette(settings: RiskSettings) -> Iterator[Layer]:
    box = Box.of(settings)
    land = [*_kinds(box, "infantry", "cavalry", "cannon", "general", ashore=True)]
    if settings.headquarters:
        land.append(Kind(HQ, "HQ", icon="hq", role="fixture", most=1))
    if settings.cities:
        land.append(Kind(CITY, "city", "cities", "city", role="fixture", most=_MOST_ALIKE))
    yield Layer(LAND, "Territory", land, typed=INFANTRY, assumed=INFANTRY)
    if mounted := _kinds(box, "cavalry", "general"):
        marks = [_mark(FRESH, "just arrived", "Just came"), _mark(ATTACKED, "attacked since", "Attacked")]
        yield Layer(RAIDERS, "Raiders", [*mounted, *marks], icon="cavalry", prompt="Where is {name} raiding?")
    if guns := _kinds(box, "cannon"):
        prompt = "Where did {name}'s cannon set out from?"
        yield Layer(GUN, "Border cannon", guns, "crossing", "cannon", assumed=guns[0].id, prompt=prompt)
    if settings.sea:
        ships, prompt = [Kind(SHIPS, "navy ship", icon="navy")], "Which is the port of {name}'s navy?"
        yield Layer(NAVY, "Navy", ships, "crossing", "navy", SHIPS, SHIPS, lanes_only=True, prompt=prompt)
    if settings.ships:
        aboard = [*_kinds(box, "infantry", "cavalry", "cannon", "general"), _mark(ESCAPED, "safe", "Escaped")]
        prompt = "Which ocean is {name}'s ship in?"
        yield Layer(SHIP, "Ship", aboard, "ocean", "transport", INFANTRY, INFANTRY, prompt=prompt)
