"""A battle that is taken off the dice: frozen while it is fought, and then ended by the GM's report."""

from typing import Annotated, Any, Literal

from pydantic import Field

from referee.engine.asks import Decision
from referee.engine.battles import BattleResult, Briefing
from referee.engine.dice import RandomSource
from referee.engine.errors import Refusal
from referee.engine.events import Noted
from referee.engine.narration import Say
from referee.engine.step import AnyStep
from referee.engine.world import GM, Model, World
from referee.games.miniatures.rules.briefing import USUAL_POINTS, forces
from referee.games.miniatures.rules.commanders import TossForInvader
from referee.games.miniatures.rules.results import check_result, completed, plausible_result, verdict
from referee.games.terrain.rulebook import cite
from referee.games.terrain.rules.naming import NameField, give_back, retire
from referee.games.terrain.rules.selection import Fight
from referee.kit.game import BoardWorld
from referee.kit.steps import Automatic, Decide, Steps


class Points(Model):
    """The size of game that the players have agreed on."""

    points: Annotated[int, Field(ge=1, le=100_000)]


Report = BattleResult | Points | Literal["dice", "no field"]
"""What the GM may say of a waiting battle. The last two send it back to the dice, or give its card back."""


class Freeze(Automatic[Any], saved_as="miniatures.Freeze"):
    engagement: AnyStep

    def run(self, world: World, say: Say) -> Steps[Any]:
        briefing = self.engagement.briefing(world)
        say(
            f"{briefing.title} will be fought on the table. It waits as it stands until the result is in.",
            why="; ".join(f"{army.label}: {forces(army)}" for army in briefing.armies),
            event=Noted(kind="parked"),
            seats=list(dict.fromkeys(army.owner for army in briefing.armies)),
            places=[briefing.place],
        )
        # Two boards may share an id, and their fields must not be mixed up.
        board = world.board.name if isinstance(world, BoardWorld) else ""
        place = f"{board}/{briefing.place}"
        fight = TakeResult(engagement=self.engagement, on_table=True, place=place)
        return [TossForInvader(fight=fight, place=place, place_name=briefing.place_name)]


class TakeResult(Fight, Decide[Any, Report], saved_as="miniatures.TakeResult"):
    key = "result"
    engagement: AnyStep
    on_table: bool = False
    place: str = ""
    points: int = USUAL_POINTS

    def ask(self, world: World) -> Decision:
        return self.decision(GM, "battlefield and result" if self.field else "result")

    def improvise(self, world: World, key: str, rng: RandomSource) -> BattleResult | str:
        return plausible_result(self.engagement, world, rng) or "dice"

    def check_answer(self, world: World, answer: Report) -> None:
        if isinstance(answer, BattleResult):
            check_result(self.engagement, world, answer)
        elif answer == "dice" and self.engagement.by_dice(world) is None:
            raise Refusal("This battle can't go back to the dice. Type in its result, or undo.")

    def carry_out(self, world: World, answer: Report, say: Say) -> Steps[Any]:
        briefing = self.engagement.briefing(world)
        if isinstance(answer, BattleResult):
            return self._end(world, briefing, completed(self.engagement, world, answer), say)
        if isinstance(answer, Points):
            say(f"{briefing.title}: the stronger side has {answer.points:,} points.", rule=cite("T17"))
            return [self.model_copy(update={"points": answer.points})]
        if self.field:
            give_back(world, self.hold)
            back = "" if self.field.name else ", and its card goes back to the pool"
            say(f"{briefing.title} is not fought on that field{back}.", rule=cite("T13"))
        if answer == "no field":
            return [self.model_copy(update={"field": None})]
        say(f"{briefing.title} goes back to the dice.", places=[briefing.place])
        return list(self.engagement.by_dice(world))

    def _end(self, world: World, briefing: Briefing, result: BattleResult, say: Say) -> Steps[Any]:
        losses = zip(briefing.armies, result.losses, strict=True)
        lost = ", ".join(f"{army.label} {sum(counts.values())}" for army, counts in losses)
        how = "fought on the table" if self.on_table else "as typed in by the GM"
        say(f"{briefing.title}, {how}. {verdict(briefing, result)}. Losses: {lost}.", places=[briefing.place])
        after: Steps[Any] = list(self.engagement.apply_result(world, result, say))
        if self.field is None:
            return after
        winner = None if result.winner is None else briefing.armies[result.winner].owner
        record = retire(world, self.hold, self.field, winner, self.place, briefing.place_name)
        if self.field.name:
            return after
        if world.winners is not None:
            # Ending the game clears every agenda, and the last field deserves its name too.
            after = [Conclude(winners=world.winners)]
            world.winners = None
        naming = NameField(
            field=self.field,
            record=record,
            winner=winner,
            places=[briefing.place],
            place_name=briefing.place_name,
        )
        return [naming, *after]


class Conclude(Automatic[Any], saved_as="miniatures.Conclude"):
    winners: list[str]

    def run(self, world: World, say: Say) -> Steps[Any]:
        world.winners = self.winners
        return []
