"""The deal, and the order of a turn."""

from referee.engine.asks import Draw
from referee.engine.events import Noted, TurnBegan
from referee.engine.narration import Say
from referee.engine.words import counted
from referee.engine.world import GM
from referee.games.ayla.rules.fortune import RollEvent
from referee.games.ayla.rules.income import Income, Promotion, home_terms
from referee.games.ayla.rules.movement import ToMove
from referee.games.ayla.rules.outlaws import Outlaws, disperse_if_stranded
from referee.games.ayla.rules.spending import Spend
from referee.games.ayla.rules.standings import drop_if_landless, end_game
from referee.games.ayla.rules.stands import Kind, described
from referee.games.ayla.rules.unrest import Desertion, Gifts
from referee.games.ayla.world import AylaWorld, Province, Realm, Steps, kingdoms
from referee.kit.game import Setup
from referee.kit.steps import Automatic, DrawCards


def new_world(setup: Setup) -> AylaWorld:
    """Every province is neutral until the deal."""
    assert setup.board is not None
    world = AylaWorld(
        players=setup.players,
        board=setup.board,
        settings=setup.settings,
        provinces={},
        realms={player.seat: Realm(gold=setup.settings.starting_gold) for player in setup.players},
        unrest=setup.settings.unrest_starts,
    )
    for place in setup.board.at:
        world.provinces[place] = Province(stands=garrison(world, place), sponsors=[])
    return world


def garrison(world: AylaWorld, place: str) -> list[Kind]:
    settings = world.settings
    return settings.force(
        settings.capital_garrison if world.board.at[place].capital else settings.province_garrison
    )


def give_home(world: AylaWorld, seat: str, kingdom: str, say: Say) -> None:
    name, places = world.kingdom_name(kingdom), world.board.members[kingdom]
    realm = world.realms[seat]
    realm.home = kingdom
    realm.ito = name.casefold() == "ito"
    for place in places:
        world.provinces[place] = Province(owner=seat)
    text = f"{world.name(seat)} is dealt {name}, a kingdom of {counted(len(places), 'province')}."
    if realm.ito:
        text += " Its warriors hit harder than any others."
    rule = "9" if realm.ito else "7"
    say(text, depth="headline", rule=rule, event=Noted(kind="deal"), seats=[seat], places=places)
    for title, amount, rule in home_terms(world, seat):
        say(f"{title} for {name}: {amount}.", rule=rule, seats=[seat])


class Deal(DrawCards[AylaWorld], saved_as="ayla.Deal"):
    """7 and 21: a kingdom card for each player, and then their starting troops."""

    seats: list[str]

    def ask(self, world: AylaWorld) -> Draw:
        return Draw(GM, "home kingdoms, in seat order", kingdoms(world.board), len(self.seats), "deal")

    def carry_out(self, world: AylaWorld, cards: list[str], say: Say) -> Steps:
        settings = world.settings
        for seat, kingdom in zip(self.seats, cards, strict=True):
            give_home(world, seat, kingdom, say)
        capitals = described(settings.force(settings.capital_garrison))
        others = described(settings.force(settings.province_garrison))
        text = f"Each neutral capital has {capitals}, and each other neutral province {others}."
        say(text, depth="detail", rule="Y15")
        return [Spend(seats=self.seats, points=settings.starting_points), NewTurn()]


def turn_order(world: AylaWorld) -> list[str]:
    seats = list(world.realms)
    start = seats.index(world.first) if world.first in seats else 0
    return [seat for seat in seats[start:] + seats[:start] if world.plays(seat)]


def whole_turn() -> Steps:
    return [RollEvent(), Income(), Promotion(), Logistics()]


class NewTurn(Automatic[AylaWorld], saved_as="ayla.NewTurn"):
    """Y40: the lead passes on, and the turn opens with income and promotion."""

    def waits(self, world: AylaWorld) -> bool:
        return bool(world.parked or world.battles)

    def run(self, world: AylaWorld, say: Say) -> Steps:
        for seat in world.in_play():
            if world.winners is None:
                drop_if_landless(world, seat, say)
        if world.winners is None and world.turn >= world.settings.turn_limit:
            end_game(world, say, f"Turn {world.turn} was the last.", "Y28")
        if world.winners is not None:
            return []
        order = turn_order(world)
        world.first = order[1 % len(order)] if order[0] == world.first else order[0]
        world.turn += 1
        world.phase = "Income"
        world.event = None
        world.mover, world.moved = "", {}
        for realm in world.realms.values():
            realm.gift = realm.bands = 0
        say(f"Turn {world.turn}. {world.name(world.first)} will move first.", event=TurnBegan(), rule="Y40")
        for seat in order:
            disperse_if_stranded(world, seat, say)
        return whole_turn()


class Logistics(Automatic[AylaWorld], saved_as="ayla.Logistics"):
    """Y40: the rest of the turn."""

    def run(self, world: AylaWorld, say: Say) -> Steps:
        world.phase = "Spending"
        moves = [ToMove(seat=seat) for seat in turn_order(world)]
        return [Spend(seats=world.in_play()), Outlaws(), Gifts(), Desertion(), *moves, NewTurn()]
