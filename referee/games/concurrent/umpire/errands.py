"""What the GM can do at any time: pause the battles, let players come and go (C27), or end the game."""

from typing import Literal

from referee.engine.errors import Refusal, RuleError
from referee.engine.events import Noted
from referee.engine.forms import Form
from referee.engine.narration import Say
from referee.engine.step import Errand
from referee.engine.words import listed
from referee.engine.world import GM, NEUTRAL
from referee.games.concurrent.rules.rounds import end_game, leaders
from referee.games.concurrent.rules.telling import countries, tell_of_capture
from referee.games.concurrent.umpire.corrections import Correct, CorrectHand
from referee.games.concurrent.world import ConcurrentWorld, Steps
from referee.kit.errands import EndGame, PlayerArrives, PlayerLeaves
from referee.kit.page import Page
from referee.kit.steps import DecideErrand

_FEWEST = 2


def errands(world: ConcurrentWorld, seat: str) -> list[Errand[ConcurrentWorld]]:
    if seat != GM:
        return []
    offered: list[Errand[ConcurrentWorld]] = [Correct()]
    if world.all_at_once and world.columns:
        offered.append(Pause())
    if world.owner:
        offered.append(CorrectHand())
    return [*offered, Arrival(), Departure(), EndNow()]


class Pause(DecideErrand[ConcurrentWorld, Literal["pause"]], saved_as="concurrent.Pause"):
    title = "Go battle by battle"
    icon = "swords"
    what = "pause"

    def carry_out(self, world: ConcurrentWorld, answer: Literal["pause"], say: Say) -> Steps:
        world.all_at_once = False
        say("The rest of the round goes battle by battle.")
        return []

    def show(self, world: ConcurrentWorld, page: Page[Literal["pause"]]) -> Form:
        pause = page.submit(self.title, "pause", tone="primary")
        return Form("Stop before each battle, to choose how it is settled.", [], [pause])


class Arrival(PlayerArrives[ConcurrentWorld], saved_as="concurrent.Arrival"):
    rule = "C27"

    def free_seats(self, world: ConcurrentWorld) -> list[str]:
        """The colours that nobody has had, or else those of players who are out."""
        return world.free_colours() or [s for s in world.out if not world.held(s) and not world.hand(s)]

    def open_places(self, world: ConcurrentWorld) -> dict[str, str]:
        return {place: world.owner[place] for place in sorted(world.owner, key=world.called)}

    def usual_places(self, world: ConcurrentWorld) -> list[str]:
        return world.held(NEUTRAL)

    def land_in_words(self, world: ConcurrentWorld, places: list[str]) -> str:
        return countries(world, places)

    def terms(self, world: ConcurrentWorld) -> str:
        return "They keep the units that stand there." if world.owner else "They are dealt in with the rest."

    def hindrance(self, world: ConcurrentWorld) -> Refusal | None:
        if len(world.players) >= len(world.board.at) and not world.owner:
            return RuleError("2", "Everybody needs a country, and this board has no more.")
        if world.is_fighting and self.free_seats(world):
            return RuleError("C27", "Finish this round's battles first. Then they can join.")
        return super().hindrance(world)

    def take_in(self, world: ConcurrentWorld, seat: str, places: list[str], say: Say) -> Steps:
        if seat in world.out:
            world.out.remove(seat)
        _hand_over(world, places, seat, say)
        return []


class Departure(PlayerLeaves[ConcurrentWorld], saved_as="concurrent.Departure"):
    rule = "C27"

    def playing(self, world: ConcurrentWorld) -> list[str]:
        return world.playing if world.owner else world.seats

    def hindrance(self, world: ConcurrentWorld) -> Refusal | None:
        if world.is_fighting:
            return RuleError("C27", "Finish this round's battles first: their orders are already given.")
        if not world.owner and len(world.players) <= _FEWEST:
            return RuleError("C27", f"It takes {_FEWEST} to play. Add somebody else first.")
        if len(self.playing(world)) < _FEWEST:
            return RuleError("C27", "Only one player is left. End the game instead.")
        return None

    def terms(self, world: ConcurrentWorld) -> str:
        if world.owner:
            return "Their countries turn neutral and only defend. Their cards go back to the deck."
        return "The countries will be dealt among the rest."

    def carry_out(self, world: ConcurrentWorld, answer: str, say: Say) -> Steps:
        held, name, departure = world.held(answer), world.name(answer), Noted(kind="departure")
        if not world.owner:
            del world.players[world.seats.index(answer)]
            say(f"{name} leaves before the deal.", rule="C27", event=departure)
            return []
        world.hands.pop(answer, None)
        if answer not in world.out:
            world.out.append(answer)
        text = f"{name} leaves. Their pieces stay where they are, as neutrals."
        say(text, depth="headline", rule="C27", event=departure, seats=[answer], places=held)
        _hand_over(world, held, NEUTRAL, say)
        return []


def _hand_over(world: ConcurrentWorld, places: list[str], owner: str, say: Say) -> None:
    for place in places:
        holder, world.owner[place] = world.owner[place], owner
        tell_of_capture(world, place, holder, say, "C27")


class EndNow(EndGame[ConcurrentWorld], saved_as="concurrent.EndNow"):
    rule = "C23"

    def outlook(self, world: ConcurrentWorld) -> str:
        ahead = listed([world.name(seat) for seat in leaders(world)] or ["nobody"])
        return f"Most countries wins, and then most units. In the lead: {ahead}."

    def end(self, world: ConcurrentWorld, say: Say) -> None:
        end_game(world, leaders(world), "C23", say, "The GM calls time. ")
