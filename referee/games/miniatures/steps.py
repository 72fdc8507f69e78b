"""The two ways out of a dice battle: fight it on the table, or just type in how it ended."""

from typing import Annotated, Any, Literal

from pydantic import Field

from referee.engine.asks import Answers, Ask, Decision
from referee.engine.battles import BattleResult, Engagement
from referee.engine.blocks import Block, Button, Choices, Draft, Group, Text
from referee.engine.dice import RandomSource
from referee.engine.errors import Refusal
from referee.engine.events import Noted
from referee.engine.forms import Form
from referee.engine.narration import Say
from referee.engine.step import AnyStep, Park, Step, W
from referee.engine.world import GM, Model, World
from referee.games.miniatures.rules.commanders import TossForInvader
from referee.games.miniatures.rules.results import check_result, completed, plausible_result
from referee.games.miniatures.screens.briefing import USUAL_POINTS, briefing_blocks, forces
from referee.games.miniatures.screens.result_form import result_form, verdict
from referee.games.terrain.rulebook import cite
from referee.games.terrain.rules.naming import NameField, give_back, retire, set_up_blocks
from referee.games.terrain.rules.selection import Fight

_POINTS = (100, 200, 300, 500, 750, 1_000, 1_500, 2_000)


def fight_on_table(engagement: Engagement[W], world: W) -> Step[W]:
    """Park a battle, choose its field, wait for its result, and have the field named."""
    briefing = engagement.briefing(world)
    return Park(title=briefing.title, places=briefing.locks, steps=[Freeze(engagement=engagement)])


def type_result(engagement: Engagement[W]) -> Step[W]:
    """Ask the GM at once how a battle ended."""
    return TakeResult(engagement=engagement)


class Points(Model):
    """The size of game that the players have agreed on."""

    points: Annotated[int, Field(ge=1, le=100_000)]


class Freeze(Step[Any], saved_as="miniatures.Freeze"):
    engagement: AnyStep

    def resolve(self, world: World, answers: Answers, say: Say) -> list[Step[Any]]:
        briefing = self.engagement.briefing(world)
        say(
            f"{briefing.title} will be fought on the table. It waits as it stands until the result is in.",
            why="; ".join(f"{army.label}: {forces(army)}" for army in briefing.armies),
            event=Noted(kind="parked"),
            seats=list(dict.fromkeys(army.owner for army in briefing.armies)),
            places=[briefing.place],
        )
        # Two boards may share an id, and their fields must not be mixed up.
        place = f"{getattr(getattr(world, 'board', None), 'name', '')}/{briefing.place}"
        fight = TakeResult(engagement=self.engagement, on_table=True, place=place)
        return [TossForInvader(fight=fight, place=place, place_name=briefing.place_name)]


class TakeResult(Fight, saved_as="miniatures.TakeResult"):
    engagement: AnyStep
    on_table: bool = False
    place: str = ""
    points: int = USUAL_POINTS

    def asks(self, world: World) -> dict[str, Ask]:
        return {"result": Decision(GM, "result", BattleResult | Points | Literal["dice", "no field"])}

    def improvise(self, world: World, key: str, rng: RandomSource) -> BattleResult | str:
        return plausible_result(self.engagement, world, rng) or "dice"

    def background(self, world: World) -> list[Block]:
        return briefing_blocks(self.engagement.briefing(world), self.points)

    def shows(self, world: World) -> list[Block]:
        if self.field is None:
            return self.background(world)
        picture, *measures = set_up_blocks(self.field)
        return [picture, *self.background(world), *measures]

    def check(self, world: World, key: str, answer: Any) -> None:
        if isinstance(answer, BattleResult):
            check_result(self.engagement, world, answer)
        elif answer == "dice" and self.engagement.by_dice(world) is None:
            raise Refusal("This battle can't go back to the dice. Type in its result, or undo.")

    def form(self, world: World, key: str, draft: Draft) -> Form:
        ways = [Button("Roll it after all", answer="dice", icon="dice")]
        ways = ways if self.engagement.by_dice(world) is not None else []
        if self.field:
            ways.append(Button("Give the card back", answer="no field", icon="card"))
        extras: list[Block] = []
        if self.on_table:
            sizes = [Button(f"{n:,}", answer=Points(points=n), selected=n == self.points) for n in _POINTS]
            extras.append(
                Text("It can wait as long as it must. Whatever doesn't depend on it goes on.", "muted")
            )
            extras.append(Group("Points for the stronger side", [Choices("", sizes, 4)], folded=True))
        if ways:
            extras.append(Group("Not fought?", [Choices("", ways)], folded=True))
        return result_form(self.engagement, world, draft, self.shows(world) + extras, parked=self.on_table)

    def resolve(self, world: World, answers: Answers, say: Say) -> list[Step[Any]]:
        answer, engagement = answers["result"], self.engagement
        briefing = engagement.briefing(world)
        if isinstance(answer, Points):
            say(f"{briefing.title}: the stronger side has {answer.points:,} points.", rule=cite("T17"))
            return [self.model_copy(update={"points": answer.points})]
        if isinstance(answer, str):
            if self.field:
                give_back(world, self.hold)
                back = "" if self.field.name else ", and its card goes back to the pool"
                say(f"{briefing.title} is not fought on that field{back}.", rule=cite("T13"))
            if answer == "no field":
                return [self.model_copy(update={"field": None})]
            say(f"{briefing.title} goes back to the dice.", places=[briefing.place])
            return list(engagement.by_dice(world))
        result = completed(engagement, world, answer)
        lost = (
            f"{army.label} {sum(n.values())}" for army, n in zip(briefing.armies, result.losses, strict=True)
        )
        how = "fought on the table" if self.on_table else "as typed in by the GM"
        outcome = f"{verdict(briefing, result)}. Losses: {', '.join(lost)}."
        say(f"{briefing.title}, {how}. {outcome}", places=[briefing.place])
        after: list[Step[Any]] = list(engagement.apply_result(world, result, say))
        if self.field is None:
            return after
        winner = None if result.winner is None else briefing.armies[result.winner].owner
        record = retire(world, self.hold, self.field, winner, self.place, briefing.place_name)
        if self.field.name:
            return after
        if world.winners is not None:
            # Ending the game clears every agenda, and the last field deserves its name too.
            after, world.winners = [Conclude(winners=world.winners)], None
        where = {"places": [briefing.place], "place_name": briefing.place_name}
        return [NameField(field=self.field, record=record, winner=winner, **where), *after]


class Conclude(Step[Any], saved_as="miniatures.Conclude"):
    winners: list[str]

    def resolve(self, world: World, answers: Answers, say: Say) -> list[Step[Any]]:
        world.winners = self.winners
        return []
