"""What the GM can do at any time: seat a latecomer, let a player go, pause the battles, end the game."""

from typing import ClassVar, Literal

from referee.engine.asks import Answers, Ask, Decision
from referee.engine.blocks import Block, Button, Draft, Field, Text
from referee.engine.errors import Refusal
from referee.engine.events import Noted
from referee.engine.forms import Form
from referee.engine.narration import Say
from referee.engine.scene import Icon
from referee.engine.step import Errand
from referee.engine.words import listed
from referee.engine.world import COLOURS, GM, NEUTRAL, Model, Player
from referee.games.concurrent.corrections import Correction, MendCards
from referee.games.concurrent.rounds import end_game, leaders
from referee.games.concurrent.telling import countries, tell_of_capture
from referee.games.concurrent.world import ConcurrentWorld, Steps
from referee.games.errands import Leaving, check_newcomer


def errands(world: ConcurrentWorld, seat: str) -> list[Errand[ConcurrentWorld]]:
    if seat != GM:
        return []
    offered: list[Errand[ConcurrentWorld]] = [Correction()]
    if world.all_at_once and world.columns:
        offered.append(Pause())
    if world.owner:
        offered.append(MendCards())
    if world.phase == "Orders":
        if len(world.players) < len(COLOURS):
            offered.append(Arrival())
        if len(world.playing) > 1:
            offered.append(Departure())
    return [*offered, EndNow()]


class Pause(Errand[ConcurrentWorld], saved_as="concurrent.Pause"):
    title: ClassVar[str] = "Go battle by battle"
    icon: ClassVar[Icon] = "swords"

    def asks(self, world: ConcurrentWorld) -> dict[str, Ask]:
        return {"pause": Decision(GM, "pause", Literal["pause"])}

    def resolve(self, world: ConcurrentWorld, answers: Answers, say: Say) -> Steps:
        world.all_at_once = False
        say("The rest of the round goes battle by battle.")
        return []

    def form(self, world: ConcurrentWorld, key: str, draft: Draft) -> Form:
        pause = Button("Go battle by battle", answer="pause", tone="primary")
        return Form("Stop before each battle, to choose how it is settled.", [], [pause])


class Newcomer(Model):
    name: str
    countries: list[str]


class Arrival(Errand[ConcurrentWorld], saved_as="concurrent.Arrival"):
    title: ClassVar[str] = "A player arrives"
    icon: ClassVar[Icon] = "flag"

    def asks(self, world: ConcurrentWorld) -> dict[str, Ask]:
        return {"player": Decision(GM, "new player", Newcomer)}

    def check(self, world: ConcurrentWorld, key: str, answer: Newcomer) -> None:
        check_newcomer(world, answer.name)
        if len(world.players) >= len(COLOURS):
            raise Refusal(f"A game has {len(COLOURS)} seats at most.")
        if not answer.countries or not set(answer.countries) <= world.owner.keys():
            raise Refusal("Tap at least one country for the new player to take over.")

    def resolve(self, world: ConcurrentWorld, answers: Answers, say: Say) -> Steps:
        new: Newcomer = answers["player"]
        seat = world.free_colours()[0]
        world.players.append(Player(seat=seat, name=" ".join(new.name.split())))
        holders = {place: world.owner[place] for place in new.countries}
        world.owner.update(dict.fromkeys(new.countries, seat))
        text = f"{world.name(seat)} joins as {seat}, taking over {countries(world, world.held(seat))}."
        say(
            text,
            depth="headline",
            rule="C27",
            seats=[seat],
            places=new.countries,
            event=Noted(kind="arrival"),
        )
        for place, holder in holders.items():
            tell_of_capture(world, place, holder, say, "C27")
        return []

    def form(self, world: ConcurrentWorld, key: str, draft: Draft) -> Form:
        chosen = [place for place in draft.get("countries", world.held(NEUTRAL)) if place in world.owner]
        blocks: list[Block] = [
            Field("name", "Name"),
            Text("They keep the units that stand there.", "muted", "C27"),
        ]
        join = Button("Join", answer=Newcomer(name=draft.get("name", ""), countries=chosen), tone="primary")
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
        return world.playing

    def resolve(self, world: ConcurrentWorld, answers: Answers, say: Say) -> Steps:
        seat: str = answers["seat"]
        held = world.held(seat)
        world.owner.update(dict.fromkeys(held, NEUTRAL))
        world.hands.pop(seat, None)
        world.out = [*dict.fromkeys([*world.out, seat])]
        text = f"{world.name(seat)} leaves. Their pieces stay where they are, as neutrals."
        say(text, depth="headline", rule="C27", seats=[seat], places=held, event=Noted(kind="departure"))
        for place in held:
            tell_of_capture(world, place, seat, say, "C27")
        return []


class EndNow(Errand[ConcurrentWorld], saved_as="concurrent.EndNow"):
    title: ClassVar[str] = "End the game now"
    icon: ClassVar[Icon] = "crown"

    def asks(self, world: ConcurrentWorld) -> dict[str, Ask]:
        return {"end": Decision(GM, "end", Literal["end"])}

    def resolve(self, world: ConcurrentWorld, answers: Answers, say: Say) -> Steps:
        end_game(world, leaders(world), "C23", say, "The GM calls time. ")
        return []

    def form(self, world: ConcurrentWorld, key: str, draft: Draft) -> Form:
        ahead = listed([world.name(seat) for seat in leaders(world)] or ["nobody"])
        hint = Text(f"Most countries wins, and then most units. In the lead: {ahead}.", rule="C23")
        return Form("End the game now.", [hint], [Button("End the game", answer="end", tone="danger")])
