"""What the GM can do at any time, such as pausing the battles or ending the game."""

from typing import ClassVar, Literal

from referee.engine.asks import Answers, Ask, Decision
from referee.engine.blocks import Button, Draft, Text
from referee.engine.forms import Form
from referee.engine.narration import Say
from referee.engine.scene import Icon
from referee.engine.step import Errand
from referee.engine.words import listed
from referee.engine.world import GM
from referee.games.concurrent.rules.rounds import end_game, leaders
from referee.games.concurrent.umpire.comings import Arrival, Departure
from referee.games.concurrent.umpire.corrections import Correction, MendCards
from referee.games.concurrent.world import ConcurrentWorld, Steps


def errands(world: ConcurrentWorld, seat: str) -> list[Errand[ConcurrentWorld]]:
    if seat != GM:
        return []
    offered: list[Errand[ConcurrentWorld]] = [Correction()]
    if world.all_at_once and world.columns:
        offered.append(Pause())
    if world.owner:
        offered.append(MendCards())
    return [*offered, Arrival(), Departure(), EndNow()]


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
