"""Building cities (51 to 53). They pay in `income_of`, and change hands in `take_over`."""

from typing import Literal

from referee.engine.errors import RuleError
from referee.engine.narration import Say
from referee.games.risk.rules.actions import LocalAction, switched_on
from referee.games.risk.rules.reinforcement import check_price, pay, uncontested_land
from referee.games.risk.world import RiskWorld


def cities_left(world: RiskWorld, seat: str) -> int:
    shared = world.settings.city_limit_for == "everybody"
    built = sum(world.built.values()) if shared else world.built.get(seat, 0)
    return max(0, world.settings.most_cities - built)


class BuildCity(LocalAction):
    do: Literal["city"] = "city"

    def check(self, world: RiskWorld) -> None:
        switched_on(world.settings.cities, "51", "cities")
        uncontested_land(world, self.place)
        if not cities_left(world, world.now.seat):
            raise RuleError("52", f"The limit of {world.settings.most_cities} cities has been reached.")
        check_price(world, world.settings.city_price, "51")

    def carry_out(self, world: RiskWorld, say: Say) -> None:
        pay(world, world.settings.city_price)
        world.lands[self.place].cities += 1
        world.built[world.now.seat] = world.built.get(world.now.seat, 0) + 1
        self.announce(world, "builds a city", "51", say)
