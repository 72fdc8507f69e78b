"""What can be done at any time: standing orders, arriving late, leaving, and ending the game."""

from collections.abc import Sequence
from functools import partial

from referee.engine.errors import Refusal, RuleError
from referee.engine.events import Captured, Eliminated
from referee.engine.narration import Say
from referee.engine.step import Errand
from referee.engine.world import GM, NEUTRAL
from referee.games.ayla.rules.latecomers import DealLate, late_points, untouched
from referee.games.ayla.rules.standings import end_game, retire
from referee.games.ayla.umpire.corrections import Correct
from referee.games.ayla.umpire.leaving_the_dice import while_dice_are_awaited
from referee.games.ayla.world import MOST_PLAYERS, AylaWorld, Realm, Steps
from referee.kit.errands import EndGame, PlayerArrives, PlayerLeaves
from referee.kit.facts import Choice, Fact, Part, Ranking, attribute, ranking
from referee.kit.standing_orders import GiveStandingOrders


class GiveOrders(GiveStandingOrders[AylaWorld], saved_as="ayla.GiveOrders"):
    rule = "Y9 Y11"

    def facts(self, world: AylaWorld) -> list[Part]:
        orders, roster = world.realms[self.seat].orders, world.roster
        order = ranking(
            "hit_order", roster.hit_order(orders.hit_order), partial(setattr, orders, "hit_order")
        )
        return [
            Choice(
                "In defence", attribute(orders, "stands_fast"), {False: "Ask me", True: "Never retreat"}, 2
            ),
            Choice("Hits", attribute(orders, "places_hits"), {False: "In this order", True: "Ask me"}, 2),
            Ranking(order, roster.icon),
        ]

    def in_words(self, world: AylaWorld, changed: Fact) -> str:
        orders = world.realms[self.seat].orders
        defence = "never retreat in defence" if orders.stands_fast else "ask about retreats"
        order = ", then ".join(world.roster.hit_order(orders.hit_order))
        return f"{defence}; hits are placed {'one by one' if orders.places_hits else f'on {order}'}"


def _while_dealing(world: AylaWorld) -> Refusal | None:
    return None if world.all_dealt() else Refusal("A kingdom is being dealt. Finish that first.")


class Arrive(PlayerArrives[AylaWorld], saved_as="ayla.Arrive"):
    rule = "Y26"

    def hindrance(self, world: AylaWorld) -> Refusal | None:
        if len(world.in_play()) >= MOST_PLAYERS:
            return RuleError("Y1", f"AYLA is for at most {MOST_PLAYERS} players.")
        if not untouched(world):
            return RuleError("Y26", "No neutral kingdom is still untouched, so there is none to deal.")
        return super().hindrance(world) or _while_dealing(world)

    def terms(self, world: AylaWorld) -> str:
        return f"They get an untouched kingdom and {late_points(world)} points, and play from the next turn."

    def take_in(self, world: AylaWorld, seat: str, places: list[str], say: Say) -> Steps:
        rank = min((world.realms[other].rank for other in world.in_play()), default=0)
        world.realms[seat] = Realm(gold=world.settings.starting_gold, rank=rank)
        return [DealLate(seat=seat)]


class Leave(PlayerLeaves[AylaWorld], saved_as="ayla.Leave"):
    rule = "Y41"

    def hindrance(self, world: AylaWorld) -> Refusal | None:
        return _while_dealing(world)

    def terms(self, world: AylaWorld) -> str:
        return "Their provinces turn neutral, with the stands that are in them."

    def carry_out(self, world: AylaWorld, seat: str, say: Say) -> Steps:
        places = [place for place, province in world.provinces.items() if province.owner == seat]
        text = f"{world.name(seat)} leaves the campaign, and their land turns neutral."
        say(text, depth="headline", rule="Y41", event=Eliminated(seat=seat), seats=[seat], places=places)
        for place in places:
            world.provinces[place].owner = NEUTRAL
            left = Captured(place=place, winner=NEUTRAL, loser=seat, capital=world.is_capital_of(seat, place))
            text = f"{world.called(place)} turns neutral."
            say(text, depth="detail", rule="Y41", event=left, seats=[seat], places=[place])
        retire(world, seat, say)
        return []


class EndNow(EndGame[AylaWorld], saved_as="ayla.EndNow"):
    rule = "Y28 Y25"
    reveals = True

    def hindrance(self, world: AylaWorld) -> Refusal | None:
        return _while_dealing(world)

    def outlook(self, world: AylaWorld) -> str:
        return "The highest rank wins, then the most kingdoms, victories and gold."

    def end(self, world: AylaWorld, say: Say) -> None:
        end_game(world, say, f"The campaign is called in turn {world.turn}.", "Y28")


def errands(world: AylaWorld, seat: str) -> Sequence[Errand[AylaWorld]]:
    ways = while_dice_are_awaited(world, seat)
    if seat != GM:
        return [GiveOrders(seat=seat), *ways] if world.plays(seat) else []
    return [Correct(), Arrive(), Leave(), EndNow(), *ways]
