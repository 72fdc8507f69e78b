"""Setting up: who goes first, the land and the troops (V95)."""

from typing import Literal

from referee.engine.asks import Decision, Draw
from referee.engine.errors import RuleError
from referee.engine.events import Noted, Placed
from referee.engine.narration import Say
from referee.engine.words import counted, listed
from referee.engine.world import GM, MOST_UNITS, Model
from referee.games.risk.rules.actions import Some, Steps, room_for, switched_on
from referee.games.risk.rules.armies import describe, tell
from referee.games.risk.rules.aspects.generals import PostGenerals
from referee.games.risk.rules.reinforcement import Troop, put_on
from referee.games.risk.rules.turn import NewRound
from referee.games.risk.world import Land, RiskWorld, starting_with
from referee.kit.game import Setup
from referee.kit.steps import Decide, DrawCards

Start = Literal["quick", "deal", "claim"]
_USUAL_BOARD = 42


def start(setup: Setup) -> tuple[RiskWorld, Steps]:
    assert setup.board
    lands = {territory.id: Land() for territory in setup.board.territories}
    world = RiskWorld(players=setup.players, settings=setup.settings, board=setup.board, lands=lands)
    troops = world.settings.starting_troops[len(setup.players) - 2]
    # A larger board gets troops in proportion (V95).
    world.reserves = dict.fromkeys(world.seats, max(troops, troops * len(lands) // _USUAL_BOARD))
    world.order = world.seats
    return world, [ChooseStart()]


def _after(world: RiskWorld, seat: str, wanted: list[str]) -> str:
    """The next of these seats in turn order, coming round to the same one last."""
    return next(each for each in [*starting_with(world.order, seat)[1:], seat] if each in wanted)


def _playing(world: RiskWorld) -> list[str]:
    return [seat for seat in world.order if seat in world.reserves]


def _claim(world: RiskWorld, seat: str, place: str) -> bool:
    """One troop takes an empty territory. True if the HQ goes with it, as on a first claim (63)."""
    land = world.lands[place]
    land.owner, land.infantry = seat, 1
    world.reserves[seat] = max(0, world.reserves[seat] - 1)
    if seat in world.homes:
        return False
    continent = world.board.at[place].continent
    names = {each.id: each.name for each in world.board.continents}
    world.homes[seat] = names.get(continent, world.called(place))
    if world.settings.headquarters and not world.hq_of(seat):
        land.hq = seat
    return land.hq == seat


def _spread(world: RiskWorld, seat: str) -> list[str]:
    """All of a player's reserve as infantry, evenly, and out of the cold if they have other land."""
    held = world.held_by(seat)
    places = sorted([p for p in held if not world.cold(p)] or held, key=lambda p: world.lands[p].hq != seat)
    each, over = divmod(world.reserves[seat], len(places) or 1)
    for n, place in enumerate(places):
        land = world.lands[place]
        land.infantry += min(each + (n < over), MOST_UNITS - land.worth)
    world.reserves[seat] = 0
    return places


def _holdings(world: RiskWorld, places: list[str]) -> str:
    """What stands in each of these territories."""
    return "; ".join(f"{world.called(place)}: {describe(world.lands[place])}" for place in places) + "."


class ChooseStart(Decide[RiskWorld, Start], saved_as="risk.ChooseStart"):
    key = "start"

    def ask(self, world: RiskWorld) -> Decision:
        return self.decision(GM, "set-up")

    def if_absent(self, world: RiskWorld) -> Start:
        return "quick"

    def carry_out(self, world: RiskWorld, answer: Start, say: Say) -> Steps:
        return [FirstPlayer(how=answer)]


class FirstPlayer(DrawCards[RiskWorld], saved_as="risk.FirstPlayer"):
    key = "lot"
    how: Start

    def ask(self, world: RiskWorld) -> Draw:
        return Draw(GM, "first player", {seat: world.name(seat) for seat in world.seats}, 1, "first")

    def carry_out(self, world: RiskWorld, cards: list[str], say: Say) -> Steps:
        (first,) = cards
        world.order = starting_with(world.seats, first)
        say(f"The order of play is {listed(map(world.name, world.order))}.", rule="V95")
        if self.how == "quick":
            return [Deal(spread=True), NewRound()]
        steps: Steps = [Deal(), Deploy(seat=first), PostGenerals(), NewRound()]
        if self.how == "claim" or world.settings.headquarters:
            steps.insert(0, Claim(seat=first, first_only=self.how == "deal"))
        return steps


class Claim(Decide[RiskWorld, str], saved_as="risk.Claim"):
    key = "place"
    seat: str
    first_only: bool = False

    def applies(self, world: RiskWorld) -> bool:
        return self.seat in world.reserves and bool(world.held_by(""))

    def instead(self, world: RiskWorld, say: Say) -> Steps:
        """The next player claims."""
        waiting = [seat for seat in _playing(world) if not (self.first_only and seat in world.homes)]
        if not waiting or not world.held_by(""):
            return []
        return [Claim(seat=_after(world, self.seat, waiting), first_only=self.first_only)]

    def ask(self, world: RiskWorld) -> Decision:
        return self.decision(self.seat, "claim")

    def standing_order(self, world: RiskWorld) -> str | None:
        return free[0] if len(free := world.held_by("")) == 1 else None

    def if_absent(self, world: RiskWorld) -> str:
        return min(world.held_by(""), key=world.cold)

    def check_answer(self, world: RiskWorld, answer: str) -> None:
        if world.land(answer).owner:
            raise RuleError("63", f"{world.called(answer)} has been claimed.")

    def carry_out(self, world: RiskWorld, answer: str, say: Say) -> Steps:
        hq = _claim(world, self.seat, answer)
        text = f"{world.name(self.seat)} {'sets up HQ in' if hq else 'claims'} {world.called(answer)}."
        tell(say, text, "63" if hq else "V95", Placed(owner=self.seat, place=answer, count=1))
        return self.instead(world, say)


class Deal(DrawCards[RiskWorld], saved_as="risk.Deal"):
    """Whatever land is unclaimed is dealt round the table."""

    key = "land"
    spread: bool = False

    def applies(self, world: RiskWorld) -> bool:
        return bool(world.held_by(""))

    def instead(self, world: RiskWorld, say: Say) -> Steps:
        return self.carry_out(world, [], say)

    def ask(self, world: RiskWorld) -> Draw:
        deck = {place: world.called(place) for place in world.held_by("")}
        return Draw(GM, "deal of the land", deck, len(deck), "land")

    def carry_out(self, world: RiskWorld, cards: list[str], say: Say) -> Steps:
        if cards:
            text = f"{counted(len(cards), 'territory is', 'territories are')} dealt out."
            say(text, rule="V95", places=cards)
        seats = _playing(world)
        for n, seat in enumerate(seats):
            # The first claim takes the HQ, which shouldn't be left to freeze.
            share = sorted(cards[n :: len(seats)], key=world.cold)
            for place in share:
                _claim(world, seat, place)
            if self.spread:
                places = _spread(world, seat)
                if world.settings.generals and places and not world.has_general(seat):
                    world.lands[places[0]].pieces.append(world.new_piece("general"))
            if share and say.listening:
                _tell_share(world, seat, sorted(share, key=world.called), say)
        return []


def _tell_share(world: RiskWorld, seat: str, share: list[str], say: Say) -> None:
    hq, why = world.hq_of(seat), _holdings(world, share)
    home = f", with the HQ in {world.called(hq)}" if hq and hq in share else ""
    text = f"{world.name(seat)} is dealt {counted(len(share), 'territory', 'territories')}{home}."
    say(text, depth="detail", rule="V95", why=why, event=Noted(kind="deal"), seats=[seat], places=share)


class Placement(Model):
    place: str = ""
    """Empty to spread all that is left."""
    kind: Troop = "infantry"
    count: Some = 1


class Deploy(Decide[RiskWorld, Placement], saved_as="risk.Deploy"):
    """In turn, each player makes one placement of any size (V95), of any troops (V4)."""

    key = "troops"
    seat: str

    def applies(self, world: RiskWorld) -> bool:
        return bool(world.reserves.get(self.seat)) and world.alive(self.seat)

    def instead(self, world: RiskWorld, say: Say) -> Steps:
        """The next player places."""
        waiting = [seat for seat in _playing(world) if world.reserves[seat] and world.alive(seat)]
        return [Deploy(seat=_after(world, self.seat, waiting))] if waiting else []

    def ask(self, world: RiskWorld) -> Decision:
        return self.decision(self.seat, "troops")

    def if_absent(self, world: RiskWorld) -> Placement:
        return Placement()

    def check_answer(self, world: RiskWorld, answer: Placement) -> None:
        if not answer.place:
            return
        if world.land(answer.place).owner != self.seat:
            raise RuleError("V4", f"{world.called(answer.place)} is not yours.")
        switched_on(answer.kind == "infantry" or world.settings.forces, "V4", "cavalry and cannon")
        price = answer.count * world.settings.strength_of(answer.kind)
        if price > world.reserves[self.seat]:
            raise RuleError("V4", f"That costs {price}, and you have {world.reserves[self.seat]}.")
        room_for(world.lands[answer.place], price)

    def carry_out(self, world: RiskWorld, answer: Placement, say: Say) -> Steps:
        if answer.place:
            world.reserves[self.seat] -= answer.count * world.settings.strength_of(answer.kind)
            put_on(world, answer.place, answer.kind, answer.count, say)
        else:
            text = f"{world.name(self.seat)} spreads {world.reserves[self.seat]} infantry."
            places = _spread(world, self.seat)
            say(text, rule="V95", why=_holdings(world, places), seats=[self.seat], places=places)
        return self.instead(world, say)
