"""Before a selection made for its own sake: the teams, their commanders, and who invades (T7, T8)."""

from typing import Any

from referee.engine.asks import Answers, Ask, Decision, Draw
from referee.engine.blocks import Block, Button, Choices, Draft, Row
from referee.engine.dice import RandomSource
from referee.engine.errors import RuleError
from referee.engine.events import TurnBegan
from referee.engine.forms import Form
from referee.engine.narration import Say
from referee.engine.step import Step
from referee.engine.words import listed
from referee.engine.world import GM, Model
from referee.games.terrain.rulebook import cite
from referee.games.terrain.rules.battle import Battle
from referee.games.terrain.rules.deal import Borrow
from referee.games.terrain.rules.selection import Selection
from referee.games.terrain.world import TerrainWorld


class Teams(Model):
    """Two teams, each with its commander first. Without a toss, the first invades."""

    first: list[str]
    second: list[str]
    toss: bool = False


class ChooseSides(Step[TerrainWorld], saved_as="terrain.ChooseSides"):
    def asks(self, world: TerrainWorld) -> dict[str, Ask]:
        return {"sides": Decision(GM, "sides", Teams)}

    def routine(self, world: TerrainWorld, key: str) -> Teams | None:
        return (
            self.stand_in(world, key) if len(world.seats) == 2 and world.settings.invader == "toss" else None
        )

    def stand_in(self, world: TerrainWorld, key: str) -> Teams:
        return Teams(first=world.seats[::2], second=world.seats[1::2], toss=True)

    def improvise(self, world: TerrainWorld, key: str, rng: RandomSource) -> Teams:
        seats = rng.sample(world.seats, len(world.seats))
        return Teams(first=seats[::2], second=seats[1::2], toss=rng.random() < 0.5)

    def check(self, world: TerrainWorld, key: str, answer: Teams) -> None:
        if sorted(answer.first + answer.second) != sorted(world.seats):
            raise RuleError(cite("T8"), "Put every player on one side, and only one.")
        if not answer.first or not answer.second:
            raise RuleError(cite("T8"), "Each side needs a commander.")

    def form(self, world: TerrainWorld, key: str, draft: Draft) -> Form:
        order = draft.get("order", world.seats)
        order = order if sorted(order) == sorted(world.seats) else world.seats
        ones = draft.get("first", world.seats[::2])
        first, second = [s for s in order if s in ones], [s for s in order if s not in ones]
        if not first or not second:
            first, second = order[::2], order[1::2]
        blocks: list[Block] = []
        for team in (first, second) if len(order) > 2 else ():
            for seat in team:
                moved = [s for s in order if (s in first) != (s == seat)]
                buttons = [Button("Change side", {"first": moved}, counts=False)] if len(team) > 1 else []
                if seat != team[0]:
                    buttons.insert(0, Button("Lead", {"order": [seat, *(s for s in order if s != seat)]}))
                job = "Commander" if seat == team[0] else f"Advises {world.name(team[0])}"
                blocks.append(Row(world.name(seat), detail=job, owner=seat, buttons=buttons))
        invades = [
            Button(f"{world.name(one[0])} invades", answer=Teams(first=one, second=other), owner=one[0])
            for one, other in ((first, second), (second, first))
        ]
        toss = Button(
            "Toss for it", answer=Teams(first=first, second=second, toss=True), icon="dice", tone="primary"
        )
        prompt = "Who invades?" if len(order) == 2 else "Make two teams. Which invades?"
        return Form(prompt, [*blocks, Choices("", invades, 2)], [toss], rule=cite("T7 T8"))

    def resolve(self, world: TerrainWorld, answers: Answers, say: Say) -> list[Step[TerrainWorld]]:
        teams: Teams = answers["sides"]
        world.turn += 1
        say("Terrain selection begins.", event=TurnBegan())
        return [Toss(teams=teams)] if teams.toss else _begin(world, teams.first, teams.second, say)


class Toss(Step[TerrainWorld], saved_as="terrain.Toss"):
    teams: Teams

    def asks(self, world: TerrainWorld) -> dict[str, Ask]:
        lots = {team[0]: world.name(team[0]) for team in (self.teams.first, self.teams.second)}
        return {"toss": Draw(GM, "toss for who invades", lots, 1, "terrain/toss")}

    def resolve(self, world: TerrainWorld, answers: Answers, say: Say) -> list[Step[TerrainWorld]]:
        (invader,), first, second = answers["toss"], self.teams.first, self.teams.second
        say(
            f"The toss makes {world.name(invader)} the invader.", rule=cite("T7"), seats=[invader], chance=0.5
        )
        return _begin(world, first, second, say) if invader in first else _begin(world, second, first, say)


def _begin(world: TerrainWorld, invaders: list[str], defenders: list[str], say: Say) -> list[Step[Any]]:
    world.teams = {"invader": invaders, "defender": defenders}
    for commander, *advisers in (invaders, defenders):
        if advisers:
            say(
                f"{world.name(commander)} commands, advised by {listed(map(world.name, advisers))}.",
                rule=cite("T8"),
            )
    return [Borrow(selection=Selection(teams=world.teams, then=Battle(), settings=world.settings))]
