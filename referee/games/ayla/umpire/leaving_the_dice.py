"""Y38: a battle that is joined can still go to the miniatures table, until its first dice are rolled."""

from dataclasses import replace
from typing import Literal

from referee.engine.asks import Decision
from referee.engine.forms import Form
from referee.engine.narration import Say
from referee.engine.world import GM
from referee.games.ayla.rules.melee import fight
from referee.games.ayla.world import AylaWorld, Steps
from referee.kit.inputs import ways_without_dice
from referee.kit.page import Page
from referee.kit.steps import DecideErrand

Way = Literal["table", "typed"]


class LeaveTheDice(DecideErrand[AylaWorld, Way], saved_as="ayla.LeaveTheDice"):
    title = "With miniatures, or without the dice"
    icon = "flag"
    upfront = True

    seat: str
    place: str

    def ask(self, world: AylaWorld) -> Decision:
        return self.decision(self.seat, "way to fight")

    def show(self, world: AylaWorld, page: Page[Way]) -> Form:
        ways = ways_without_dice(lambda way, label: page.submit(label, way))
        prompt = f"How is the battle {world.at(self.place)} to be settled?"
        return Form(prompt, [replace(ways, label="")], rule="Y38", chosen=[self.place])

    def carry_out(self, world: AylaWorld, answer: Way, say: Say) -> Steps:
        text = f"The battle {world.at(self.place)} will be settled without the dice."
        say(text, depth="detail", rule="Y38", places=[self.place])
        return []

    def reschedule(self, world: AylaWorld, answer: Way, steps: Steps, say: Say) -> Steps:
        return [*fight(world, self.place, answer), *steps[1:]]


def while_dice_are_awaited(world: AylaWorld, seat: str) -> list[LeaveTheDice]:
    """Only real dice are ever awaited. After a round, and against outlaws, the step's own form offers it."""
    return [
        LeaveTheDice(seat=seat, place=place)
        for place, battle in world.battles.items()
        if battle.attacker in world.realms and seat in (GM, battle.attacker)
        if not (battle.rounds or battle.left_the_dice or world.locked(place))
    ]
