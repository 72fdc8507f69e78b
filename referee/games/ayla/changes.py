"""The changes that a correction can make, and whether each names things that are in the game."""

from typing import Literal

from pydantic import Field

from referee.engine.world import NEUTRAL, OUTLAWS, Model
from referee.games.ayla.settings import KING, WORST_UNREST
from referee.games.ayla.world import AylaWorld, Hung, Stands, kingdoms

MOST_GOLD_MOVED = 9_999


class SetStands(Model):
    set: Literal["stands", "attackers"]
    place: str
    stands: Stands


class SetHolder(Model):
    set: Literal["holder"] = "holder"
    place: str
    holder: str


class SetHung(Model):
    set: Literal["hung"] = "hung"
    force: Hung


class SetFlag(Model):
    set: Literal["road", "moved"]
    place: str
    on: bool


class SetRealm(Model):
    set: Literal["rank", "victories", "ito", "gold"]
    seat: str
    value: int = Field(ge=-MOST_GOLD_MOVED, le=MOST_GOLD_MOVED)
    """For gold, the amount to add, since the GM may not know the total."""


class SetHome(Model):
    set: Literal["home"] = "home"
    seat: str
    kingdom: str


class SetFirst(Model):
    set: Literal["first"] = "first"
    seat: str


class SetUnrest(Model):
    set: Literal["unrest"] = "unrest"
    level: int = Field(ge=1, le=WORST_UNREST)


Change = SetStands | SetHolder | SetHung | SetFlag | SetRealm | SetHome | SetFirst | SetUnrest


def is_border(world: AylaWorld, place: str) -> bool:
    a, _, b = place.partition("|")
    return a < b and b in world.board.touching.get(a, ())


def dealt_seats(world: AylaWorld) -> list[str]:
    return [seat for seat, realm in world.realms.items() if realm.home]


def is_sound(world: AylaWorld, change: Change) -> bool:
    match change:
        case SetStands(set="attackers"):
            return change.place in world.battles
        case SetStands() | SetFlag(set="moved"):
            return world.force_at(change.place) is not None
        case SetHolder():
            return change.place in world.provinces and change.holder in (
                *dealt_seats(world),
                NEUTRAL,
                OUTLAWS,
            )
        case SetHung(force=force):
            return force.target in world.board.touching.get(force.origin, ()) and world.plays(force.owner)
        case SetFlag():
            return is_border(world, change.place)
        case SetRealm():
            most = {"rank": KING, "ito": 1}.get(change.set, 999)
            return change.seat in dealt_seats(world) and (change.set == "gold" or 0 <= change.value <= most)
        case SetHome():
            return change.seat in dealt_seats(world) and change.kingdom in kingdoms(world.board)
        case SetFirst():
            return world.plays(change.seat)
    return True
