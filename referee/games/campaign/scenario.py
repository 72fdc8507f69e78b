"""A scenario (O1 to O5). A campaign's true position has the same shape, so one editor serves both."""

from functools import cache
from itertools import count, pairwise
from pathlib import Path
from typing import Annotated, Any, Self

from pydantic import Field, model_validator

from referee import kit
from referee.engine.scene import Terrain
from referee.kit import cases

MOST_FORCES = 200
MOST_UNITS = 50
MOST_SPEED = 12
MOST_SIGHT = 6
MOST_COUNTERS = 20
MOST_COST = 99
MOST_AMOUNT = 999_999
LONGEST_TEXT = 10_000

Speed = Annotated[int, Field(ge=0, le=MOST_SPEED)]
Sight = Annotated[int, Field(ge=0, le=MOST_SIGHT)]
Prose = Annotated[str, Field(max_length=LONGEST_TEXT)]
Route = Annotated[list[str], Field(max_length=1_000)]


class Unit(kit.Model):
    name: kit.Name
    strength: kit.Units = 1
    pace: tuple[Speed, Sight] | None = None
    """Its speed and sight before it was merged, which it has again when it is split off."""


class Force(kit.Model):
    name: kit.Name
    owner: str
    at: str
    speed: Speed = 2
    sight: Sight = 1
    units: list[Unit] = Field(default=[], max_length=MOST_UNITS)
    route: Route = []
    spent: int = Field(default=0, ge=0)
    """The points put towards the first place on its route."""

    @property
    def strength(self) -> int:
        return sum(unit.strength for unit in self.units)

    @property
    def roll_call(self) -> str:
        return ", ".join(f"{unit.name} {unit.strength}" for unit in self.units) or "no units"

    def follow(self, route: list[str]) -> None:
        """O9: its points are kept unless the next place changes."""
        if route[:1] != self.route[:1]:
            self.spent = 0
        self.route = list(route)

    def take_in(self, *units: Unit) -> None:
        if len(self.units) + len(units) > MOST_UNITS:
            raise kit.RuleError("O2", f"A force has {MOST_UNITS} units at most.")
        self.units += units

    def put_in(self, place: str) -> None:
        self.at = place
        self.follow([])


class Site(kit.Model):
    """What a scenario says of one place. All but its holder is public."""

    cost: int = Field(default=1, ge=1, le=MOST_COST)
    income: kit.Units = 0
    holder: str = ""
    base: bool = False
    terrain: Terrain = ""


class Side(kit.Model):
    name: kit.Name
    briefing: Prose = ""


class Counter(kit.Model):
    name: kit.Name
    public: bool = False
    amounts: dict[str, Annotated[int, Field(ge=-MOST_AMOUNT, le=MOST_AMOUNT)]] = {}


_PLAIN = Site()


class Situation(kit.Model):
    title: kit.Name
    briefing: Prose = ""
    sides: dict[str, Side] = Field(max_length=len(kit.COLOURS))
    """By seat. The umpire's own forces belong to `NEUTRAL`."""
    allies: list[list[str]] = []
    counters: list[Counter] = Field(default=[], max_length=MOST_COUNTERS)
    sites: dict[str, Site] = {}
    forces: dict[str, Force] = Field(default={}, max_length=MOST_FORCES)
    board: kit.Board

    @model_validator(mode="after")
    def _holds_together(self) -> Self:
        for force in self.forces.values():
            if force.at not in self.board.at:
                raise ValueError(f"{force.name} is in “{force.at[:60]}”, which is no place on the board")
            if refusal := kit.refusal_of(self.check_route, force, force.route):
                raise ValueError(str(refusal).rstrip("."))
        for place in self.sites.keys() - self.board.at.keys():
            raise ValueError(f"“{place[:60]}” is no place on the board")
        named = [force.owner for force in self.forces.values()]
        named += [site.holder for site in self.sites.values() if site.holder]
        named += [owner for group in (*self.allies, *(c.amounts for c in self.counters)) for owner in group]
        for owner in set(named) - set(self.owners):
            raise ValueError(f"“{owner[:60]}” is not one of its sides")
        return self

    @property
    def owners(self) -> list[str]:
        return [*self.sides, kit.NEUTRAL]

    def side_name(self, owner: str) -> str:
        return self.sides[owner].name if owner in self.sides else "Neutrals"

    def site(self, place: str) -> Site:
        """For reading. To change one, put it in `sites`."""
        return self.sites.get(place, _PLAIN)

    def forces_of(self, *owners: str) -> dict[str, Force]:
        return {key: force for key, force in self.forces.items() if force.owner in owners}

    def camps(self) -> dict[str, list[str]]:
        """The keys of the forces in each place that has any."""
        found: dict[str, list[str]] = {}
        for key, force in self.forces.items():
            found.setdefault(force.at, []).append(key)
        return found

    def friends(self, owner: str) -> set[str]:
        """O4: a side and its allies. An ally's ally is still an enemy."""
        return {owner}.union(*(group for group in self.allies if owner in group))

    def raise_force(self, force: Force) -> None:
        if len(self.forces) >= MOST_FORCES:
            raise kit.Refusal(f"A campaign has {MOST_FORCES} forces at most.")
        keys = (f"{force.owner}-{number}" for number in count(1))
        self.forces[next(key for key in keys if key not in self.forces)] = force

    def check_route(self, force: Force, route: list[str]) -> None:
        """It depends on the board alone, so a refusal gives nothing away."""
        for here, there in pairwise([force.at, *route]):
            if there not in self.board.neighbours[here]:
                origin, target = self.board.called(here), self.board.called(there)[:60]
                text = f"{force.name} can't go from {origin} to {target}: no border leads there."
                raise kit.RuleError("O6", text)

    def possible(self, forces: dict[str, Force], routes: dict[str, list[str]]) -> dict[str, list[str]]:
        """Those of the routes that no edit has overtaken."""
        known = [(key, route) for key, route in routes.items() if key in forces]
        return {key: way for key, way in known if not kit.refusal_of(self.check_route, forces[key], way)}

    def hand_over(self, seats: dict[str, str]) -> None:
        """Give each side another seat. What belongs to a side that is left out becomes the umpire's."""
        self.sides = {seats[old]: side for old, side in self.sides.items() if old in seats}
        kept = seats | {kit.NEUTRAL: kit.NEUTRAL}
        self.allies = [[kept[old] for old in group if old in kept] for group in self.allies]
        for counter in self.counters:
            counter.amounts = {seats[old]: amount for old, amount in counter.amounts.items() if old in seats}
        for force in self.forces.values():
            force.owner = seats.get(force.owner, kit.NEUTRAL)
        for site in self.sites.values():
            site.holder = site.holder and seats.get(site.holder, kit.NEUTRAL)


class Scenario(Situation, kit.Scenario):
    """A scenario for Referee's open campaign: a board, its sides, and their forces and holdings."""

    @model_validator(mode="before")
    @classmethod
    def _places_as_written(cls, fields: dict[str, Any]) -> dict[str, Any]:
        """Once a file's board has been read, its places may be given by name."""
        if isinstance(board := fields.get("board"), kit.Board):
            if isinstance(sites := fields.get("sites"), dict):
                fields["sites"] = {place_called(board, place): site for place, site in sites.items()}
            for force in forces.values() if isinstance(forces := fields.get("forces"), dict) else ():
                if isinstance(force, dict) and isinstance(force.get("at"), str | int):
                    with cases.within(str(force.get("name", "A force"))[:60]):
                        force["at"] = place_called(board, str(force["at"]))
        return fields

    def remove_side(self, seat: str) -> None:
        """With its forces and its holdings."""
        self.forces = {key: force for key, force in self.forces.items() if force.owner != seat}
        for site in self.sites.values():
            site.holder = "" if site.holder == seat else site.holder
        self.hand_over({other: other for other in self.sides if other != seat})

    @model_validator(mode="after")
    def _has_sides(self) -> Self:
        if len(self.sides) < 2 or not self.sides.keys() <= set(kit.COLOURS):
            colours = kit.listed(kit.COLOURS, "or")
            raise ValueError(f"it needs two sides or more, each under a colour: {colours}")
        return self


def place_called(board: kit.Board, written: str) -> str:
    """By its id or its name, in any letter case. A spreadsheet writes the hex 0412 as 412."""
    if written in board.at:
        return written
    names = {board.called(place).lstrip("0"): place for place in board.at if board.called(place).isdecimal()}
    names |= {place: place for place in board.at} | {board.called(place): place for place in board.at}
    return names[cases.one_of(names, written, "place")]


@cache
def shipped() -> dict[str, Scenario]:
    """They are shared, so change only a copy."""
    files = sorted(Path(__file__).with_name("scenarios").glob("*.json"))
    return {file.stem: Scenario.model_validate_json(file.read_bytes()) for file in files}


def usual_base(seat: str) -> Site:
    return Site(income=3, holder=seat, base=True)


def improvised(board: kit.Board, sides: int) -> Scenario:
    """A start on any board: each side has a base and an army, as far from the others as can be."""
    named = {colour: Side(name=colour.title()) for colour in kit.COLOURS[:sides]}
    scenario = Scenario(title=board.name, board=board, sides=named, counters=[Counter(name="Gold")])
    apart = dict.fromkeys(board.at, len(board.at))
    for seat in named:
        home = max(apart, key=apart.__getitem__)
        for place, far in kit.steps_from(home, board.touching).items():
            apart[place] = min(far, apart[place])
        scenario.sites[home] = usual_base(seat)
        scenario.raise_force(Force(name="Army", owner=seat, at=home, units=[Unit(name="Foot", strength=20)]))
    return scenario
