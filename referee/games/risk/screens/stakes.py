"""What an event means for one player, for their news. It is said only while it is still true."""

from referee.engine.events import BattleEnded, Captured, Event, Lost
from referee.engine.words import listed
from referee.games.risk.rules.reinforcement import continents_of
from referee.games.risk.world import RiskWorld


def stakes(world: RiskWorld, seat: str, event: Event) -> str:
    if world.winners is not None or not world.alive(seat):
        return ""
    match event:
        case Captured(place=place) if place in world.lands:
            mine = world.lands[place].owner == seat
            if event.loser == seat and not mine:
                return _loss(world, seat, event)
            if event.winner == seat and mine:
                return _gain(world, seat, place)
            return _threat(world, seat, event)
        case Lost(owner=owner, place=place) if owner == seat:
            return _weakened(world, seat, place)
        case BattleEnded(place=place) if event.losses.get(seat):
            return _weakened(world, seat, place)
    return ""


def _loss(world: RiskWorld, seat: str, event: Captured) -> str:
    land, held = world.lands[event.place], world.held_by(seat)
    if event.capital and not world.hq_of(seat):
        general = "your general and " if world.settings.generals else ""
        return (
            f"Your HQ is gone, and you earn no reports until you rebuild it, which takes {general}"
            f"a strength of {world.settings.hq_garrison} in one territory."
        )
    if land.hq == seat:
        return "Your HQ lies idle there, and an enemy who walks in takes your hand."
    if len(held) == 1:
        return f"{world.called(held[0])} is your last territory."
    forgone = [
        f"{continent.bonus} for {continent.name}"
        for continent in world.board.continents
        if continent.bonus > 0 and set(world.board.members[continent.id]) - set(held) == {event.place}
    ]
    if income := land.cities * world.settings.city_income:
        forgone.append(f"{income} for its {'city' if land.cities == 1 else 'cities'}")
    return f"Without it you go short of {listed(forgone)} each turn." if forgone else ""


def _bonuses(world: RiskWorld, owner: str, place: str) -> list[tuple[str, int]]:
    """The continents that pay an owner, and that this place is part of."""
    paying = continents_of(world, owner)
    return [
        (each.name, each.bonus) for each in paying if each.bonus > 0 and place in world.board.members[each.id]
    ]


def _gain(world: RiskWorld, seat: str, place: str) -> str:
    land = world.lands[place]
    gains = [f"{bonus} for all of {name}" for name, bonus in _bonuses(world, seat, place)]
    if (income := land.cities * world.settings.city_income) and not land.raiders:
        gains.append(f"{income} for its {'city' if land.cities == 1 else 'cities'}")
    return f"It brings you {listed(gains)} each turn." if gains else ""


def _threat(world: RiskWorld, seat: str, event: Captured) -> str:
    rival = world.lands[event.place].owner
    if rival != event.winner or rival not in world.seats:
        return ""
    if (hq := world.hq_of(seat)) and hq in world.board.neighbours[event.place]:
        return f"{world.name(rival)} now borders your HQ in {world.called(hq)}."
    if bonuses := _bonuses(world, rival, event.place):
        name, bonus = bonuses[0]
        return f"{world.name(rival)} holds all of {name}, which pays {bonus} each turn."
    return ""


def _weakened(world: RiskWorld, seat: str, place: str) -> str:
    if any(ocean.id == place for ocean in world.board.oceans):
        return "" if seat in world.ships else "You have no ship at sea, and a new one costs nothing."
    land = world.lands.get(place)
    if land is None or land.owner != seat:
        return ""
    if world.cold(place) and land.strength <= world.settings.attrition:
        return f"The cold will empty {world.called(place)} unless you reinforce it."
    if land.hq == seat:
        return f"Your HQ there is held by a strength of {land.strength}."
    return "It is down to a strength of 1." if land.strength == 1 else ""
