"""Setting up: the deal (rule 2), and the starting armies."""

from collections import Counter
from itertools import cycle

from referee.engine.asks import Answers, Decision, Draw
from referee.engine.errors import RuleError
from referee.engine.events import Noted
from referee.engine.narration import Say
from referee.engine.words import listed
from referee.engine.world import GM, Model
from referee.games.concurrent.rules.sheet import Placement, check_deployment, room_for, spread
from referee.games.concurrent.rules.telling import MOST_NAMED, countries, tell_of_placing
from referee.games.concurrent.world import ConcurrentWorld, Steps
from referee.kit.steps import Decide, DrawCards, Sealed


class Dealt(Model):
    owners: dict[str, str] | None = None
    """A deal made with real cards, or None to shuffle."""


class Deal(Decide[ConcurrentWorld, Dealt], saved_as="concurrent.Deal"):
    key = "deal"

    def ask(self, world: ConcurrentWorld) -> Decision:
        return self.decision(GM, "deal")

    def check_answer(self, world: ConcurrentWorld, answer: Dealt) -> None:
        if answer.owners is None:
            return
        if answer.owners.keys() - world.board.at.keys() or set(answer.owners.values()) - set(world.seats):
            raise RuleError("2", "Only this board's countries can be dealt, and only to the players.")
        if left := [world.called(place) for place in world.board.at if place not in answer.owners]:
            more = " and more" if len(left) > 4 else ""
            raise RuleError("2", f"Every country is dealt. Still to go: {', '.join(left[:4])}{more}.")
        if empty := [world.name(seat) for seat in world.seats if seat not in answer.owners.values()]:
            raise RuleError("2", f"Everybody needs a country, and there is none for {listed(empty)}.")

    def carry_out(self, world: ConcurrentWorld, answer: Dealt, say: Say) -> Steps:
        return [Shuffle()] if answer.owners is None else _hand_out(world, answer.owners, say)


class Shuffle(DrawCards[ConcurrentWorld], saved_as="concurrent.Shuffle"):
    def ask(self, world: ConcurrentWorld) -> Draw:
        cards = {place: world.called(place) for place in world.board.at}
        return Draw(GM, "deal", cards, len(cards), "deal", by_app=True)

    def carry_out(self, world: ConcurrentWorld, cards: list[str], say: Say) -> Steps:
        return _hand_out(world, dict(zip(cards, cycle(world.seats))), say)


def _hand_out(world: ConcurrentWorld, owners: dict[str, str], say: Say) -> Steps:
    world.owner = {place: owners[place] for place in world.board.at}
    world.units = dict.fromkeys(world.owner, 1)
    world.phase = "Starting armies"
    for seat in world.seats:
        held = world.held(seat)
        name = world.name(seat)
        say(f"{name} is dealt {countries(world, held)}.", rule="2", seats=[seat], event=Noted(kind="deal"))
        if len(held) > MOST_NAMED:
            text = f"{name}'s countries: {listed(sorted(map(world.called, held)))}."
            say(text, depth="detail", rule="2", seats=[seat])
    return [Muster()]


def starting_units(world: ConcurrentWorld, seat: str) -> tuple[int, str]:
    """What a seat has to place on top of its one a country, and why."""
    settings, counts = world.settings, Counter(world.owner.values())
    usual, suits = settings.starting_armies[len(world.players) - 2], settings.armies_for_countries
    army = (2 * usual * len(world.owner) + suits) // (2 * suits)
    extra = settings.short_deal_units if counts[seat] < max(counts.values()) else 0
    why = f"{usual} for {len(world.players)} players"
    if army != usual:
        why += f" × {len(world.owner)} countries ÷ {suits} = {army}"
    why += f", less {counts[seat]} already on the board"
    why += f", plus {extra} for a smaller deal." if extra else "."
    return room_for(world, seat, max(0, army - counts[seat]) + extra), why


class Muster(Sealed[ConcurrentWorld, Placement], saved_as="concurrent.Muster"):
    """Everybody places the rest of their starting army, unseen (rule 3, C3)."""

    what = "starting army"
    waits_for_reveal = False

    def seats(self, world: ConcurrentWorld) -> list[str]:
        return [seat for seat in world.playing if starting_units(world, seat)[0]]

    def if_absent(self, world: ConcurrentWorld, key: str) -> Placement:
        return Placement(deploy=spread(world, key, {}, starting_units(world, key)[0]))

    def check_answer(self, world: ConcurrentWorld, key: str, answer: Placement) -> None:
        check_deployment(world, key, answer.deploy, starting_units(world, key)[0], "3")

    def carry_out(self, world: ConcurrentWorld, answers: Answers[Placement], say: Say) -> Steps:
        for seat, placement in answers.items():
            _, why = starting_units(world, seat)
            for place, units in placement.deploy.items():
                world.units[place] += units
            verb = "is away, so the app adds" if seat in answers.absent else "adds"
            tell_of_placing(world, seat, verb, placement.deploy, say, "C3", why)
        return []
