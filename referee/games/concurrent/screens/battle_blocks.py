"""The battle in hand as the room sees it, and the GM's choice of how to fight it."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from referee.engine.blocks import Block, Dice, Forecast, Group, Row, Text
from referee.engine.dice import Throw
from referee.engine.forms import Form
from referee.engine.odds import Odds
from referee.engine.scene import Icon, Scene
from referee.engine.words import counted
from referee.games.concurrent.rules.battle import Battle, Exchange, HowToFight
from referee.games.concurrent.rules.fronts import RULE_OF, Force, Front, LineUp, fronts
from referee.games.concurrent.rules.odds import battle_odds
from referee.games.concurrent.screens.view import scene_of
from referee.games.concurrent.settings import ConcurrentSettings
from referee.games.concurrent.world import ConcurrentWorld
from referee.kit.inputs import without_the_dice
from referee.kit.page import Page, Sent


@Battle.add_form
def battle_form(step: Battle, world: ConcurrentWorld, page: Page[HowToFight]) -> Form:
    front = step.front
    on_table = None if world.locked(front.place) else Sent("table")
    ways = without_the_dice(on_table, Sent("result"))
    form = Form("Fight this battle.", [ways], rule=rules_of(front), chosen=front.places)
    form.actions = [page.submit("Roll once", "roll"), page.submit("Fight it out", "battle")]
    leads_on = world.surges or not front.has_garrison or len(world.against(front.place)) > 1
    if leads_on or len(fronts(world)) > 1:
        form.prompt = "Fight this battle, or all of them."
        form.actions.append(page.submit("Resolve all", "round"))
    form.actions[-1].tone = "primary"
    return form


@Battle.add_public
def _before_a_roll(step: Battle, world: ConcurrentWorld) -> list[Block]:
    return battle_blocks(step.line_up(world), step.last)


@Exchange.add_public
def _during_a_roll(step: Exchange, world: ConcurrentWorld) -> list[Block]:
    return brief_blocks(step.battle.line_up(world))


@Battle.add_scene
def _scene(step: Battle, world: ConcurrentWorld) -> Scene:
    return scene_of(world)


def rules_of(front: Front) -> str:
    return f"{RULE_OF[front.kind]} 11 {'C12' if front.kind == 'spoils' else 'C10'}"


def battle_blocks(line_up: LineUp, last: Sequence[Throw] = ()) -> list[Block]:
    front, forces, settings = line_up.front, line_up.forces, line_up.world.settings
    blocks: list[Block] = [Text(front.title(line_up.world), "heading", RULE_OF[front.kind])]
    for force in forces:
        icon: Icon = "swords" if force.column else "shield"
        die = f"{force.die.colour.capitalize()} die"
        why = f"The {force.die.colour} die's faces: {' '.join(map(str, force.die.faces))}."
        blocks.append(Row(force.label, str(force.units), die, icon, force.owner, rule="C1", why=why))
    if any(throw.faces for throw in last):
        blocks.append(Dice(list(last)))
    ties = "Ties are rolled again."
    if front.has_garrison:
        ties = "Invaders win ties." if settings.attacker_wins_ties else "The garrison wins ties."
    blocks.append(Text(f"A lost roll costs {counted(line_up.at_stake, 'unit')}. {ties}", "muted", "11"))
    if front.has_garrison or len(forces) == 2:
        *ours, theirs = forces
        odds = partial(_odds, settings, ours, theirs, clash=not front.has_garrison)
        blocks.append(Forecast(max(ours, key=lambda force: force.units).owner, theirs.owner, odds))
    return blocks


def _odds(settings: ConcurrentSettings, ours: list[Force], theirs: Force, *, clash: bool) -> Odds:
    odds = battle_odds(settings, [force.units for force in ours], theirs.units, clash=clash)
    if len({force.owner for force in ours}) == 1:
        return odds
    return replace(odds, policy="For all the invaders together. If they win, they fight for the spoils.")


def brief_blocks(line_up: LineUp) -> list[Block]:
    """Short enough to leave the keypad for real dice on the screen."""
    heading, *rest = battle_blocks(line_up)
    armies = " · ".join(f"{line_up.world.name(force.owner)} {force.units}" for force in line_up.forces)
    return [heading, Group(armies, rest, folded=True)]
