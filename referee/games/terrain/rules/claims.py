"""What a game has taken from the club's pool: cards held for battles, and fields fought over."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import Any

from referee.engine.world import Model, World
from referee.games.terrain.rules.cards import Turn

_KEY = "terrain"


class Fought(Model):
    """One battle on a retired card."""

    card: str
    turn: Turn
    name: str
    winner: str = ""
    """The winner's name, or nothing after a draw."""
    north: str
    south: str
    place: str = ""
    """The board's name and the place's id, where a campaign battle was fought."""
    place_name: str = ""

    @property
    def story(self) -> str:
        return f"{self.south} against {self.north}: {f'won by {self.winner}' if self.winner else 'drawn'}."


class Claims(Model):
    held: dict[str, list[str]] = {}
    """The cards out for each selection or unfought battle. Which they are is a secret."""
    fought: list[Fought] = []
    selections: int = 0


def claims_in(claims: Mapping[str, Any]) -> Claims:
    return Claims.model_validate(claims.get(_KEY, {}))


@contextmanager
def claiming(world: World) -> Iterator[Claims]:
    claims = claims_in(world.claims)
    yield claims
    world.claims[_KEY] = claims.model_dump(mode="json")
