"""Which campaign a game is filed in, and under what name."""

import time

from referee.engine.errors import Refusal
from referee.store.filing import refile
from referee.store.journal import ChangeSet
from referee.store.tables import CampaignRow, GameRow
from referee.table.opening import clean_name, new_code
from referee.table.table import Table


def is_what_if(table: Table, row: GameRow) -> bool:
    """A branch alone is younger than its own first entry."""
    return row.created > table.journal.entry(row.id, 1).at


def usual_campaign(table: Table) -> str:
    """The name of the campaign that a new game joins: the latest that wasn't begun by a what-if game."""
    games = table.journal.games()
    for campaign in table.journal.campaigns():
        first = min((row for row in games if row.campaign == campaign.id), key=lambda row: row.created)
        if not is_what_if(table, first):
            return campaign.name
    return ""


def move_game(table: Table, game: str, campaign: str) -> CampaignRow:
    """File a game under a campaign's name: a known one is joined, and a new one begun.

    A campaign that is left with no games ends.
    """
    name = clean_name(campaign, "A campaign's name")
    with table.sitting(game) as sitting:
        if sitting.row.campaign is None:
            raise Refusal("Only a game belongs to a campaign.")
        known = next((c for c in table.journal.campaigns() if c.name.casefold() == name.casefold()), None)
        joined = known or CampaignRow(id=new_code(10), name=name, created=time.time())
        refile(table.database, game, joined)
        table.forget(game)
    return joined


def rename_game(table: Table, game: str, title: str) -> None:
    with table.sitting(game) as sitting:
        sitting.write(ChangeSet(game={"title": clean_name(title, "A game's name")}))
    table.watchers.wake(game)


def rename_campaign(table: Table, campaign: str, name: str) -> None:
    table.journal.rename_campaign(campaign, name)
