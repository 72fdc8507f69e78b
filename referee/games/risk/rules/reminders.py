"""The slow things that a player would otherwise forget, each worked out from the state that it describes."""

from collections.abc import Iterator
from typing import Literal, NamedTuple

from referee.engine.errors import refusal_of
from referee.engine.words import counted, listed
from referee.games.risk.rules.aspects.raids import able_to_raid, check_open_to_raiders
from referee.games.risk.rules.aspects.ships import must_give_battle, quarry_of
from referee.games.risk.rules.casualties import take_hits
from referee.games.risk.rules.combat import Fallen, Ranks
from referee.games.risk.rules.pieces import Piece
from referee.games.risk.rules.routes import bridged, range_left, withdrawals
from referee.games.risk.world import Land, Raiders, RiskWorld


class Reminder(NamedTuple):
    text: str
    tone: Literal["plain", "good", "warning"] = "plain"
    rule: str = ""


def reminders(world: RiskWorld, seat: str) -> list[Reminder]:
    """Addressed to that player, and made only of what everybody can see."""
    notes = list(_border_guns(world, seat))
    for place, land in world.lands.items():
        if land.raiders and land.raiders.owner == seat:
            notes.append(_raiders(world, place, land.raiders))
        if land.owner == seat:
            notes += _garrison(world, place, land)
    return [*notes, *_ship(world, seat), *_staff(world, seat)]


def _until(world: RiskWorld, seat: str, ends: int) -> str:
    """In words, the end of so many of a player's turns."""
    return "until this turn ends" if world.now.seat == seat and ends == 1 else "until your next turn ends"


def _border_guns(world: RiskWorld, seat: str) -> Iterator[Reminder]:
    now = world.now
    still_to_come = now.seat == seat and now.phase != "fortification" and not now.hauled
    soon = "this turn" if still_to_come else "next turn"
    for target, border in dict.fromkeys((gun.target, gun.border) for gun in world.guns if gun.owner == seat):
        called, holder = world.called(target), world.lands[target].owner
        if world.locked(target) or world.locked(border):
            text = f"Your gun can't reach {called} until the battle on the table is over."
            yield Reminder(text, rule="V96")
        elif holder in ("", seat):
            yield Reminder(f"Your gun reaches {called} {soon}.", rule="38")
        else:
            text = f"Your gun reaches {called} {soon}, and is lost unless you hold it."
            yield Reminder(text, "warning", rule="48")


def _raiders(world: RiskWorld, place: str, raiders: Raiders) -> Reminder:
    seat = raiders.owner
    now = world.now.seat == seat and raiders.established
    ways = ["stay"] + (["fight"] if not now or world.now.phase != "fortification" else [])
    movers = able_to_raid(world, raiders) if now else raiders.pieces
    if any(withdrawals(world, seat, piece, place, 1) for piece in movers):
        ways.append("withdraw")
    deeper = (
        bridged(world, seat, place, near) and not refusal_of(check_open_to_raiders, world, seat, place, near)
        for near in world.board.neighbours[place]
    )
    if movers and "fight" in ways and not raiders.attacked and any(deeper):
        ways.append("go deeper")
    when = "" if now else ", from your next turn"
    choice = f"may {listed(ways, 'or')}{when}" if ways[1:] else "stay there this turn"
    return Reminder(f"Your raiders in {world.called(place)} {choice}.", rule="24 26")


def _garrison(world: RiskWorld, place: str, land: Land) -> Iterator[Reminder]:
    called = world.called(place)
    if land.raiders:
        hq = ", and no report gets through" if land.hq else ""
        yield Reminder(f"{called} is raided: it pays you nothing{hq}.", "warning", rule="14")
    if world.cold(place) and (frost := _frost(world, land, called)):
        yield Reminder(frost, "warning", rule="42")
    idle = (_idle_gun(world, land.owner, gun, called) for gun in land.pieces if gun.state != "ready")
    yield from dict.fromkeys(idle)
    if land.reports:
        yield Reminder(f"{counted(land.reports, 'report')} in {called} must still reach HQ.", rule="66")


def _idle_gun(world: RiskWorld, seat: str, gun: Piece, called: str) -> Reminder:
    if gun.state == "down":
        when = " next turn" if world.now.seat == seat and not range_left(world, gun) else ""
        return Reminder(f"Your gun laid down in {called} can go on to a border{when}.", rule="46")
    if gun.state == "captured":
        return Reminder(f"The gun captured in {called} is ready as your next turn starts.", rule="V45")
    until = _until(world, seat, 1 if gun.state == "unlimbering" else 2)
    return Reminder(f"Your gun in {called} is out of action {until}.", rule="V89")


def _frost(world: RiskWorld, land: Land, called: str) -> str:
    """What the next attrition would cost a garrison, if that is more than a plain loss."""
    copy = land.model_copy(deep=True)
    fallen: Fallen = {}
    take_hits(world, Ranks(copy), world.settings.attrition, fallen)
    if "general" in fallen:
        return f"Your general in {called} will freeze."
    if "report" in fallen:
        return f"Your courier in {called} will freeze."
    if not copy.strength:
        return f"The cold will empty {called}."
    return f"The cold will break your cannon in {called}." if "cannon" in fallen else ""


def _ship(world: RiskWorld, seat: str) -> Iterator[Reminder]:
    ship = world.ships.get(seat)
    if ship and ship.safe:
        yield Reminder(f"Your ship is safe {_until(world, seat, ship.safe)}.", "warning", rule="V83")
    elif world.now.seat == seat:
        if must_give_battle(world):
            yield Reminder("Your warship must attack or leave its ocean.", "warning", rule="V86")
    elif quarry_of(world, ship):
        yield Reminder("Next turn, your warship must attack or leave its ocean.", "warning", rule="V86")


def _staff(world: RiskWorld, seat: str) -> Iterator[Reminder]:
    settings, now = world.settings, world.now
    if settings.generals and not world.has_general(seat):
        yield Reminder(f"You have no general. A new one costs {settings.general_price}.", rule="61")
    if settings.headquarters and not world.hq_of(seat):
        yield Reminder("You earn no reports until you rebuild your HQ.", "warning", rule="72 73")
    if settings.intelligence and (reports := world.confirmed.get(seat, 0)) >= settings.reports_per_trade:
        spending = now.seat == seat and now.phase == "reinforcement"
        when = "" if spending and reports - now.just_confirmed >= settings.reports_per_trade else " next turn"
        yield Reminder(f"You have enough reports for a trade{when}.", "good", rule="74")
