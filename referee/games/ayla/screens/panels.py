"""Blocks that several screens share: a force, the sides of a battle, its odds."""

from collections.abc import Sequence
from functools import partial

from referee.engine.blocks import Block, Forecast, Row
from referee.engine.scene import Token
from referee.engine.words import counted
from referee.engine.world import World
from referee.games.ayla.rules.combat import Fighter
from referee.games.ayla.rules.odds import melee_odds
from referee.games.ayla.rules.reports import why_hits
from referee.games.ayla.rules.rolls import up_to
from referee.games.ayla.rules.stands import Kind, less, tally
from referee.games.ayla.settings import AylaSettings
from referee.games.ayla.world import AylaWorld


def tokens(world: AylaWorld, owner: str, stands: Sequence[Kind], faint: Sequence[Kind] = ()) -> list[Token]:
    """One counter for each kind. Those that have moved, or are only planned, are `faint`."""
    firm = less(stands, faint)
    return [
        Token(owner, str(count) if count > 1 else "", world.roster.icon[kind], faint=pale)
        for pale, part in ((False, firm), (True, less(stands, firm)))
        if part
        for kind, count in tally(part)
    ]


def side_rows(
    world: World, settings: AylaSettings, owners: Sequence[str], sides: Sequence[Fighter]
) -> list[Block]:
    rows: list[Block] = []
    for owner, side in zip(owners, sides, strict=True):
        detail = f"{side.roster.brief(side.stands) or 'No stands'} · hits on {up_to(side.hits_now_on)}"
        dice = counted(side.dice, "die", "dice")
        rows.append(
            Row(world.name(owner), dice, detail, owner=owner, rule="11", why=why_hits(settings, side))
        )
    return rows


def fight_forecast(owners: Sequence[str], sides: Sequence[Fighter]) -> Forecast:
    return Forecast(owners[0], owners[1], partial(melee_odds, *sides))


def round_title(rounds: int, hits: tuple[int, int]) -> str:
    return f"Round {rounds}: {counted(hits[0], 'hit')} to {hits[1]}"
