"""Blocks that several screens share: a force, a battle, its odds."""

from collections.abc import Sequence
from functools import partial

from referee.engine.blocks import Block, Forecast, Group, Row
from referee.engine.scene import Token
from referee.engine.words import counted
from referee.games.ayla.rules.combat import Fighter, dice_of, fighters
from referee.games.ayla.rules.odds import melee_odds
from referee.games.ayla.rules.stands import ICONS, KINDS, Kind, brief, less, so_many
from referee.games.ayla.settings import AylaSettings
from referee.games.ayla.world import AylaWorld


def up_to(face: int) -> str:
    return "1" if face == 1 else f"1–{face}"


def tokens(owner: str, stands: Sequence[Kind], faint: Sequence[Kind] = ()) -> list[Token]:
    """One counter for each kind. Those that have moved, or are only planned, are `faint`."""
    firm = less(stands, faint)
    return [
        Token(owner, str(count) if count > 1 else "", ICONS[kind], faint=pale)
        for pale, part in ((False, firm), (True, less(stands, firm)))
        for kind in KINDS
        if (count := part.count(kind))
    ]


def why_hits(settings: AylaSettings, side: Fighter) -> str:
    parts = [f"{so_many(side.stands.count(k), k)} × {settings.dice[k]}" for k in KINDS if k in side.stands]
    number = f"{settings.hits_on}"
    if side.hits_on > settings.hits_on:
        number += f" + {side.hits_on - settings.hits_on} for Ito"
    if side.hits_now_on > side.hits_on:
        number += f" + {side.hits_now_on - side.hits_on} for the ambush"
    dice = counted(dice_of(settings, side.stands), "die", "dice")
    return f"{' + '.join(parts) or 'No stands'} = {dice}, hitting up to {number}."


def side_row(settings: AylaSettings, name: str, owner: str, side: Fighter) -> Row:
    dice = counted(dice_of(settings, side.stands), "die", "dice")
    detail = f"{brief(side.stands) or 'No stands'} · hits on {up_to(side.hits_now_on)}"
    return Row(name, dice, detail, owner=owner, rule="11", why=why_hits(settings, side))


def sides_of(
    world: AylaWorld, attacker: str, stands: Sequence[Kind], place: str, rounds: int = 0
) -> list[Block]:
    owners = attacker, world.holder(place)
    sides = zip(owners, fighters(world, attacker, stands, place, rounds), strict=True)
    return [side_row(world.settings, world.name(owner), owner, side) for owner, side in sides]


def fight_forecast(
    world: AylaWorld, attacker: str, stands: Sequence[Kind], place: str, rounds: int = 0
) -> Forecast:
    ours, theirs = fighters(world, attacker, stands, place, rounds)
    return Forecast(attacker, world.holder(place), partial(melee_odds, ours, theirs, world.settings))


def battle_title(world: AylaWorld, place: str) -> str:
    if not world.campaign:
        return "Melee"
    return f"{'Battle' if place in world.provinces else 'Ambush'} {world.at(place)}"


def battle_blocks(world: AylaWorld, place: str, *, folded: bool, odds: bool = True) -> list[Block]:
    battle, title = world.battles[place], battle_title(world, place)
    blocks = sides_of(world, battle.attacker, battle.stands, place, battle.rounds)
    if odds and battle.stands and world.stands_at(place):
        blocks.append(fight_forecast(world, battle.attacker, battle.stands, place, battle.rounds))
    if folded:
        title += ": sides and odds" if odds else ": the sides"
    elif battle.rounds:
        title = f"Round {battle.rounds}: {counted(battle.last_hits[0], 'hit')} to {battle.last_hits[1]}"
    return [Group(title, blocks, folded)]
