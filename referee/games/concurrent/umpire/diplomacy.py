"""Deals and treaties between players (C28)."""

from referee.engine.narration import Say
from referee.games.concurrent.rules.sheet import Sheet, trimmed
from referee.games.concurrent.world import ConcurrentWorld
from referee.kit.diplomacy import Diplomacy


class ConcurrentDiplomacy(Diplomacy[ConcurrentWorld]):
    rule = "C28"
    deals_switch = "deals"
    treaties = True
    with_a_place = "The units in it change sides."

    def attacked(self, world: ConcurrentWorld, seat: str, answer: object) -> list[str]:
        if not isinstance(answer, Sheet):
            return []
        sheet = trimmed(world, seat, answer)[0] if answer.paper else answer
        targets = [attack.target for attack in sheet.attacks] + ([sheet.surge.target] if sheet.surge else [])
        return [world.owner[target] for target in targets if target in world.owner]

    def places(self, world: ConcurrentWorld, seat: str) -> list[str]:
        held = world.held(seat)
        return held if world.phase == "Orders" and len(held) > 1 else []

    def cede(self, world: ConcurrentWorld, place: str, taker: str, say: Say) -> None:
        world.owner[place] = taker
