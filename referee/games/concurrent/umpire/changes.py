"""The changes that a correction can make."""

from typing import Literal

from pydantic import Field

from referee.engine.world import Model, Units
from referee.games.concurrent.world import ConcurrentWorld, Some, Surge


class SetCountry(Model):
    what: Literal["country"] = "country"
    place: str
    owner: str | None
    """None takes the country out of play."""
    units: Some


class SetColumn(Model):
    what: Literal["column"] = "column"
    owner: str
    origin: str
    target: str
    units: Units


class SetSurge(Model):
    what: Literal["surge"] = "surge"
    seat: str
    surge: Surge | None


class SetTrack(Model):
    what: Literal["track"] = "track"
    sets_traded: int = Field(ge=0, le=999)


Change = SetCountry | SetColumn | SetSurge | SetTrack


def surge_words(world: ConcurrentWorld, surge: Surge | None) -> str:
    if surge is None:
        return "none"
    most = f"up to {surge.units}" if surge.units else "all but 1"
    return f"{world.called(surge.origin)} to {world.called(surge.target)} with {most}"
