"""The battle in hand as the room sees it, and the questions that enter a roll as just its result."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from referee.engine.blocks import Block, Dice, Forecast, Group, Row, Text
from referee.engine.dice import Outcomes, Throw
from referee.engine.odds import Odds
from referee.engine.words import counted
from referee.games.concurrent.rules.combat import Beats, stake
from referee.games.concurrent.rules.fronts import RULE_OF, Force, Front
from referee.games.concurrent.rules.odds import battle_odds
from referee.games.concurrent.settings import ConcurrentSettings
from referee.games.concurrent.world import ConcurrentWorld


def battle_blocks(world: ConcurrentWorld, front: Front, last: Sequence[Throw]) -> list[Block]:
    if not front.is_on(world):
        return []
    forces, settings = front.forces(world), world.settings
    blocks: list[Block] = [Text(front.title(world), "heading", RULE_OF[front.kind])]
    for force in forces:
        blocks.append(
            Row(
                force.label,
                str(force.units),
                f"{force.die.colour.capitalize()} die",
                icon="swords" if force.column else "shield",
                owner=force.owner,
                rule="C1",
                why=f"The {force.die.colour} die's faces: {' '.join(map(str, force.die.faces))}.",
            )
        )
    if any(throw.faces for throw in last):
        blocks.append(Dice(list(last)))
    ties = "Ties are rolled again."
    if front.has_garrison:
        ties = "Invaders win ties." if settings.attacker_wins_ties else "The garrison wins ties."
    at_stake = stake(settings, [force.rank for force in forces])
    blocks.append(Text(f"A lost roll costs {counted(at_stake, 'unit')}. {ties}", "muted", "11"))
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


def brief_blocks(world: ConcurrentWorld, front: Front) -> list[Block]:
    """Short enough to leave the keypad for real dice on the screen."""
    if not front.is_on(world):
        return []
    heading, *rest = battle_blocks(world, front, [])
    armies = " · ".join(f"{world.name(force.owner)} {force.units}" for force in front.forces(world))
    return [heading, Group(armies, rest, folded=True)]


def invasion_outcomes(forces: Sequence[Force], wins: Beats) -> list[Outcomes]:
    """One question for each column. They share a garrison's face that every column can beat or lose to."""
    *columns, garrison = forces
    for face in sorted(set(garrison.die.faces)):
        if all(wins(max(c.die.faces), face) and not wins(min(c.die.faces), face) for c in columns):
            return [
                Outcomes(
                    f"{column.label} against {garrison.label}",
                    {
                        "Invader wins": {index: [max(column.die.faces)], len(columns): [face]},
                        "Garrison wins": {index: [min(column.die.faces)], len(columns): [face]},
                    },
                )
                for index, column in enumerate(columns)
            ]
    return []


def lowest_outcomes(forces: Sequence[Force]) -> list[Outcomes]:
    choices: dict[str, dict[int, list[int]]] = {}
    for loser in forces:
        faces = [min(force.die.faces) if force is loser else max(force.die.faces) for force in forces]
        if sum(face <= min(loser.die.faces) for face in faces) == 1:
            label = f"{loser.label} ({loser.owner})" if loser.label in choices else loser.label
            choices[label] = {index: [face] for index, face in enumerate(faces)}
    return [Outcomes("Who rolled lowest, after any ties?", choices)] if choices else []
