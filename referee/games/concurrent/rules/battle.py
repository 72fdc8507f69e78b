"""One battle: a clash, an invasion, a mass invasion or the spoils, from its first roll to its end."""

from typing import Literal

from referee.engine.asks import Decision, Roll
from referee.engine.battles import BattleResult
from referee.engine.dice import Outcomes, Rolled, Throw
from referee.engine.errors import RuleError
from referee.engine.narration import Say, shown
from referee.engine.world import GM
from referee.games.concurrent.rules import rolls
from referee.games.concurrent.rules.aftermath import Opening, end_battle, gather, tell_of_draw
from referee.games.concurrent.rules.fronts import Front, LineUp
from referee.games.concurrent.rules.table_battle import TableBattle
from referee.games.concurrent.world import ConcurrentWorld, Steps
from referee.games.miniatures.steps import fight_on_table, type_result
from referee.kit.steps import Decide, RollDice

HowToFight = Literal["roll", "battle", "round", "table", "result"]
"""One roll, this battle or the whole round by dice; or with miniatures; or by typing in the result."""


class Battle(Decide[ConcurrentWorld, HowToFight], TableBattle[ConcurrentWorld], saved_as="concurrent.Battle"):
    """Waits for the GM to say how to go on, or ends the battle if it is over (C11)."""

    key = "pace"

    front: Front
    opening: Opening
    tied: list[str] = []
    """In spoils, the owners who tied for lowest and so roll again alone."""
    last: list[Throw] = []
    to_the_end: bool = False

    @classmethod
    def begun(cls, world: ConcurrentWorld, front: Front) -> "Battle":
        gather(world, front)
        return cls(front=front, opening=[(force.owner, force.units) for force in front.line_up(world).forces])

    def line_up(self, world: ConcurrentWorld) -> LineUp:
        return self.front.line_up(world, self.tied)

    def applies(self, world: ConcurrentWorld) -> bool:
        return self.front.is_on(world)

    def instead(self, world: ConcurrentWorld, say: Say) -> Steps:
        end_battle(world, self.front, self.opening, say, by_dice=True)
        return []

    def ask(self, world: ConcurrentWorld) -> Decision:
        return self.decision(GM, f"roll for {world.called(self.front.site)}", unattended="round")

    def standing_order(self, world: ConcurrentWorld) -> HowToFight | None:
        if self.to_the_end:
            return "battle"
        return "round" if world.all_at_once else None

    def check_answer(self, world: ConcurrentWorld, answer: HowToFight) -> None:
        if answer == "table" and world.locked(self.front.place):
            raise RuleError("C26", "This battle can't be fought on the table from here.")

    def carry_out(self, world: ConcurrentWorld, answer: HowToFight, say: Say) -> Steps:
        if answer == "table":
            return [fight_on_table(self, world)]
        if answer == "result":
            return [type_result(self)]
        if answer == "round" and not world.all_at_once:
            world.all_at_once = True
            say("The rest of the round is fought without a pause.")
        return [Exchange(battle=self.model_copy(update={"to_the_end": answer == "battle"}))]

    def apply_result(self, world: ConcurrentWorld, result: BattleResult, say: Say) -> Steps:
        losses = self.losses(world, result)
        _take(world, self.front, losses)
        say(rolls.losses_in_words(losses), rule="C26", places=self.front.places, depth="detail")
        if self.front.is_on(world):
            tell_of_draw(self.line_up(world), self.opening, say)
        else:
            end_battle(world, self.front, self.opening, say, by_dice=False)
        return []

    def by_dice(self, world: ConcurrentWorld) -> Steps:
        return [self]


class Exchange(RollDice[ConcurrentWorld], saved_as="concurrent.Exchange"):
    """One roll. Each army's die, and the stake, are worked out afresh for it (C2)."""

    battle: Battle

    def applies(self, world: ConcurrentWorld) -> bool:
        return self.battle.applies(world)

    def instead(self, world: ConcurrentWorld, say: Say) -> Steps:
        return [self.battle]

    def ask(self, world: ConcurrentWorld) -> Roll:
        return Roll(GM, self.battle.front.kind, rolls.dice_for(self.battle.line_up(world)))

    def results(self, world: ConcurrentWorld) -> list[Outcomes]:
        return rolls.results_of_roll(self.battle.line_up(world))

    def carry_out(self, world: ConcurrentWorld, rolled: Rolled, say: Say) -> Steps:
        losses, tied = rolls.read_roll(self.battle.line_up(world), rolled, say)
        _take(world, self.battle.front, losses)
        return [self.battle.model_copy(update={"tied": tied, "last": list(map(shown, rolled.throws))})]


def _take(world: ConcurrentWorld, front: Front, losses: rolls.Losses) -> None:
    if front.place in world.units:
        world.units[front.place] = rolls.take_losses(losses, world.columns, world.units[front.place])
