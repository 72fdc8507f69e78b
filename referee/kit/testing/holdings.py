"""Where a world keeps what one seat holds in secret, found by answering a secret ask in two ways."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from random import Random
from typing import Any

from referee.engine.world import World

_SEAT = "*"


@dataclass(frozen=True, slots=True)
class Holding:
    path: tuple[str, ...]
    """Fields and keys, with * for the seat: ("realms", "*", "gold")."""
    deck: tuple[str, ...] = ()
    """The cards that it may hold; none for a number."""

    def get(self, world: World, seat: str) -> Any:
        return _follow(world, self.path, seat)

    def set(self, world: World, seat: str, value: object) -> None:
        holder, name = _follow(world, self.path[:-1], seat), self.path[-1]
        if isinstance(holder, dict):
            holder[seat if name == _SEAT else name] = value
        else:
            setattr(holder, name, value)

    def disturb(self, world: World, seat: str, rng: Random) -> None:
        """Another number, or as many other cards: how many cards a seat holds is seldom a secret."""
        held = self.get(world, seat)
        if type(held) is int:
            self.set(world, seat, held + rng.randint(1, 9))
        elif held and self.deck:
            taken = set(_listed(world.model_dump(mode="json")))
            spare = [card for card in self.deck if card not in taken]
            rng.shuffle(spare)
            if isinstance(held, list):
                self.set(world, seat, spare[: len(held)] + held[len(spare) :])
            elif spare:
                self.set(world, seat, spare[0])


def holdings_between(one: World, other: World, seat: str, deck: Sequence[str]) -> Iterator[Holding]:
    """The numbers and cards, kept under a seat's name, in which two worlds differ."""
    for path, value in _differences(one.model_dump(mode="json"), other.model_dump(mode="json"), ()):
        cards = value if isinstance(value, list) else [value]
        anybodys = tuple(_SEAT if name == seat else name for name in path)
        if seat in path and type(value) is int:
            yield Holding(anybodys)
        elif seat in path and cards and all(card in deck for card in cards):
            yield Holding(anybodys, tuple(deck))


def _differences(one: Any, other: Any, path: tuple[str, ...]) -> Iterator[tuple[tuple[str, ...], Any]]:
    if isinstance(one, dict) and isinstance(other, dict):
        for name in one:
            yield from _differences(one[name], other.get(name), (*path, name))
    elif one != other:
        yield path, one


def _follow(found: Any, path: Sequence[str], seat: str) -> Any:
    for name in (seat if name == _SEAT else name for name in path):
        found = found.get(name) if isinstance(found, dict) else getattr(found, name, None)
    return found


def _listed(saved: Any) -> Iterator[str]:
    """Every word in every list, such as the cards in hands and on the discard pile."""
    if isinstance(saved, dict | list):
        for item in saved.values() if isinstance(saved, dict) else saved:
            yield from [item] if isinstance(item, str) and isinstance(saved, list) else _listed(item)
