"""One battle in the dice tray: the GM sizes up the armies, and they fight by the game's own rolls."""

from functools import partial
from typing import Any, Literal, Self

from pydantic import Field

from referee.engine.asks import Answers, Decision
from referee.engine.battles import BattleResult
from referee.engine.blocks import Block, Button, Choices, Draft, Forecast, Row
from referee.engine.dice import Outcomes, Pool, Rolled, Throw
from referee.engine.errors import Refusal
from referee.engine.forms import Form
from referee.engine.narration import Say, shown
from referee.engine.words import listed
from referee.engine.world import COLOURS, GM, Model, World
from referee.games.concurrent.rules import rolls
from referee.games.concurrent.rules.aftermath import Opening, merge, tell_of_draw, tell_of_end
from referee.games.concurrent.rules.dice import die_for
from referee.games.concurrent.rules.fronts import Front, LineUp
from referee.games.concurrent.rules.odds import battle_odds
from referee.games.concurrent.rules.table_battle import TableBattle
from referee.games.concurrent.screens.battle_blocks import battle_blocks, brief_blocks, rules_of
from referee.games.concurrent.settings import DEFAULTS, PRESETS, RISK2, ConcurrentSettings
from referee.games.concurrent.world import Column, Some
from referee.games.miniatures.steps import type_result
from referee.kit.inputs import To, pick_one, stepper, without_the_dice
from referee.kit.page import DraftModel, Page, Sent
from referee.kit.steps import Decide, Steps
from referee.kit.tray import Tool

FIELD = "the country"
SIDES = ("the west", "the north", "the east", "the south", "the sea")
DEFENDER = "blue"

HowToFight = Literal["roll", "battle", "result"]


class TrayWorld(World):
    """It has no players and no map, so colours and places are called what they are."""

    settings: ConcurrentSettings = DEFAULTS

    def name(self, owner: str | None) -> str:
        return owner.title() if owner in COLOURS else super().name(owner)

    def called(self, place: str) -> str:
        return place


class Attacker(Model):
    owner: Literal["red", "green", "yellow", "purple", "orange"] = "red"
    units: Some = 6


class Skirmish(Model):
    clash: bool = False
    preset: Literal["concurrent", "risk2"] = "concurrent"
    attackers: list[Attacker] = Field(default=[Attacker()], min_length=1, max_length=len(SIDES))
    defender: Some = 4

    @property
    def settings(self) -> ConcurrentSettings:
        return RISK2 if self.preset == "risk2" else DEFAULTS


class SkirmishDraft(DraftModel):
    armies: Skirmish | None = None


class DrawUp(Decide[TrayWorld, Skirmish], saved_as="concurrent.DrawUp"):
    key = "armies"

    last: Skirmish = Skirmish()

    def ask(self, world: TrayWorld) -> Decision:
        return self.decision(GM, "armies")

    def check_answer(self, world: TrayWorld, answer: Skirmish) -> None:
        if answer.clash and len(answer.attackers) > 1:
            raise Refusal("A clash is between just two armies.")

    def carry_out(self, world: TrayWorld, answer: Skirmish, say: Say) -> Steps[TrayWorld]:
        world.settings = answer.settings
        ours = listed(f"{world.name(army.owner)}'s {army.units}" for army in answer.attackers)
        say(f"{ours} against {world.name(DEFENDER)}'s {answer.defender}.")
        if answer.clash:
            west, east = SIDES[0], SIDES[2]
            front = Front(kind="clash", place=east, other=west)
            columns = [
                Column(origin=west, target=east, **dict(answer.attackers[0])),
                Column(origin=east, target=west, owner=DEFENDER, units=answer.defender),
            ]
        else:
            front = Front(kind="mass invasion" if len(answer.attackers) > 1 else "invasion", place=FIELD)
            sides = zip(SIDES, answer.attackers, strict=False)
            columns = [Column(origin=side, target=FIELD, **dict(army)) for side, army in sides]
        return [FightOut.begun(world, front, columns, answer.defender), DrawUp(last=answer)]

    def show(self, world: TrayWorld, page: Page[Skirmish, SkirmishDraft]) -> Form:
        armies = page.draft.armies or self.last
        attackers, settings, clash = armies.attackers, armies.settings, armies.clash

        def edit(**changes: object) -> Draft:
            return page.edit(armies=dict(armies) | changes)

        def resize(index: int, units: int) -> Draft:
            resized = Attacker(owner=attackers[index].owner, units=units)
            return edit(attackers=[*attackers[:index], resized, *attackers[index + 1 :]])

        kinds = [
            Button("Invasion", edit(clash=False), selected=not clash),
            Button("Clash", edit(clash=True, attackers=attackers[:1]), selected=clash),
        ]
        blocks: list[Block] = [Choices("", kinds, 2)]
        for index, army in enumerate(attackers):
            label = world.name(army.owner) + ("" if clash else f" from {SIDES[index]}")
            die = die_for(army.units, settings).colour.capitalize()
            blocks.append(Row(label, str(army.units), f"{die} die", "swords", army.owner))
            blocks.append(_sizing(f"Attacker {index + 1}", army.units, partial(resize, index)))
        die = die_for(armies.defender, settings, garrison=not clash).colour.capitalize()
        blocks.append(Row(world.name(DEFENDER), str(armies.defender), f"{die} die", "shield", DEFENDER))
        blocks.append(_sizing("Defender", armies.defender, lambda units: edit(defender=units)))
        columns = [army.units for army in attackers]
        odds = partial(battle_odds, settings, columns, armies.defender, clash=clash)
        blocks.append(Forecast(attackers[0].owner, DEFENDER, odds))
        if not clash:
            owners = dict.fromkeys(army.owner for army in attackers)
            rival = [colour for colour in COLOURS[2:6] if colour not in owners][:1]
            more = [
                Button(owner.title(), edit(attackers=[*attackers, {"owner": owner, "units": 4}]), owner=owner)
                for owner in [*owners, *rival]
                if len(attackers) < len(SIDES)
            ]
            fewer = [Button("One fewer", edit(attackers=attackers[:-1]))] if len(attackers) > 1 else []
            blocks.append(Choices("Add a column, for a mass invasion", more + fewer))
        presets = {name: preset.title for name, preset in PRESETS.items()}
        blocks.append(pick_one("Rules", presets, armies.preset, lambda name: edit(preset=name), 2))
        fight = page.submit("Fight", armies, icon="swords", tone="primary")
        return Form("Size up the armies.", blocks, [fight])


def _sizing(name: str, units: int, to: To[int]) -> Choices:
    return Choices("", stepper(units, to, least=1, by=(-5, -1, 1, 5), name=name), 4)


class FightOut(Tool[TrayWorld, HowToFight], TableBattle[TrayWorld], saved_as="concurrent.FightOut"):
    what = "battle"

    front: Front
    columns: list[Column]
    garrison: int
    opening: Opening = []
    tied: list[str] = []
    dice: list[Throw] = []
    last: HowToFight = "roll"

    @classmethod
    def begun(cls, world: TrayWorld, front: Front, columns: list[Column], garrison: int) -> Self:
        opening = [(force.owner, force.units) for force in front.forces(world, columns, DEFENDER, garrison)]
        return cls(front=front, columns=columns, garrison=garrison, opening=opening)

    def line_up(self, world: TrayWorld) -> LineUp:
        forces = self.front.forces(world, self.columns, DEFENDER, self.garrison)
        return LineUp(world, self.front, forces, self.tied)

    def applies(self, world: TrayWorld) -> bool:
        return bool(self.columns and self.garrison) if self.front.has_garrison else len(self.columns) > 1

    def instead(self, world: TrayWorld, say: Say) -> Steps[TrayWorld]:
        return self._end(world, say, by_dice=True)

    def _end(self, world: TrayWorld, say: Say, *, by_dice: bool) -> Steps[TrayWorld]:
        merge(self.columns, FIELD)
        sequel = f" with {self.columns[0].units} left" if self.front.kind == "clash" else ""
        tell_of_end(self.line_up(world), self.opening, say, by_dice=by_dice, sequel=sequel)
        if len(self.columns) < 2:
            return []
        return [FightOut.begun(world, Front(kind="spoils", place=FIELD), self.columns, 0)]

    def show(self, world: TrayWorld, page: Page[HowToFight]) -> Form:
        actions = [page.submit("Roll once", "roll"), page.submit("Fight it out", "battle", tone="primary")]
        return Form(
            "Fight this battle.", [without_the_dice(None, Sent("result"))], actions, rules_of(self.front)
        )

    def shows(self, world: TrayWorld) -> list[Block]:
        line_up = self.line_up(world)
        return brief_blocks(line_up) if self.rolling else battle_blocks(line_up, self.dice)

    def pools(self, world: TrayWorld) -> list[Pool]:
        return rolls.dice_for(self.line_up(world))

    def results(self, world: TrayWorld) -> list[Outcomes]:
        return rolls.results_of_roll(self.line_up(world))

    def read(self, world: TrayWorld, rolled: Rolled, say: Say) -> Self:
        after = self.model_copy(deep=True)
        losses, after.tied = rolls.read_roll(after.line_up(world), rolled, say)
        after.garrison = rolls.take_losses(losses, after.columns, after.garrison)
        after.dice = list(map(shown, rolled.throws))
        after.rolling = self.last == "battle"
        return after

    def resolve(self, world: TrayWorld, answers: Answers, say: Say) -> Steps[TrayWorld]:
        if "result" in answers.values():
            return [type_result(self)]
        return super().resolve(world, answers, say)

    def apply_result(self, world: TrayWorld, result: BattleResult, say: Say) -> Steps[TrayWorld]:
        after = self.model_copy(deep=True)
        losses = after.losses(world, result)
        after.garrison = rolls.take_losses(losses, after.columns, after.garrison)
        say(rolls.losses_in_words(losses), rule="C26", depth="detail")
        if not after.applies(world):
            return after._end(world, say, by_dice=False)
        tell_of_draw(after.line_up(world), self.opening, say)
        return [FightOut.begun(world, self.front, after.columns, after.garrison)]

    def by_dice(self, world: TrayWorld) -> Steps[TrayWorld]:
        return [self]


def upgrade_battle(saved: dict[str, Any], version: int) -> dict[str, Any]:
    """Up to version 2, this battle was fought on a small board of its own, by the game's steps."""
    if version != 2:
        return saved
    world, steps = saved["world"], saved["agendas"][0]["steps"]
    saved["world"] = {name: world[name] for name in TrayWorld.model_fields if name in world}
    if len(steps) > 1:
        battle = steps[0].get("battle") or steps[0].get("engagement") or steps[0]
        fight = {name: battle[name] for name in ("front", "opening", "tied")}
        fight |= {"columns": world["columns"], "garrison": world["units"][FIELD], "dice": battle["last"]}
        fight |= {"rolling": "battle" in steps[0], "last": "battle" if battle["to_the_end"] else "roll"}
        steps[:-1] = [{"step": FightOut.saved_as, **fight}]
    return saved
