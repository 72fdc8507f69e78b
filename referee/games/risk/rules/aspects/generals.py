"""A general's choice once both sides have rolled: his bonus, or a reroll (57, V58)."""

from typing import Literal

from referee.engine.asks import Answers, Ask, Decision, Roll
from referee.engine.blocks import Button, Choices, Draft
from referee.engine.dice import D6, Pool, Rolled
from referee.engine.errors import RuleError
from referee.engine.forms import Form
from referee.engine.narration import Say
from referee.engine.world import Model
from referee.games.risk.rules.actions import Steps
from referee.games.risk.rules.sides import BattleStep
from referee.games.risk.world import RiskWorld


class Command(Model):
    reroll: int | None = None
    """The face of the die to roll again. None takes the bonus."""


class GeneralsChoice(BattleStep, saved_as="risk.GeneralsChoice"):
    side: Literal[0, 1]

    def asks(self, world: RiskWorld) -> dict[str, Ask]:
        if not (found := self.live(world)) or not found[1][self.side].led:
            return {}
        return {
            "command": Decision(world.asked(found[0].posts[self.side].owner), "general's choice", Command)
        }

    def stand_in(self, world: RiskWorld, key: str) -> Command:
        return Command()

    def check(self, world: RiskWorld, key: str, answer: Command) -> None:
        if answer.reroll not in (None, *world.battles[self.battle].faces[self.side]):
            raise RuleError("V58", "A general rerolls one of his own dice.")

    def form(self, world: RiskWorld, key: str, draft: Draft) -> Form:
        battle, bonus = world.battles[self.battle], world.settings.general_bonus
        faces = sorted(set(battle.faces[self.side]), reverse=True)
        rerolls = [Button(f"The {face}", answer=Command(reroll=face), icon="dice") for face in faces]
        add = Button(
            f"Add {bonus}", answer=Command(), detail=f"{faces[0]} becomes {faces[0] + bonus}", tone="primary"
        )
        other = 1 - self.side
        after = f" The other general has added {bonus}." if battle.bonuses[other] and self.side else ""
        prompt = f"Your general may add {bonus} to your best die, or reroll one.{after}"
        return Form(prompt, [Choices("Reroll", rerolls, 3)], [add], rule="57 V58", chosen=[battle.place])

    def resolve(self, world: RiskWorld, answers: Answers, say: Say) -> Steps:
        if not answers or answers["command"].reroll is None:
            return []
        world.battles[self.battle].bonuses[self.side] = 0
        return [Reroll(battle=self.battle, side=self.side, face=answers["command"].reroll)]


class Reroll(BattleStep, saved_as="risk.Reroll"):
    side: Literal[0, 1]
    face: int

    def asks(self, world: RiskWorld) -> dict[str, Ask]:
        if not (found := self.live(world)):
            return {}
        owner = found[0].posts[self.side].owner
        pool = Pool(owner, f"{world.name(owner)}'s reroll", D6, 1, f"reroll/{found[0].place}/{self.side}")
        return {"die": Roll(world.asked(owner), "the general", [pool])}

    def resolve(self, world: RiskWorld, answers: Answers, say: Say) -> Steps:
        if answers:
            rolled: Rolled = answers["die"]
            battle = world.battles[self.battle]
            faces, owner = battle.faces[self.side], battle.posts[self.side].owner
            faces[faces.index(self.face)] = rolled.face
            text = f"{world.name(owner)}'s general rerolls a {self.face}."
            say(text, depth="detail", rule="57", dice=rolled, seats=[owner], places=[battle.place])
        return []
