"""The club's favourite rolls, custom dice and tables. Each is known by its name."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, ClassVar, Generic, TypeVar

from referee.club.losses import by_name
from referee.club.merging import unused_name
from referee.engine.dice import RandomSource
from referee.engine.errors import Refusal
from referee.engine.step import Step
from referee.engine.world import Model, World
from referee.games.registry import all_games
from referee.kit.dice_tables import BorrowTables, DiceTable
from referee.kit.handful import Favourite, Library
from referee.store.club import Club
from referee.store.holdings import Holdings
from referee.table.keepers import Keeper
from referee.table.opening import new_code

T = TypeVar("T", Favourite, DiceTable)


@dataclass(frozen=True)
class Shelf(Generic[T]):
    kind: str
    noun: str
    model: type[T]

    def all(self, club: Club) -> dict[str, T]:
        """By id, in the order of their names."""
        kept = {key: self.model.model_validate(body) for key, body in club.all(self.kind).items()}
        return dict(sorted(kept.items(), key=lambda pair: pair[1].name.casefold()))

    def keep(self, club: Club, thing: T, key: str = "") -> str:
        """Add it, or put it in the place of the one with that id. Returns its id."""
        with club.lock:
            for other, known in self.all(club).items():
                if other != key and known.name.casefold() == thing.name.casefold():
                    if known == thing and not key:
                        return other
                    raise Refusal(
                        f"There is already a {self.noun} called “{known.name}”. Choose another name."
                    )
            key = key or new_code(10)
            club.put(self.kind, {key: thing.model_dump(mode="json")})
        return key

    def remove(self, club: Club, key: str) -> None:
        club.remove(self.kind, [key])

    def lost_by_restoring(self, now: Holdings, then: Holdings) -> list[str]:
        kept = then.of_kind(self.kind)
        names = [body["name"] for key, body in now.of_kind(self.kind).items() if kept.get(key) != body]
        return [f"You lose the {by_name(self.kind, names)}, as made or changed since."] if names else []

    def make_room(self, ours: Club, theirs: Club) -> list[str]:
        here = list(self.all(ours).values())
        taken = {known.name.casefold() for known in here}
        said = []
        for key, thing in self.all(theirs).items():
            theirs.remove(self.kind, [key])
            if any(_arrived_as(thing, known) for known in here):
                continue
            name = unused_name(thing.name, taken)
            taken.add(name.casefold())
            theirs.put(self.kind, {new_code(10): thing.model_dump(mode="json") | {"name": name}})
            if name != thing.name:
                said.append(f"Its {self.noun} “{thing.name}” differs from yours, and is kept as “{name}”.")
        return said


def _arrived_as(thing: T, known: T) -> bool:
    """Whether ours is the same, under its own name or one that an earlier import gave it."""
    renamed = unused_name(thing.name, [thing.name.casefold()]).removesuffix(")")
    named = known.name == thing.name or known.name.startswith(renamed)
    return named and known.model_dump(exclude={"name"}) == thing.model_dump(exclude={"name"})


FAVOURITES = Shelf("favourite", "favourite or die", Favourite)
TABLES = Shelf("table", "table", DiceTable)


def shipped_tables() -> list[DiceTable]:
    return [table for game in all_games() for table in game.tables]


def known_effects() -> dict[str, str]:
    """Every effect that some game carries out, and what it does there."""
    return {name: does for game in all_games() for name, does in game.table_effects.items()}


def library(club: Club) -> Library:
    return Library(list(FAVOURITES.all(club).values()), list(TABLES.all(club).values()))


class DiceKeeper(Keeper):
    documents: ClassVar[Mapping[str, type[Model]]] = {FAVOURITES.kind: Favourite, TABLES.kind: DiceTable}

    def lend(self, club: Club, game: str, world: World, step: Step[Any], rng: RandomSource) -> object:
        return list(TABLES.all(club).values()) if isinstance(step, BorrowTables) else None

    def make_room(self, ours: Club, theirs: Club) -> list[str]:
        return [*FAVOURITES.make_room(ours, theirs), *TABLES.make_room(ours, theirs)]

    def lost_by_restoring(self, now: Holdings, then: Holdings) -> list[str]:
        return [*FAVOURITES.lost_by_restoring(now, then), *TABLES.lost_by_restoring(now, then)]
