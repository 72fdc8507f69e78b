"""What a player spends in a turn, and whether the rules allow it."""

from pydantic import Field

from referee.engine.errors import RuleError
from referee.engine.scene import border_id
from referee.engine.words import counted
from referee.engine.world import Model
from referee.games.ayla.rules.stands import Stands, described, less
from referee.games.ayla.settings import AylaSettings
from referee.games.ayla.world import AylaWorld, capital


class Budget(Model):
    recruits: dict[str, Stands] = Field(default_factory=dict)
    disband: dict[str, Stands] = Field(default_factory=dict)
    roads: list[str] = Field(default_factory=list)
    """Border ids."""
    bands: int = Field(default=0, ge=0, le=99)
    gift: int = Field(default=0, ge=0, le=99_999)

    def cost(self, settings: AylaSettings) -> int:
        troops = sum(map(settings.roster.worth, self.recruits.values()))
        return troops + len(self.roads) * settings.road_price + self.bands * settings.band_price + self.gift


def recruiting_grounds(world: AylaWorld, seat: str) -> list[str]:
    """Home provinces that are held, and the capitals of conquered kingdoms. The home capital is first."""
    board = world.board
    home = [place for place in board.members[world.realms[seat].home] if world.holder(place) == seat]
    home.sort(key=lambda place: not board.at[place].capital)
    return home + [capital(board, kingdom) for kingdom in world.conquests(seat)]


def road_sites(world: AylaWorld, seat: str) -> list[str]:
    held = world.held(seat)
    ours = set(held)
    borders = [border_id(a, b) for a in held for b in world.board.touching[a] if a < b and b in ours]
    return [border for border in borders if border not in world.roads]


def check_budget(world: AylaWorld, seat: str, budget: Budget, points: int | None) -> None:
    """`points` are a starting allowance, which buys only troops. Without them, gold is spent."""
    settings = world.settings
    if points is not None and (budget.roads or budget.bands or budget.gift or budget.disband):
        raise RuleError("21", "Starting points buy only troops.")
    for place, stands in budget.disband.items():
        if world.holder(place) != seat:
            raise RuleError("Y13", "You can disband only your own stands.")
        if absent := less(stands, world.stands_at(place)):
            raise RuleError("Y13", f"That is {described(absent)} more than you have {world.at(place)}.")
    if budget.recruits:
        _check_recruits(world, seat, budget)
    if budget.roads:
        if len(set(budget.roads)) < len(budget.roads) or any(road in world.roads for road in budget.roads):
            raise RuleError("Y8", "A border has room for only one road.")
        if not set(budget.roads) <= set(road_sites(world, seat)):
            raise RuleError("Y8", "A road joins two neighbouring provinces, and you must hold both.")
    if budget.bands > settings.most_bands:
        raise RuleError("Y34", f"You may raise {counted(settings.most_bands, 'band')} a turn.")
    cost = budget.cost(settings)
    if points is not None and cost > points:
        raise RuleError("21", f"That comes to {cost} points, and you have {points}.")
    if points is None and cost > world.realms[seat].gold:
        raise RuleError("30", f"That comes to {cost} gold, which is more than the treasury holds.")


def _check_recruits(world: AylaWorld, seat: str, budget: Budget) -> None:
    grounds = recruiting_grounds(world, seat)
    if not grounds and len(budget.recruits) > 1:
        raise RuleError(
            "Y13", "With no home province or conquered capital, you recruit in just one province."
        )
    for place, stands in budget.recruits.items():
        if place not in (grounds or world.held(seat)):
            raise RuleError(
                "Y13", "Recruit in a home province that you hold, or a conquered kingdom's capital."
            )
        if unknown := [kind for kind in stands if kind not in world.roster.troops]:
            raise RuleError("30", f"This game has no {unknown[0]}.")
        if len(stands) > world.room(place) + len(budget.disband.get(place, [])):
            fit = counted(world.settings.stacking, "stand")
            raise RuleError("17", f"{world.called(place)} holds at most {fit}.")
