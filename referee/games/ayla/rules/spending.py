"""Spending: the starting points, and then each turn's gold. Everybody spends at once."""

from referee.engine.asks import Answers, Decision
from referee.engine.events import Lost, Noted, Paid, Placed
from referee.engine.narration import Say
from referee.engine.words import counted, listed
from referee.games.ayla.rules.budget import Budget, check_budget
from referee.games.ayla.rules.stands import described
from referee.games.ayla.world import AylaWorld, Steps
from referee.kit.steps import DecideEach


class Spend(DecideEach[AylaWorld, Budget], saved_as="ayla.Spend"):
    seats: list[str]
    points: int | None = None
    """A starting allowance, spent in place of gold."""

    def ask(self, world: AylaWorld) -> dict[str, Decision]:
        what = "spending" if self.points is None else "starting troops"
        sealed = world.settings.secrets
        return {seat: self.decision(seat, what, sealed=sealed) for seat in self.seats if world.plays(seat)}

    def if_absent(self, world: AylaWorld, key: str) -> Budget:
        return Budget()

    def check_answer(self, world: AylaWorld, key: str, answer: Budget) -> None:
        check_budget(world, key, answer, self.points)

    def carry_out(self, world: AylaWorld, answers: Answers[Budget], say: Say) -> Steps:
        for seat, budget in answers.items():
            realm = world.realms[seat]
            had = realm.gold
            realm.gold += (self.points or 0) - budget.cost(world.settings)
            realm.gift, realm.bands = budget.gift, budget.bands
            for place, stands in budget.disband.items():
                world.take(place, stands)
            for place, stands in budget.recruits.items():
                world.put(place, stands)
            world.roads += budget.roads
            if say.listening:
                _tell_of_purchases(world, seat, budget, say)
                self._tell_of_treasury(world, seat, budget, had, say)
        return []

    def _tell_of_treasury(self, world: AylaWorld, seat: str, budget: Budget, had: int, say: Say) -> None:
        name, to = world.name(seat), world.private(seat)
        if budget.gift:
            text = f"{name} gives {budget.gift} gold to keep the peace."
            paid = Paid(payer=seat, amount=budget.gift, purpose="gift")
            say(text, to=to, until_end=True, rule="27", event=paid, seats=[seat], size=budget.gift)
        if budget.bands:
            price = budget.bands * world.settings.band_price
            text = f"{name} pays {price} gold for {counted(budget.bands, 'band')} of outlaws."
            paid = Paid(payer=seat, amount=price, purpose="sponsor")
            say(text, to=to, until_end=True, rule="23", event=paid, seats=[seat], size=price)
        points = "" if self.points is None else f" + {self.points} points"
        text = f"{name} keeps {world.realms[seat].gold} gold."
        why = f"{had} gold{points} − {budget.cost(world.settings)} spent"
        say(text, depth="detail", to=to, until_end=True, rule="Y20", why=why, seats=[seat])


def _tell_of_purchases(world: AylaWorld, seat: str, budget: Budget, say: Say) -> None:
    name = world.name(seat)
    for place, stands in budget.disband.items():
        if stands:
            text = f"{name} disbands {described(stands)} {world.at(place)}."
            disbanded = Lost(owner=seat, place=place, count=len(stands), to=seat)
            say(text, rule="Y13", event=disbanded, tag="spending", seats=[seat], places=[place])
    for place, stands in budget.recruits.items():
        if stands:
            text = f"{name} raises {described(stands)} {world.at(place)}."
            raised = Placed(owner=seat, place=place, count=len(stands))
            say(text, rule="30", event=raised, tag="spending", seats=[seat], places=[place])
    if budget.roads:
        roads = listed(f"the {world.board.called(road)} road" for road in budget.roads)
        say(f"{name} builds {roads}.", rule="28", event=Noted(kind="road"), seats=[seat], places=budget.roads)
