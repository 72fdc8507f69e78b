"""What a player should hear before a move, though no rule forbids it."""

from referee.engine.blocks import Block, Text
from referee.games.risk.rules.pieces import Party
from referee.games.risk.rules.sides import ranks_of, terms_of
from referee.games.risk.world import ATTACKER, DEFENDER, Battle, RiskWorld


def cold_warnings(world: RiskWorld, garrisons: dict[str, int]) -> list[Block]:
    """For each place that would be left with this strength (V48)."""
    return [
        Text(f"The cold will empty {world.called(place)} if only {strength} is there.", "warning", rule="V48")
        for place, strength in garrisons.items()
        if world.cold(place) and 0 < strength <= world.settings.attrition
    ]


def advance_warnings(world: RiskWorld, battle: Battle) -> list[Block]:
    """Said before an attack, when its advance would leave nothing to choose and so has no form."""
    ranks, origin = ranks_of(world, battle, ATTACKER), battle.posts[ATTACKER].place
    if not ranks or battle.kind == "inside" or battle.posts[DEFENDER].role == "raiders":
        return []
    guns_move = world.settings.cannon_advance and battle.kind == "land"
    sizes = [piece.strength for piece in ranks.pieces if guns_move or piece.kind != "cannon"]
    if not (going := ranks.infantry + sum(sizes)):
        text = f"Cannon never advance, so they can't take {world.called(battle.place)} by themselves."
        return [Text(text, "warning", rule="V42")]
    least = terms_of(world, battle).base_dice[ATTACKER] if world.lands[battle.place].owner else 1
    if going - (1 if ranks.infantry else min(sizes)) >= least:
        return []
    return cold_warnings(world, {battle.place: going, origin: ranks.force.strength - going})


def desertion_warnings(world: RiskWorld, place: str, party: Party) -> list[Block]:
    """A general may raid and leave his land empty (V59), even the last that his owner has (V10)."""
    land, seat = world.lands[place], world.now.seat
    going = land.part(party)
    if land.owner != seat or going.figures < land.figures or not going.all_of("general"):
        return []
    called = world.called(place)
    if world.held_by(seat) == [place]:
        text = f"{called} is your last territory. If you leave it empty, you are out of the game."
        return [Text(text, "warning", rule="V10 V59")]
    return [Text(f"{called} will be left empty, and no longer yours.", "warning", rule="V59")]
