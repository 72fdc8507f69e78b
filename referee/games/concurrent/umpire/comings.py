"""Players who arrive late or leave for good (C27)."""

from typing import ClassVar

from referee.engine.asks import Answers, Ask, Decision
from referee.engine.blocks import Block, Button, Draft, Field, Text
from referee.engine.errors import Refusal, RuleError
from referee.engine.events import Noted
from referee.engine.forms import Form
from referee.engine.narration import Say
from referee.engine.scene import Icon
from referee.engine.step import Errand
from referee.engine.world import COLOURS, GM, NEUTRAL, Model, Player
from referee.games.concurrent.rules.telling import countries, tell_of_capture
from referee.games.concurrent.world import ConcurrentWorld, Steps
from referee.games.errands import Leaving, check_newcomer

_FIGHTING = ("Battles", "Surges")
_FEWEST = 2


def _seat_to_spare(world: ConcurrentWorld) -> str | None:
    """A colour that nobody has had, or else that of whoever has been out longest."""
    gone = [seat for seat in world.out if not world.held(seat) and not world.hand(seat)]
    return next(iter([*world.free_colours(), *gone]), None)


class Newcomer(Model):
    name: str
    countries: list[str]
    """Empty before the deal."""


class Arrival(Errand[ConcurrentWorld], saved_as="concurrent.Arrival"):
    title: ClassVar[str] = "A player arrives"
    icon: ClassVar[Icon] = "flag"

    def hindrance(self, world: ConcurrentWorld) -> Refusal | None:
        if _seat_to_spare(world) is None:
            return RuleError("C27", f"A game has {len(COLOURS)} seats at most, and all are in play.")
        if len(world.players) >= len(world.board.at) and not world.owner:
            return RuleError("2", "Everybody needs a country, and this board has no more.")
        if world.phase in _FIGHTING:
            return RuleError("C27", "Finish this round's battles first. Then they can join.")
        return None

    def asks(self, world: ConcurrentWorld) -> dict[str, Ask]:
        return {"player": Decision(GM, "new player", Newcomer)}

    def check(self, world: ConcurrentWorld, key: str, answer: Newcomer) -> None:
        check_newcomer(world, answer.name)
        if (world.owner and not answer.countries) or not set(answer.countries) <= world.owner.keys():
            raise Refusal("Tap at least one country for the new player to take over.")

    def resolve(self, world: ConcurrentWorld, answers: Answers, say: Say) -> Steps:
        new: Newcomer = answers["player"]
        seat = _seat_to_spare(world)
        assert seat is not None
        player = Player(seat=seat, name=" ".join(new.name.split()))
        if seat in world.seats:
            world.players[world.seats.index(seat)] = player
            world.out.remove(seat)
        else:
            world.players.append(player)
        holders = {place: world.owner[place] for place in new.countries}
        world.owner.update(dict.fromkeys(holders, seat))
        share = f"taking over {countries(world, list(holders))}" if holders else "in time for the deal"
        text, arrival = f"{player.name} joins as {seat}, {share}.", Noted(kind="arrival")
        say(text, depth="headline", rule="C27", event=arrival, seats=[seat], places=list(holders))
        for place, holder in holders.items():
            tell_of_capture(world, place, holder, say, "C27")
        return []

    def form(self, world: ConcurrentWorld, key: str, draft: Draft) -> Form:
        chosen = [place for place in draft.get("countries", world.held(NEUTRAL)) if place in world.owner]
        join = Button("Join", answer=Newcomer(name=draft.get("name", ""), countries=chosen), tone="primary")
        blocks: list[Block] = [Field("name", "Name")]
        if not world.owner:
            return Form("Name the player. They are dealt in with the rest.", blocks, [join], "C27")
        blocks.append(Text("They keep the units that stand there.", "muted", "C27"))
        if (seat := _seat_to_spare(world)) in world.seats:
            blocks.append(Text(f"Every colour has been used, so they take {world.name(seat)}'s.", "muted"))
        form = Form("Name the player, and tap the countries that they take over.", blocks, [join], "C27")
        for place in sorted(world.owner, key=world.called):
            edit = {"countries": [p for p in chosen if p != place] if place in chosen else [*chosen, place]}
            owner = world.owner[place]
            form.places[place] = Button(world.called(place), edit, owner=owner, selected=place in chosen)
        form.chosen = chosen
        return form


class Departure(Leaving[ConcurrentWorld], saved_as="concurrent.Departure"):
    rule: ClassVar[str] = "C27"
    sequel: ClassVar[str] = "Their countries turn neutral and only defend. Their cards go back to the deck."

    def playing(self, world: ConcurrentWorld) -> list[str]:
        return world.playing if world.owner else world.seats

    def hindrance(self, world: ConcurrentWorld) -> Refusal | None:
        if world.phase in _FIGHTING:
            return RuleError("C27", "Finish this round's battles first: their orders are already given.")
        if not world.owner and len(world.players) <= _FEWEST:
            return RuleError("C27", f"It takes {_FEWEST} to play. Add somebody else first.")
        if len(self.playing(world)) < _FEWEST:
            return RuleError("C27", "Only one player is left. End the game instead.")
        return None

    def becomes(self, world: ConcurrentWorld) -> str:
        return self.sequel if world.owner else "The countries will be dealt among the rest."

    def resolve(self, world: ConcurrentWorld, answers: Answers, say: Say) -> Steps:
        seat: str = answers["seat"]
        held, name, departure = world.held(seat), world.name(seat), Noted(kind="departure")
        if not world.owner:
            del world.players[world.seats.index(seat)]
            say(f"{name} leaves before the deal.", rule="C27", event=departure)
            return []
        world.owner.update(dict.fromkeys(held, NEUTRAL))
        world.hands.pop(seat, None)
        world.out = [*dict.fromkeys([*world.out, seat])]
        text = f"{name} leaves. Their pieces stay where they are, as neutrals."
        say(text, depth="headline", rule="C27", event=departure, seats=[seat], places=held)
        for place in held:
            tell_of_capture(world, place, seat, say, "C27")
        return []
