"""Correcting a territory's owner: what can't pass to the new one comes back with the old."""

from referee.engine.blocks import Block, Text
from referee.engine.words import listed
from referee.games.risk.world import Land, RiskWorld


def give(world: RiskWorld, place: str, owner: str) -> None:
    """What the territory held is set aside until the turn ends, under whoever loses it."""
    old = world.lands[place]
    if owner == old.owner:
        return
    new = _under(world, place, owner) if owner else Land(cities=old.cities, hq=old.hq)
    if old.owner:
        world.set_aside.setdefault(place, {})[old.owner] = old
    elif old.hq not in ("", new.hq):
        world.set_aside.setdefault(place, {}).setdefault(old.hq, old)
    world.lands[place] = new.model_copy(deep=True)


def _under(world: RiskWorld, place: str, owner: str) -> Land:
    land = world.lands[place].model_copy(update={"owner": owner})
    was = world.set_aside.get(place, {}).get(owner, Land())
    if not land.figures and was.figures:
        land.infantry, land.pieces = was.infantry, was.pieces
    land.pieces = [piece for piece in land.pieces if piece.kind != "general"]
    land.pieces += [] if world.has_general(owner) else was.all_of("general")
    land.hq = owner if land.hq == owner or (was.hq and not world.hq_of(owner)) else ""
    land.raiders = land.raiders or was.raiders
    if land.raiders and (land.raiders.owner == owner or not world.alive(land.raiders.owner)):
        land.raiders = None
    if not land.figures:
        land.infantry = 1
    return land


def warnings_of(world: RiskWorld, place: str) -> list[Block]:
    """What a change of owner would cost, or has cost."""
    land, name = world.lands[place], world.name
    if land.owner in world.seats and world.now.phase != "set-up" and world.held_by(land.owner) == [place]:
        last = f"This is {name(land.owner)}'s last territory. Without it they are out."
        return [Text(last, "warning", "V10")]
    notes = []
    for owner, was in world.set_aside.get(place, {}).items():
        gone = ["HQ"] if was.hq and not world.hq_of(owner) else []
        gone += ["general"] if was.all_of("general") and not world.has_general(owner) else []
        if gone and owner != land.owner and owner in world.seats:
            who = name(owner)
            notes.append(f"{who} has no {listed(gone, 'or')} now. Tap {who} to put that right.")
    at_risk = ["HQ"] if land.hq else []
    at_risk += ["general"] if land.all_of("general") else []
    if at_risk:
        whose = name(land.hq or land.owner)
        notes.append(f"Changing the owner takes {whose}'s {listed(at_risk)} off the board.")
    if land.raiders:
        notes.append(f"Giving it to {name(land.raiders.owner)}, or emptying it, takes the raiders off.")
    return [Text(note, "warning") for note in notes]
