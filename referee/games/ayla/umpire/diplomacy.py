"""Deals and treaties between players (Y47)."""

from referee.engine.narration import Say
from referee.games.ayla.rules.orders import Order
from referee.games.ayla.rules.reports import tell_if_kingdom_is_whole
from referee.games.ayla.world import AylaWorld
from referee.kit.diplomacy import Diplomacy


class AylaDiplomacy(Diplomacy[AylaWorld]):
    rule = "Y47"
    deals_switch = "deals"
    treaties = True
    with_a_place = "The stands in it change sides."

    def attacked(self, world: AylaWorld, seat: str, answer: object) -> list[str]:
        if isinstance(answer, Order) and answer.do in ("cross", "go on", "ambush"):
            return [world.holder(answer.target)]
        return []

    def places(self, world: AylaWorld, seat: str) -> list[str]:
        held, attacking = world.held(seat), [battle.origin for battle in world.battles.values()]
        free = [place for place in held if world.is_free(place) and place not in attacking]
        return [place for place in free if not world.is_capital_of(seat, place)] if len(held) > 1 else []

    def cede(self, world: AylaWorld, place: str, taker: str, say: Say) -> None:
        world.provinces[place].owner = taker
        world.moved.pop(place, None)
        if taker == world.mover and world.stands_at(place):
            world.moved[place] = list(world.stands_at(place))
        tell_if_kingdom_is_whole(world, taker, place, say)

    def gold(self, world: AylaWorld, seat: str) -> int:
        return world.realms[seat].gold

    def pay(self, world: AylaWorld, payer: str, payee: str, amount: int) -> None:
        world.realms[payer].gold -= amount
        world.realms[payee].gold += amount

    def gold_is_secret(self, world: AylaWorld) -> bool:
        return world.settings.secrets
