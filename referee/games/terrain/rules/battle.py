"""The battle after a selection made for its own sake. All that matters here is who won."""

from typing import Any, Literal

from referee.engine.asks import Answers, Ask, Decision
from referee.engine.blocks import Block, Button, Choices, Draft, Text
from referee.engine.dice import RandomSource
from referee.engine.events import Won
from referee.engine.forms import Form
from referee.engine.narration import Say
from referee.engine.step import Step
from referee.engine.words import listed
from referee.engine.world import GM
from referee.games.terrain.rulebook import cite
from referee.games.terrain.rules.claims import claims_in
from referee.games.terrain.rules.field import ROLES, Battlefield
from referee.games.terrain.rules.naming import NameField, give_back, retire, set_up_blocks
from referee.games.terrain.rules.selection import Fight
from referee.games.terrain.world import TerrainWorld

Outcome = Literal["invader", "defender", "draw", "unplayed"]


class Battle(Fight, saved_as="terrain.Battle"):
    def asks(self, world: TerrainWorld) -> dict[str, Ask]:
        return {"result": Decision(GM, "result of the battle", Outcome)}

    def improvise(self, world: TerrainWorld, key: str, rng: RandomSource) -> str:
        return rng.choice([*ROLES * 4, "draw"])

    def shows(self, world: TerrainWorld) -> list[Block]:
        return set_up_blocks(field) if (field := self.ground(world)) else []

    def ground(self, world: TerrainWorld) -> Battlefield | None:
        if self.field is None or not world.turned_round:
            return self.field
        laid = self.field.laid
        return self.field.model_copy(
            update={"laid": laid.model_copy(update={"turn": (laid.turn + 180) % 360})}
        )

    def form(self, world: TerrainWorld, key: str, draft: Draft) -> Form:
        winners = [
            Button(f"{world.name(team[0])} won", answer=role, owner=team[0])
            for role, team in world.teams.items()
        ]
        others = [Button("A draw", answer="draw"), Button("Not fought", answer="unplayed")]
        wait = Text("The field is kept for as long as the battle takes.", "muted", cite("T13"))
        return Form(
            "Set the table and fight. Who won?", [Choices("", winners + others, 2), wait], rule=cite("17")
        )

    def resolve(self, world: TerrainWorld, answers: Answers, say: Say) -> list[Step[Any]]:
        outcome: Outcome = answers["result"]
        if outcome == "unplayed":
            give_back(world, self.hold)
            world.unfought = True
            say("The battle was not fought, so its card goes back to the pool.", rule=cite("T13"))
            return [Finish(winners=[])]
        winners = [] if outcome == "draw" else world.teams[outcome]
        won = f"{listed(map(world.name, winners))} {'wins' if len(winners) == 1 else 'win'} the battle."
        text = won if winners else "The battle is drawn."
        say(text, depth="headline", event=Won(winners=winners), seats=winners)
        if (field := self.ground(world)) is None:
            return [Finish(winners=winners)]
        winner = winners[0] if winners else None
        record = retire(world, self.hold, field, winner, "", "")
        return [
            NameField(field=field, record=record, winner=winner),
            Finish(winners=winners, field=field),
        ]


class Finish(Fight, saved_as="terrain.Finish"):
    winners: list[str]

    def resolve(self, world: TerrainWorld, answers: Answers, say: Say) -> list[Step[Any]]:
        if self.field:
            world.field = self.field.model_copy(update={"name": claims_in(world.claims).fought[-1].name})
        world.winners = self.winners
        return []
