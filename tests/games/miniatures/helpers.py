"""The smallest campaign that can have a battle: armies that are only numbers, and a round that waits."""

from referee.engine.asks import Decision
from referee.engine.battles import Army, Briefing, Engagement, Troops
from referee.engine.errors import RuleError
from referee.engine.step import Step
from referee.engine.world import COLOURS, GM, Player, World
from referee.games.miniatures.steps import fight_on_table, type_result
from referee.games.terrain.game import GAME
from tests.games.terrain.helpers import NAMES
from tests.support.trial import Trial


class Campaign(World):
    applied: list = []
    ended: bool = False


class Rolled(Step):
    def resolve(self, world, answers, say):
        world.applied.append("dice")
        return []


class Clash(Engagement):
    armies: list[Army]
    decisive: bool = False

    def briefing(self, world):
        return Briefing(
            title="The battle of Ural",
            place="ural",
            place_name="Ural",
            locks=["ural"],
            armies=self.armies,
            notes=["An ambush."],
        )

    def check_result(self, world, result):
        if result.winner is not None and result.losses[result.winner].get("horse") == 2:
            raise RuleError("9", "A winner keeps a horse.")

    def apply_result(self, world, result, say):
        world.applied.append(result)
        say("Ural changes hands.")
        say("A private word.", to="red")
        if self.decisive:
            world.winners = ["red"]
        return []

    def by_dice(self, world):
        return [Rolled()]


class OtherBusiness(Step):
    def asks(self, world):
        return {"move": Decision("yellow", "move", int)}

    def resolve(self, world, answers, say):
        return []


class EndOfRound(Step):
    def waits(self, world):
        return bool(world.parked)

    def resolve(self, world, answers, say):
        world.ended = True
        return []


def army(owner, side, strength=10, foot=8, **more):
    troops = [Troops(id="foot", label="Foot", count=foot), Troops(id="horse", label="Horse", count=2)]
    return Army(owner=owner, label=owner.title(), side=side, troops=troops, strength=strength, **more)


def battle(*armies, typed=False, decisive=False):
    armies = armies or (
        army("red", "invader"),
        army("blue", "defender", 4, retreats={"china": "China", "siam": "Siam"}),
    )
    world = Campaign(
        players=[Player(seat=seat, name=name) for seat, name in zip(COLOURS, NAMES, strict=False)]
    )
    clash = Clash(armies=list(armies), decisive=decisive)
    return Trial(
        GAME,
        world,
        type_result(clash) if typed else fight_on_table(clash, world),
        OtherBusiness(),
        EndOfRound(),
    )


def front(trial):
    """The battle's own step."""
    return trial.play.state.agendas[-1].steps[0]


def enter_a_win(trial):
    trial.tap(GM, "Winner/Red", "1/All", "Preview", "Apply")
    return trial
