"""One battle: a clash, an invasion, a mass invasion or the spoils, from its first roll to its end."""

from collections import Counter
from typing import Any, Literal

from referee.engine import events
from referee.engine.asks import Answers, Ask, Decision, Roll
from referee.engine.battles import Army, BattleResult, Briefing, Engagement, Side, Troops
from referee.engine.blocks import Block, Button, Choices, Draft, Group
from referee.engine.dice import Outcomes, Pool, Rolled, Throw
from referee.engine.errors import RuleError
from referee.engine.forms import Form
from referee.engine.narration import Luck, Say, shown
from referee.engine.scene import Scene
from referee.engine.step import Step
from referee.engine.words import counted
from referee.engine.world import GM
from referee.games.concurrent.rules.aftermath import end_battle, gather, losses_since
from referee.games.concurrent.rules.combat import (
    beats,
    chance_of,
    chances_of_lowest,
    invasion_losses,
    lowest,
    stake,
)
from referee.games.concurrent.rules.fronts import RULE_OF, Force, Front, fronts
from referee.games.concurrent.screens.battle_blocks import (
    battle_blocks,
    brief_blocks,
    invasion_outcomes,
    lowest_outcomes,
)
from referee.games.concurrent.screens.view import scene_of
from referee.games.concurrent.world import ConcurrentWorld, Steps
from referee.games.miniatures.steps import fight_on_table, type_result

Pace = Literal["roll", "battle", "round", "table", "result"]


class Battle(Engagement[ConcurrentWorld], saved_as="concurrent.Battle"):
    """Waits for the GM to say how to go on, or ends the battle if it is over."""

    front: Front
    opening: list[tuple[str, int]]
    """Each army's owner and size at the start, for the report."""
    tied: list[str] = []
    """In spoils, the owners who tied for lowest and so roll again alone."""
    last: list[Throw] = []
    to_the_end: bool = False

    @classmethod
    def begun(cls, world: ConcurrentWorld, front: Front) -> "Battle":
        gather(world, front)
        return cls(front=front, opening=[(force.owner, force.units) for force in front.forces(world)])

    def asks(self, world: ConcurrentWorld) -> dict[str, Ask]:
        what = f"roll for {world.called(self.front.site)}"
        return {"pace": Decision(GM, what, Pace, unattended="round")} if self.front.is_on(world) else {}

    def routine(self, world: ConcurrentWorld, key: str) -> Pace | None:
        return "battle" if self.to_the_end else "round" if world.all_at_once else None

    def check(self, world: ConcurrentWorld, key: str, answer: Any) -> None:
        if answer == "table" and not self._can_go_to_the_table(world):
            raise RuleError("C26", "This battle can't be fought on the table from here.")

    def _can_go_to_the_table(self, world: ConcurrentWorld) -> bool:
        return not world.stand_alone and not world.locked(self.front.place)

    def resolve(self, world: ConcurrentWorld, answers: Answers, say: Say) -> Steps:
        if not answers:
            end_battle(world, self.front, self.opening, say, by_dice=True)
            return []
        pace = answers["pace"]
        if pace == "table":
            return [fight_on_table(self, world)]
        if pace == "result":
            return [type_result(self)]
        if pace == "round" and not world.all_at_once:
            world.all_at_once = True
            say("The rest of the round is fought without a pause.")
        return [Exchange(battle=self.model_copy(update={"to_the_end": pace == "battle"}))]

    def shows(self, world: ConcurrentWorld) -> list[Block]:
        return battle_blocks(world, self.front, self.last)

    def form(self, world: ConcurrentWorld, key: str, draft: Draft) -> Form:
        more = _more_to_come(world, self.front)
        actions = [
            Button("Roll once", answer="roll"),
            Button("Fight it out", answer="battle", tone="plain" if more else "primary"),
        ]
        if more:
            actions.append(Button("Resolve all", answer="round", tone="primary"))
        other = [Button("Type in the result", answer="result", icon="pencil", key="Type in the result")]
        if self._can_go_to_the_table(world):
            other.insert(0, Button("Fight it on the table", answer="table", icon="hill", key="On the table"))
        blocks: list[Block] = [Group("Without the dice", [Choices("", other, 1)], folded=True)]
        rules = f"{RULE_OF[self.front.kind]} 11 {'C12' if self.front.kind == 'spoils' else 'C10'}"
        prompt = "Fight this battle, or all of them." if more else "Fight this battle."
        return Form(prompt, blocks, actions, rule=rules, chosen=self.front.places)

    def briefing(self, world: ConcurrentWorld) -> Briefing:
        front, armies = self.front, []
        for force in front.forces(world):
            side: Side | None = ("invader" if force.column else "defender") if front.has_garrison else None
            troops = [Troops(id="units", label="Units", count=force.units, icon="infantry")]
            armies.append(
                Army(owner=force.owner, label=force.label, side=side, troops=troops, strength=force.units)
            )
        return Briefing(
            title=front.title(world),
            place=front.site,
            place_name=world.called(front.site),
            locks=list(dict.fromkeys([*front.places, front.site])),
            armies=armies,
            notes=["Nobody retreats: the losing side is wiped out. After a draw the survivors fight on."],
        )

    def _losses(self, world: ConcurrentWorld, result: BattleResult) -> list[tuple[Force, int]]:
        forces = self.front.forces(world)
        return [(force, lost.get("units", 0)) for force, lost in zip(forces, result.losses, strict=True)]

    def as_it_ends(self, world: ConcurrentWorld, result: BattleResult) -> BattleResult:
        if result.winner is None:
            return result
        typed = self._losses(world, result)
        winner = typed[result.winner][0]
        together = self.front.has_garrison and winner.column is not None
        losses = [
            {"units": lost if force is winner or (together and force.column) else force.units}
            for force, lost in typed
        ]
        return result.model_copy(update={"losses": losses})

    def check_result(self, world: ConcurrentWorld, result: BattleResult) -> None:
        losses = self._losses(world, result)
        if result.winner is not None:
            winner, lost = losses[result.winner]
            if lost >= winner.units:
                raise RuleError("C26", "The winner must have at least 1 unit left.")
            return
        left = [force for force, lost in losses if lost < force.units]
        if len({bool(force.column) if self.front.has_garrison else force.owner for force in left}) < 2:
            raise RuleError("C26", "After a draw the fight goes on, so two sides must have a unit left.")

    def apply_result(self, world: ConcurrentWorld, result: BattleResult, say: Say) -> Steps:
        losses = self._losses(world, result)
        _take(world, self.front, losses)
        say(_losses_in_words(losses), rule="C26", places=self.front.places, depth="detail")
        if self.front.is_on(world):
            text = f"{self.front.title(world)}: nobody has won, so the survivors fight on."
            lost, strength = losses_since(world, self.front, self.opening), sum(n for _, n in self.opening)
            seats = list(dict.fromkeys(owner for owner, _ in self.opening))
            drawn = events.BattleEnded(place=self.front.site, losers=seats, losses=lost, strength=strength)
            say(text, rule="C26", event=drawn, seats=seats, places=self.front.places, size=strength)
        else:
            end_battle(world, self.front, self.opening, say, by_dice=False)
        return []

    def scene(self, world: ConcurrentWorld) -> Scene:
        return scene_of(world)

    def by_dice(self, world: ConcurrentWorld) -> Steps:
        return [self]


class Exchange(Step[ConcurrentWorld], saved_as="concurrent.Exchange"):
    """One roll: a die for each army."""

    battle: Battle

    def _rolling(self, world: ConcurrentWorld) -> list[Force]:
        forces = self.battle.front.forces(world)
        tied = [force for force in forces if force.owner in self.battle.tied]
        return tied if len(tied) > 1 else forces

    def asks(self, world: ConcurrentWorld) -> dict[str, Ask]:
        if not self.battle.front.is_on(world):
            return {}
        pools = [
            Pool(force.owner, f"{force.label} ({force.units})", force.die, 1, f"battle/{force.key}")
            for force in self._rolling(world)
        ]
        return {"dice": Roll(GM, self.battle.front.kind, pools)}

    def outcomes(self, world: ConcurrentWorld, key: str) -> list[Outcomes]:
        if self.battle.front.has_garrison:
            return invasion_outcomes(self._rolling(world), beats(world.settings))
        return lowest_outcomes(self._rolling(world))

    def shows(self, world: ConcurrentWorld) -> list[Block]:
        return brief_blocks(world, self.battle.front)

    def resolve(self, world: ConcurrentWorld, answers: Answers, say: Say) -> Steps:
        if not answers:
            return [self.battle]
        rolled: Rolled = answers["dice"]
        front, forces = self.battle.front, self._rolling(world)
        at_stake = stake(world.settings, [force.rank for force in front.forces(world)])
        faces = [throw.faces[0] for throw in rolled.throws]
        tied: list[str] = []
        if front.has_garrison:
            won = [beats(world.settings)(face, faces[-1]) for face in faces[:-1]]
            columns_lose, garrison_loses = invasion_losses(won, at_stake)
            lost = [*columns_lose, garrison_loses]
        else:
            low = lowest(faces)
            lost = [at_stake * (low == [index]) for index in range(len(forces))]
            tied = [forces[index].owner for index in low] if len(low) > 1 else []
        if say.listening:
            self._tell(world, forces, lost, at_stake, rolled, say)
        _take(world, front, list(zip(forces, lost, strict=True)))
        last = [shown(throw) for throw in rolled.throws] if say.listening else []
        return [self.battle.model_copy(update={"tied": tied, "last": last})]

    def _tell(
        self,
        world: ConcurrentWorld,
        forces: list[Force],
        lost: list[int],
        stake: int,
        rolled: Rolled,
        say: Say,
    ) -> None:
        front, dice, luck, chance = self.battle.front, [force.die for force in forces], [], None
        # Luck is counted in units: the stake of each comparison that an army won.
        if front.has_garrison:
            wins = beats(world.settings)
            chance = chance_of([not loss for loss in lost[:-1]], dice[:-1], dice[-1], wins)
            for force, loss in zip(forces[:-1], lost, strict=False):
                likely = stake * chance_of([True], [force.die], dice[-1], wins)
                luck.append(Luck(owner=force.owner, expected=likely, actual=stake - loss))
                luck.append(Luck(owner=forces[-1].owner, expected=stake - likely, actual=loss))
        elif any(lost):
            for force, loss, risk in zip(forces, lost, chances_of_lowest(dice), strict=True):
                luck.append(Luck(owner=force.owner, expected=stake * (1 - risk), actual=stake - loss))
                chance = risk if loss else chance
        weakest = min(front.forces(world), key=lambda force: force.rank).die.colour
        losses = Counter[str]()
        for force, loss in zip(forces, lost, strict=True):
            losses[force.owner] += min(loss, force.units)
        say(
            _losses_in_words(list(zip(forces, lost, strict=True))) if any(lost) else "A tie: roll again.",
            depth="detail",
            rule="11" if any(lost) else RULE_OF[front.kind],
            why=f"The weakest die in the battle is {weakest}, so each loser loses {counted(stake, 'unit')}.",
            event=events.Exchange(place=front.site, losses=dict(+losses)),
            seats=list(dict.fromkeys(force.owner for force in forces)),
            places=front.places,
            dice=rolled,
            chance=chance,
            luck=luck,
        )


def _more_to_come(world: ConcurrentWorld, front: Front) -> bool:
    leads_on = bool(world.surges) or not front.has_garrison or len(world.against(front.place)) > 1
    return not world.stand_alone and (leads_on or len(fronts(world)) > 1)


def _losses_in_words(losses: list[tuple[Force, int]]) -> str:
    sentences = [
        f"{force.label} loses {lost}, leaving {force.units - lost}."
        if lost < force.units
        else f"{force.label} is wiped out."
        for force, lost in losses
        if lost
    ]
    return " ".join(sentences) or "Nobody loses anything."


def _take(world: ConcurrentWorld, front: Front, losses: list[tuple[Force, int]]) -> None:
    for force, lost in losses:
        if force.column is None:
            world.units[front.place] = max(0, force.units - lost)
        elif lost < force.units:
            force.column.units -= lost
        else:
            world.columns.remove(force.column)
