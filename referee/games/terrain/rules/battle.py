"""The battle after a selection made for its own sake. All that matters here is who won."""

from typing import Any, Literal

from referee.engine.asks import Decision
from referee.engine.dice import RandomSource
from referee.engine.events import Won
from referee.engine.narration import Say
from referee.engine.words import listed
from referee.engine.world import GM
from referee.games.terrain.rulebook import cite
from referee.games.terrain.rules.claims import claims_in
from referee.games.terrain.rules.field import ROLES, Battlefield
from referee.games.terrain.rules.naming import NameField, give_back, retire
from referee.games.terrain.rules.selection import Fight
from referee.games.terrain.world import TerrainWorld
from referee.kit.steps import Automatic, Decide, Steps

Outcome = Literal["invader", "defender", "draw", "unplayed"]


class Battle(Fight, Decide[TerrainWorld, Outcome], saved_as="terrain.Battle"):
    key = "result"

    def ask(self, world: TerrainWorld) -> Decision:
        return self.decision(GM, "result of the battle")

    def improvise(self, world: TerrainWorld, key: str, rng: RandomSource) -> str:
        return rng.choice([*ROLES * 4, "draw"])

    def ground(self, world: TerrainWorld) -> Battlefield | None:
        if self.field is None or not world.turned_round:
            return self.field
        laid = self.field.laid
        return self.field.model_copy(
            update={"laid": laid.model_copy(update={"turn": (laid.turn + 180) % 360})}
        )

    def carry_out(self, world: TerrainWorld, answer: Outcome, say: Say) -> Steps[Any]:
        if answer == "unplayed":
            give_back(world, self.hold)
            world.unfought = True
            say("The battle was not fought, so its card goes back to the pool.", rule=cite("T13"))
            return [Finish(winners=[])]
        winners = [] if answer == "draw" else world.teams[answer]
        won = f"{listed(map(world.name, winners))} {'wins' if len(winners) == 1 else 'win'} the battle."
        text = won if winners else "The battle is drawn."
        say(text, depth="headline", event=Won(winners=winners), seats=winners)
        if (field := self.ground(world)) is None:
            return [Finish(winners=winners)]
        winner = winners[0] if winners else None
        record = retire(world, self.hold, field, winner, "", "")
        return [NameField(field=field, record=record, winner=winner), Finish(winners=winners, field=field)]


class Finish(Fight, Automatic[TerrainWorld], saved_as="terrain.Finish"):
    winners: list[str]

    def run(self, world: TerrainWorld, say: Say) -> Steps[Any]:
        if self.field:
            world.field = self.field.model_copy(update={"name": claims_in(world.claims).fought[-1].name})
        world.winners = self.winners
        return []
