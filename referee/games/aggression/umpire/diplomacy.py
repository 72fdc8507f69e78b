"""Deals between the two players (G16). There are no treaties, since an attack is compulsory."""

from referee.engine.narration import Say
from referee.games.aggression.world import AggressionWorld
from referee.kit.diplomacy import Diplomacy


class AggressionDiplomacy(Diplomacy[AggressionWorld]):
    rule = "G16"
    deals_switch = "deals"
    with_a_place = "The troops in it change sides."

    def places(self, world: AggressionWorld, seat: str) -> list[str]:
        return world.regions(seat) if world.phase in ("deployment", "attack") else []

    def cede(self, world: AggressionWorld, place: str, taker: str, say: Say) -> None:
        world.holdings[place].owner = taker
        if world.blows:
            # As after a correction, the post-mortem starts from here.
            world.blows, world.corrected = [], True
