"""The slow things that a player would otherwise forget."""

from referee.engine.blocks import Text
from referee.engine.words import counted
from referee.games.risk.combat import Fallen, Ranks, next_victim, strike
from referee.games.risk.sailing import quarry_of
from referee.games.risk.world import Land, RiskWorld


def _frost(world: RiskWorld, land: Land, called: str) -> str:
    """What the next attrition would cost a garrison, if that is more than a plain loss."""
    copy = land.model_copy(deep=True)
    fallen: Fallen = {}
    for _ in range(min(world.settings.attrition, copy.strength)):
        strike(copy, next_victim(Ranks(copy)), fallen)
    if "general" in fallen:
        return f"Your general in {called} will freeze."
    if "report" in fallen:
        return f"Your courier in {called} will freeze."
    if not copy.strength:
        return f"The cold will empty {called}."
    return f"The cold will break your cannon in {called}." if "cannon" in fallen else ""


def reminders(world: RiskWorld, seat: str) -> list[Text]:
    """Addressed to that player, and made only of what everybody can see."""
    settings, notes = world.settings, []
    soon = "this turn" if world.now.seat == seat and world.now.phase != "fortification" else "next turn"
    for target in dict.fromkeys(gun.target for gun in world.guns if gun.owner == seat):
        notes.append(Text(f"Your gun reaches {world.called(target)} {soon}.", rule="38"))
    for place, land in world.lands.items():
        called = world.called(place)
        if land.raiders and land.raiders.owner == seat:
            choice = "stay, fight or withdraw" + ("" if land.raiders.attacked else ", or go deeper")
            choice += "" if land.raiders.established else ", from your next turn"
            notes.append(Text(f"Your raiders in {called} may {choice}.", rule="24 26"))
        if land.owner != seat:
            continue
        if land.raiders:
            hq = ", and no report gets through" if land.hq else ""
            notes.append(Text(f"{called} is raided: it pays you nothing{hq}.", "warning", rule="14"))
        if world.cold(place) and (frost := _frost(world, land, called)):
            notes.append(Text(frost, "warning", rule="42"))
        if any(piece.state == "down" for piece in land.pieces):
            notes.append(Text(f"Your gun laid down in {called} can go on to a border.", rule="46"))
        if any(piece.state in ("limbered", "unlimbering") for piece in land.pieces):
            notes.append(Text(f"Your gun in {called} is out of action until your turn ends.", rule="V89"))
        if land.reports:
            notes.append(
                Text(f"{counted(land.reports, 'report')} in {called} must still reach HQ.", rule="66")
            )
    if (ship := world.ships.get(seat)) and ship.safe:
        notes.append(Text("Your ship is safe only until your turn ends.", "warning", rule="V83"))
    elif quarry_of(world, ship):
        notes.append(Text("Your warship must attack or leave its ocean.", "warning", rule="V86"))
    if settings.generals and not world.has_general(seat):
        notes.append(Text(f"You have no general. A new one costs {settings.general_price}.", rule="61"))
    if settings.headquarters and not world.hq_of(seat):
        notes.append(Text("You earn no reports until you rebuild your HQ.", "warning", rule="72 73"))
    if settings.intelligence and world.confirmed.get(seat, 0) >= settings.reports_per_trade:
        notes.append(Text("You have enough reports for a trade.", "good", rule="74"))
    return notes
