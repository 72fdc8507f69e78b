"""Setting up: who goes first, the land, the troops and the generals."""

from typing import Literal

from referee.engine.asks import Answers, Ask, Decision, Draw
from referee.engine.blocks import Block, Button, Choices, Draft, Row, Text
from referee.engine.errors import RuleError
from referee.engine.events import Noted, Placed
from referee.engine.forms import Form
from referee.engine.narration import Say
from referee.engine.step import Step
from referee.engine.words import counted, listed
from referee.engine.world import GM, MOST_UNITS, Model
from referee.games.risk.rules.actions import Steps, room_for, switched_on
from referee.games.risk.rules.armies import describe, full_strength
from referee.games.risk.rules.reinforcement import Count, Troop, appoint, put_on
from referee.games.risk.rules.turn import NewRound
from referee.games.risk.screens.places import chosen_place, pick_places
from referee.games.risk.world import Land, RiskWorld
from referee.kit.game import Setup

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
    cut = world.order.index(seat) + 1
    return next((each for each in world.order[cut:] + world.order[:cut] if each in wanted), "")


def _free(world: RiskWorld) -> list[str]:
    return world.held_by("")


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
    world.homes[seat] = next(
        (c.name for c in world.board.continents if c.id == continent), world.called(place)
    )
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


class ChooseStart(Step[RiskWorld], saved_as="risk.ChooseStart"):
    def asks(self, world: RiskWorld) -> dict[str, Ask]:
        return {"start": Decision(GM, "set-up", Start)}

    def stand_in(self, world: RiskWorld, key: str) -> Start:
        return "quick"

    def form(self, world: RiskWorld, key: str, draft: Draft) -> Form:
        first = "Each picks an HQ, the rest is dealt" if world.settings.headquarters else "The land is dealt"
        ways = [
            Button(
                "Quick start",
                answer="quick",
                detail="Land dealt and troops spread, ready to play",
                icon="dice",
            ),
            Button("Deal the land", answer="deal", detail=f"{first}, and players place troops", icon="card"),
            Button(
                "Claim in turn", answer="claim", detail="Players claim the land and place troops", icon="flag"
            ),
        ]
        blocks: list[Block] = [Choices("Set-up", ways, 1)]
        if world.settings.forces:
            warning = "Cavalry and cannon are pieces of their own here. Use chips for big stacks of infantry."
            blocks.append(Text(warning, "muted", rule="1 V5"))
        return Form("How shall the land be shared out?", blocks, rule="V95")

    def resolve(self, world: RiskWorld, answers: Answers, say: Say) -> Steps:
        return [FirstPlayer(how=answers["start"])]


class FirstPlayer(Step[RiskWorld], saved_as="risk.FirstPlayer"):
    how: Start

    def asks(self, world: RiskWorld) -> dict[str, Ask]:
        return {"lot": Draw(GM, "first player", {seat: world.name(seat) for seat in world.seats}, 1, "first")}

    def resolve(self, world: RiskWorld, answers: Answers, say: Say) -> Steps:
        cut = world.seats.index(answers["lot"][0])
        world.order = world.seats[cut:] + world.seats[:cut]
        say(f"The order of play is {listed(world.name(seat) for seat in world.order)}.", rule="V95")
        if self.how == "quick":
            return [Deal(spread=True), NewRound()]
        first, rest = world.order[0], self.how == "deal"
        claims: Steps = (
            [Claim(seat=first, first_only=rest)] if world.settings.headquarters or not rest else []
        )
        return [*claims, Deal(), Deploy(seat=first), PostGenerals(), NewRound()]


class Claim(Step[RiskWorld], saved_as="risk.Claim"):
    seat: str
    first_only: bool = False

    def asks(self, world: RiskWorld) -> dict[str, Ask]:
        playing = self.seat in world.reserves and _free(world)
        return {"place": Decision(self.seat, "claim", str)} if playing else {}

    def stand_in(self, world: RiskWorld, key: str) -> str:
        return min(_free(world), key=world.cold)

    def routine(self, world: RiskWorld, key: str) -> str | None:
        return free[0] if len(free := _free(world)) == 1 else None

    def check(self, world: RiskWorld, key: str, answer: str) -> None:
        if world.land(answer).owner:
            raise RuleError("63", f"{world.called(answer)} has been claimed.")

    def form(self, world: RiskWorld, key: str, draft: Draft) -> Form:
        places = {
            place: Button(world.called(place), answer=place, icon="snow" if world.cold(place) else "")
            for place in _free(world)
        }
        hq = world.settings.headquarters and self.seat not in world.homes
        prompt = "Tap a territory for your HQ." if hq else "Tap a territory to claim it."
        cold = "The cold empties an Arctic territory that holds only 1."
        notes: list[Block] = [Text(cold, "muted", rule="42")] if any(map(world.cold, places)) else []
        return Form(prompt, notes, rule="63" if hq else "V95", places=places)

    def resolve(self, world: RiskWorld, answers: Answers, say: Say) -> Steps:
        if place := answers.get("place"):
            hq, called = _claim(world, self.seat, place), world.called(place)
            text = f"{world.name(self.seat)} {'sets up HQ in' if hq else 'claims'} {called}."
            placed = Placed(owner=self.seat, place=place, count=1)
            say(text, rule="63" if hq else "V95", event=placed, seats=[self.seat], places=[place])
        waiting = [seat for seat in _playing(world) if not (self.first_only and seat in world.homes)]
        following = _after(world, self.seat, waiting)
        return [Claim(seat=following, first_only=self.first_only)] if following and _free(world) else []


class Deal(Step[RiskWorld], saved_as="risk.Deal"):
    """Whatever land is unclaimed is dealt round the table."""

    spread: bool = False

    def asks(self, world: RiskWorld) -> dict[str, Ask]:
        deck = {place: world.called(place) for place in _free(world)}
        return {"land": Draw(GM, "deal of the land", deck, len(deck), "land")} if deck else {}

    def resolve(self, world: RiskWorld, answers: Answers, say: Say) -> Steps:
        dealt, seats = answers.get("land", []), _playing(world)
        if dealt:
            say(
                f"{counted(len(dealt), 'territory is', 'territories are')} dealt out.",
                rule="V95",
                places=dealt,
            )
        for n, seat in enumerate(seats):
            # The first claim takes the HQ, which shouldn't be left to freeze.
            share = sorted(dealt[n :: len(seats)], key=world.cold)
            for place in share:
                _claim(world, seat, place)
            if self.spread:
                places = _spread(world, seat)
                if world.settings.generals and places and not world.has_general(seat):
                    world.lands[places[0]].pieces.append(world.new_piece("general"))
            if share and say.listening:
                share.sort(key=world.called)
                count, hq = counted(len(share), "territory", "territories"), world.hq_of(seat)
                home = f", with the HQ in {world.called(hq)}" if hq and hq in share else ""
                say(
                    f"{world.name(seat)} is dealt {count}{home}.",
                    depth="detail",
                    rule="V95",
                    why=_holdings(world, share),
                    event=Noted(kind="deal"),
                    seats=[seat],
                    places=share,
                )
        return []


class Placement(Model):
    place: str = ""
    """Empty to spread all that is left."""
    kind: Troop = "infantry"
    count: Count = 1


class Deploy(Step[RiskWorld], saved_as="risk.Deploy"):
    """In turn, each player makes one placement of any size (V95), of any troops (V4)."""

    seat: str

    def asks(self, world: RiskWorld) -> dict[str, Ask]:
        playing = world.reserves.get(self.seat) and world.alive(self.seat)
        return {"troops": Decision(self.seat, "troops", Placement)} if playing else {}

    def stand_in(self, world: RiskWorld, key: str) -> Placement:
        return Placement()

    def check(self, world: RiskWorld, key: str, answer: Placement) -> None:
        if not answer.place:
            return
        if world.land(answer.place).owner != self.seat:
            raise RuleError("V4", f"{world.called(answer.place)} is not yours.")
        switched_on(answer.kind == "infantry" or world.settings.forces, "V4", "cavalry and cannon")
        price = answer.count * full_strength(answer.kind, world.settings)
        if price > world.reserves[self.seat]:
            raise RuleError("V4", f"That costs {price}, and you have {world.reserves[self.seat]}.")
        room_for(world.lands[answer.place], price)

    def form(self, world: RiskWorld, key: str, draft: Draft) -> Form:
        left, held = world.reserves[self.seat], world.held_by(self.seat)
        place, spread = chosen_place(draft, "at", held), Button("Spread the rest", answer=Placement())
        places = pick_places(world, held, "at")
        if not place:
            return Form(f"{left} to place. Tap a territory.", [], [spread], "V4 V95", places)
        counts = {"+1": 1, "+3": 3, "+5": 5, "All": min(left, MOST_UNITS - world.lands[place].worth)}
        buttons = [
            Button(n, answer=Placement(place=place, count=c)) for n, c in counts.items() if 0 < c <= left
        ]
        blocks: list[Block] = [Row(world.called(place), detail=describe(world.lands[place]), owner=self.seat)]
        blocks.append(Choices("Infantry", buttons, 4))
        kinds: list[Troop] = ["cavalry", "cannon"] if world.settings.forces else []
        prices = {kind: full_strength(kind, world.settings) for kind in kinds}
        if others := [
            Button(kind.title(), answer=Placement(place=place, kind=kind), detail=f"Costs {price}", icon=kind)
            for kind, price in prices.items()
            if price <= left
        ]:
            blocks.append(Choices("Buy", others, 2))
        prompt = f"{left} to place. What goes in {world.called(place)}?"
        return Form(prompt, blocks, [spread], "V4 V95", places, [place])

    def resolve(self, world: RiskWorld, answers: Answers, say: Say) -> Steps:
        placement: Placement | None = answers.get("troops")
        if placement and placement.place:
            world.reserves[self.seat] -= placement.count * full_strength(placement.kind, world.settings)
            put_on(world, placement.place, placement.kind, placement.count, say)
        elif placement:
            text = f"{world.name(self.seat)} spreads {world.reserves[self.seat]} infantry."
            places = _spread(world, self.seat)
            say(text, rule="V95", why=_holdings(world, places), seats=[self.seat], places=places)
        waiting = [seat for seat in _playing(world) if world.reserves[seat] and world.alive(seat)]
        return [Deploy(seat=_after(world, self.seat, waiting))] if waiting else []


class PostGenerals(Step[RiskWorld], saved_as="risk.PostGenerals"):
    """After the last troop and before the first turn (56)."""

    def waiting(self, world: RiskWorld) -> str:
        seats = world.order if world.settings.generals else []
        return next((seat for seat in seats if world.alive(seat) and not world.has_general(seat)), "")

    def asks(self, world: RiskWorld) -> dict[str, Ask]:
        seat = self.waiting(world)
        return {seat: Decision(seat, "general", str)} if seat else {}

    def stand_in(self, world: RiskWorld, key: str) -> str:
        return max(world.held_by(key), key=lambda place: (not world.cold(place), world.lands[place].strength))

    def check(self, world: RiskWorld, key: str, answer: str) -> None:
        if world.land(answer).owner != key:
            raise RuleError("56", "Your general starts in a territory of your own.")

    def form(self, world: RiskWorld, key: str, draft: Draft) -> Form:
        places = {place: Button(world.called(place), answer=place) for place in world.held_by(key)}
        return Form("Tap a territory for your general.", rule="56 57", places=places)

    def resolve(self, world: RiskWorld, answers: Answers, say: Say) -> Steps:
        for place in answers.values():
            appoint(world, place, "56", say)
        return [self] if answers else []
