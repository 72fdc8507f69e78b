"""A board: territories, how they link, and how to draw them. A game never changes its board."""

from collections.abc import Mapping
from functools import cached_property
from typing import Annotated, Any, Literal, Self

from pydantic import Field, model_validator

from referee.engine.memo import Memo
from referee.engine.scene import border_id, places_in
from referee.engine.world import Model, Name

MOST_TERRITORIES = 1_000
MOST_OCEANS = 100
LONGEST_CREDIT = 500

Id = Annotated[str, Field(min_length=1, max_length=80, pattern=r"^[^|]+$")]
Coordinate = Annotated[float, Field(ge=-100_000, le=100_000)]
Point = tuple[Coordinate, Coordinate]


class Continent(Model):
    """A continent, or in AYLA a kingdom."""

    id: Id
    name: Name
    bonus: int = Field(default=0, ge=-999, le=999)
    colour: str = Field(default="", pattern=r"^(#[0-9a-fA-F]{6})?$")


class Territory(Model):
    """One place on the map, such as a province or a country."""

    id: Id
    name: Name
    continent: str = ""
    x: Coordinate
    y: Coordinate
    """Where its pieces stand, from the top left."""
    neighbours: list[str] = []
    """Where one can go from here. A link may be one-way."""
    outline: list[list[Point]] = []
    """Closed rings, one for each island. Empty on a board of centre points."""
    capital: bool = False
    arctic: bool = False


class Ocean(Model):
    """A stretch of sea, with the territories on its coasts and the oceans that it touches."""

    id: Id
    name: Name
    x: Coordinate
    y: Coordinate
    coasts: list[str] = []
    touches: list[str] = []


class Board(Model):
    """A map: its territories and their links, with any continents and oceans."""

    format: Literal[1] = 1
    name: Name
    credit: str = Field(default="", max_length=LONGEST_CREDIT)
    width: float = Field(gt=0, le=100_000)
    height: float = Field(gt=0, le=100_000)
    territories: list[Territory] = Field(max_length=MOST_TERRITORIES)
    continents: list[Continent] = Field(default=[], max_length=MOST_TERRITORIES)
    sea_lanes: list[tuple[str, str]] = []
    """The links that cross water."""
    oceans: list[Ocean] = Field(default=[], max_length=MOST_OCEANS)
    bands: bool = False
    """Whether borders are drawn as bands wide enough to stand on."""
    wraps: bool = False
    """Whether the left edge meets the right, as on a world map."""
    picture: str = Field(default="", pattern=r"^[0-9a-f]{0,64}$")
    """The id of a stored photo that fills the board's width and height."""

    @model_validator(mode="after")
    def _holds_together(self) -> Self:
        places = [territory.id for territory in self.territories] + [ocean.id for ocean in self.oceans]
        for ids in (places, [continent.id for continent in self.continents]):
            if len(set(ids)) < len(ids):
                raise ValueError(f"“{next(i for i in ids if ids.count(i) > 1)}” is used as an id twice")
        for territory in self.territories:
            if territory.continent and territory.continent not in self.members:
                raise ValueError(f"{territory.name} is in “{territory.continent}”, which is no continent")
            if territory.id in territory.neighbours:
                raise ValueError(f"{territory.name} links to itself")
            if len(set(territory.neighbours)) < len(territory.neighbours):
                raise ValueError(f"{territory.name} lists a neighbour twice")
            for neighbour in territory.neighbours:
                if neighbour not in self.at:
                    raise ValueError(f"{territory.name} links to “{neighbour}”, which is no territory")
        for a, b in self.sea_lanes:
            if b not in self.touching.get(a, ()):
                raise ValueError(f"the sea lane from “{a}” to “{b}” is not a link")
        oceans = {ocean.id for ocean in self.oceans}
        for ocean in self.oceans:
            strays = [c for c in ocean.coasts if c not in self.at] + [
                o for o in ocean.touches if o not in oceans
            ]
            if strays:
                raise ValueError(f"{ocean.name} names “{strays[0]}”, which is not on the board")
        return self

    def model_copy(self, *, update: Mapping[str, Any] | None = None, deep: bool = False) -> Self:
        """A copy that works its look-ups out afresh: pydantic would carry the old ones over."""
        copy = super().model_copy(update=update, deep=deep)
        for look_up in copy.__dict__.keys() - type(self).model_fields.keys():
            del copy.__dict__[look_up]
        return copy

    def changed(self, **fields: Any) -> "Board":
        """A copy with other values in some fields, checked as a new board is."""
        return Board(**{name: getattr(self, name) for name in Board.model_fields} | fields)

    @cached_property
    def memo(self) -> Memo:
        """What others have worked out from this board, such as its drawing."""
        return Memo()

    @cached_property
    def at(self) -> dict[str, Territory]:
        return {territory.id: territory for territory in self.territories}

    @cached_property
    def neighbours(self) -> dict[str, list[str]]:
        """Where one can go from each territory."""
        return {territory.id: territory.neighbours for territory in self.territories}

    @cached_property
    def touching(self) -> dict[str, list[str]]:
        """Each territory's links in either direction."""
        touching = {territory.id: dict.fromkeys(territory.neighbours) for territory in self.territories}
        for territory in self.territories:
            for neighbour in territory.neighbours:
                touching[neighbour][territory.id] = None
        return {place: list(others) for place, others in touching.items()}

    @cached_property
    def one_way(self) -> list[tuple[str, str]]:
        """Each link that has no way back, as (from, to)."""
        onward = {place: set(others) for place, others in self.neighbours.items()}
        return [(a, b) for a, others in self.neighbours.items() for b in others if a not in onward[b]]

    @cached_property
    def borders(self) -> list[tuple[str, str]]:
        """Each pair linked in at least one direction, once."""
        return [(a, b) for a, others in self.touching.items() for b in others if a < b]

    @cached_property
    def beside(self) -> dict[str, list[str]]:
        """What a piece passes on its way: a place is beside its borders and coasts, and they beside it."""
        shores = [(ocean.id, other) for ocean in self.oceans for other in (*ocean.coasts, *ocean.touches)]
        beside: dict[str, list[str]] = {}
        for ends in (*self.borders, *shores):
            beside[border_id(*ends)] = list(ends)
            for end in ends:
                beside.setdefault(end, []).append(border_id(*ends))
        return beside

    @cached_property
    def members(self) -> dict[str, list[str]]:
        """The territories of each continent."""
        members: dict[str, list[str]] = {continent.id: [] for continent in self.continents}
        for territory in self.territories:
            if territory.continent in members:
                members[territory.continent].append(territory.id)
        return members

    @cached_property
    def _lanes(self) -> frozenset[str]:
        return frozenset(border_id(a, b) for a, b in self.sea_lanes)

    @cached_property
    def _names(self) -> dict[str, str]:
        # Imported maps may repeat a name, and a player must be able to tell which is meant.
        names = {ocean.id: ocean.name for ocean in self.oceans}
        taken = {territory.name for territory in self.territories}
        seen: dict[str, int] = {}
        for territory in self.territories:
            nth = seen.get(territory.name, 0) + 1
            while nth > 1 and f"{territory.name} ({nth})" in taken:
                nth += 1
            seen[territory.name] = nth
            names[territory.id] = territory.name if nth == 1 else f"{territory.name} ({nth})"
        return names

    def is_lane(self, a: str, b: str) -> bool:
        return border_id(a, b) in self._lanes

    def called(self, place: str) -> str:
        """The name of a territory, an ocean or a border id."""
        return self._names.get(place) or "–".join(self._names.get(end, end) for end in places_in(place))
