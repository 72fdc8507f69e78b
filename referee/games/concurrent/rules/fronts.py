"""Where the battles are, and who stands in each. Both are read from the position every time,
so a correction in mid-battle simply changes the battle.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Literal, Protocol

from referee.engine.dice import Die
from referee.engine.scene import border_id
from referee.engine.world import Model
from referee.games.concurrent.rules.combat import stake
from referee.games.concurrent.rules.dice import die_of, rank_of
from referee.games.concurrent.settings import ConcurrentSettings
from referee.games.concurrent.world import Column, ConcurrentWorld

Kind = Literal["clash", "mass invasion", "invasion", "spoils"]
RULE_OF: dict[Kind, str] = {"clash": "12", "mass invasion": "14", "invasion": "15", "spoils": "16"}


@dataclass(slots=True)
class Force:
    """One army in a battle, with its own die."""

    owner: str
    units: int
    rank: int
    die: Die
    label: str
    key: str
    """What its dice are called in the ledger, and in a case file."""
    column: Column | None
    """None for the garrison."""


class Surroundings(Protocol):
    """All that a battle needs of the game round it. The dice tray has as much."""

    settings: ConcurrentSettings

    def name(self, owner: str | None) -> str: ...

    def called(self, place: str) -> str: ...


@dataclass(slots=True)
class LineUp:
    """The armies in one battle as they stand, with the garrison last."""

    world: Surroundings
    front: "Front"
    forces: list[Force]
    tied: Sequence[str] = ()
    """In spoils, the owners who tied for lowest."""

    @property
    def rolling(self) -> list[Force]:
        """Everybody, or after a tie for lowest only those who tied (C12)."""
        tied = [force for force in self.forces if force.owner in self.tied]
        return tied if len(tied) > 1 else self.forces

    @property
    def at_stake(self) -> int:
        return stake(self.world.settings, [force.rank for force in self.forces])


class Front(Model):
    kind: Kind
    place: str
    other: str = ""
    """In a clash, the country across the border."""

    @property
    def places(self) -> list[str]:
        return [self.place, self.other] if self.other else [self.place]

    @property
    def site(self) -> str:
        return border_id(self.place, self.other) if self.other else self.place

    @property
    def has_garrison(self) -> bool:
        return self.kind in ("invasion", "mass invasion")

    def title(self, world: Surroundings) -> str:
        if self.kind == "clash":
            return f"Clash between {world.called(self.place)} and {world.called(self.other)}"
        return f"{self.kind.capitalize()} of {world.called(self.place)}"

    def line_up(self, world: ConcurrentWorld, tied: Sequence[str] = ()) -> LineUp:
        if self.kind == "clash":
            ends = {self.place, self.other}
            columns = [column for column in world.columns if {column.origin, column.target} == ends]
        else:
            columns = world.against(self.place)
        forces = self.forces(world, columns, world.owner.get(self.place, ""), world.units.get(self.place, 0))
        return LineUp(world, self, forces, tied)

    def forces(self, world: Surroundings, columns: list[Column], holder: str, garrison: int) -> list[Force]:
        forces = [self._force(world, column) for column in columns]
        if self.has_garrison and garrison:
            rank = rank_of(garrison, world.settings, garrison=True)
            label = f"{world.name(holder)} in {world.called(self.place)}"
            die = die_of(rank, world.settings)
            forces.append(Force(holder, garrison, rank, die, label, self.place, None))
        return forces

    def _force(self, world: Surroundings, column: Column) -> Force:
        owner, rank = column.owner, rank_of(column.units, world.settings)
        if self.kind == "spoils":
            label = world.name(owner)
            key = f"{owner}@{self.place}"
        else:
            label = f"{world.name(owner)} from {world.called(column.origin)}"
            key = f"{owner} surge" if column.surge else f"{column.origin}>{column.target}"
        return Force(owner, column.units, rank, die_of(rank, world.settings), label, key, column)

    def is_on(self, world: ConcurrentWorld) -> bool:
        """Whether there is still anything to roll for."""
        if self.kind == "clash":
            return len({force.owner for force in self.line_up(world).forces}) > 1
        owners = {column.owner for column in world.against(self.place)}
        if self.kind == "spoils":
            return len(owners) > 1 and not world.units[self.place]
        return bool(owners and world.units[self.place]) and world.owner[self.place] not in owners


def fronts(world: ConcurrentWorld) -> list[Front]:
    return list(_in_order(world))


def _in_order(world: ConcurrentWorld) -> Iterator[Front]:
    """The battles in order: clashes (rule 9), mass invasions (13), invasions (15), then spoils (16).

    A country whose garrison may yet meet the winner of a clash is left out until that clash is over (C8).
    """
    owners = {(column.origin, column.target): column.owner for column in world.columns}
    clashes = sorted(
        (a, b)
        for (a, b), owner in owners.items()
        if a < b and owners.get((b, a), owner) != owner and world.units[a] and world.units[b]
    )
    yield from (Front(kind="clash", place=a, other=b) for a, b in clashes)
    clashing = {place for pair in clashes for place in pair}
    targets = Counter(column.target for column in world.columns if column.target not in clashing)
    defended = sorted(place for place in targets if world.units[place])
    yield from (Front(kind="mass invasion", place=place) for place in defended if targets[place] > 1)
    yield from (Front(kind="invasion", place=place) for place in defended if targets[place] == 1)
    yield from (Front(kind="spoils", place=place) for place in sorted(targets) if not world.units[place])


def next_front(world: ConcurrentWorld) -> Front | None:
    """The first battle that doesn't depend on one that is waiting for the table."""
    return next((front for front in _in_order(world) if not any(map(world.locked, front.places))), None)
