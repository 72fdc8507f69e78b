"""Before a selection made for its own sake: the teams, their commanders, and who invades (T7, T8)."""

from typing import Any

from referee.engine.asks import Decision, Draw
from referee.engine.dice import RandomSource
from referee.engine.errors import RuleError
from referee.engine.events import TurnBegan
from referee.engine.narration import Say
from referee.engine.words import listed
from referee.engine.world import GM, Model
from referee.games.terrain.rulebook import cite
from referee.games.terrain.rules.battle import Battle
from referee.games.terrain.rules.deal import Borrow
from referee.games.terrain.rules.selection import Selection
from referee.games.terrain.world import TerrainWorld
from referee.kit.steps import Decide, DrawCards, Steps


class Teams(Model):
    """Two teams, each with its commander first. Without a toss, the first invades."""

    first: list[str]
    second: list[str]
    toss: bool = False


class ChooseSides(Decide[TerrainWorld, Teams], saved_as="terrain.ChooseSides"):
    key = "sides"

    def ask(self, world: TerrainWorld) -> Decision:
        return self.decision(GM, "sides")

    def standing_order(self, world: TerrainWorld) -> Teams | None:
        left_to_a_toss = len(world.seats) == 2 and world.settings.invader == "toss"
        return self.if_absent(world) if left_to_a_toss else None

    def if_absent(self, world: TerrainWorld) -> Teams:
        return Teams(first=world.seats[::2], second=world.seats[1::2], toss=True)

    def improvise(self, world: TerrainWorld, key: str, rng: RandomSource) -> Teams:
        seats = rng.sample(world.seats, len(world.seats))
        return Teams(first=seats[::2], second=seats[1::2], toss=rng.random() < 0.5)

    def check_answer(self, world: TerrainWorld, answer: Teams) -> None:
        if sorted(answer.first + answer.second) != sorted(world.seats):
            raise RuleError(cite("T8"), "Put every player on one side, and only one.")
        if not answer.first or not answer.second:
            raise RuleError(cite("T8"), "Each side needs a commander.")

    def carry_out(self, world: TerrainWorld, answer: Teams, say: Say) -> Steps[TerrainWorld]:
        world.turn += 1
        say("Terrain selection begins.", event=TurnBegan())
        return [Toss(teams=answer)] if answer.toss else _begin(world, answer.first, answer.second, say)


class Toss(DrawCards[TerrainWorld], saved_as="terrain.Toss"):
    key = "toss"
    teams: Teams

    def ask(self, world: TerrainWorld) -> Draw:
        lots = {team[0]: world.name(team[0]) for team in (self.teams.first, self.teams.second)}
        return Draw(GM, "toss for who invades", lots, 1, "terrain/toss")

    def carry_out(self, world: TerrainWorld, cards: list[str], say: Say) -> Steps[TerrainWorld]:
        say(f"The toss makes {world.name(cards[0])} the invader.", rule=cite("T7"), seats=cards, chance=0.5)
        first, second = self.teams.first, self.teams.second
        return _begin(world, first, second, say) if cards[0] in first else _begin(world, second, first, say)


def _begin(world: TerrainWorld, invaders: list[str], defenders: list[str], say: Say) -> Steps[Any]:
    world.teams = {"invader": invaders, "defender": defenders}
    for commander, *advisers in (invaders, defenders):
        if advisers:
            say(
                f"{world.name(commander)} commands, advised by {listed(map(world.name, advisers))}.",
                rule=cite("T8"),
            )
    return [Borrow(selection=Selection(teams=world.teams, then=Battle(), settings=world.settings))]
