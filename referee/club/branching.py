"""What-if games: a copy of a game from the start of one of its turns, which then goes its own way."""

import time

from referee.engine.errors import Refusal
from referee.engine.events import Noted
from referee.engine.narration import Line
from referee.engine.world import GM, LONGEST_NAME
from referee.sitting.log import is_over
from referee.store.copying import copy_game
from referee.store.journal import ChangeSet
from referee.store.queries import turn_starts
from referee.store.tables import CampaignRow, EntryRow, GameRow
from referee.table.opening import new_code
from referee.table.pending_entry import row_changes, stored
from referee.table.table import Table

_WHAT_IFS = ": what if"


def branch(table: Table, game: str, entry: int) -> str:
    """Copy a game as it stood after an entry that began a turn, and return the copy's id.

    The copy has new dice and codes. It goes into a campaign of its own, so the standings don't count it.
    """
    with table.sitting(game) as sitting:
        row = sitting.row
        if row.campaign is None:
            raise Refusal("Only a game can be branched.")
        if entry != sitting.live.number and entry not in turn_starts(table.database, game):
            raise Refusal("That turn has been undone, so there is nothing to branch from.")
        source = table.journal.entry(game, entry)
        state = sitting.load(source.snapshot)
        if state.world.winners is not None:
            raise Refusal("The game was over by then. Choose an earlier turn.")
        now = time.time()
        turn = source.turn
        campaign = _what_ifs(table, row.campaign)
        suffix = f" from turn {turn}" if turn else " from the start"
        copy = GameRow(
            **row.model_dump(include={"rules", "preset", "preset_settings", "table_dice", "odds", "timer"}),
            id=new_code(10),
            campaign=campaign.id,
            title=row.title[: LONGEST_NAME - len(suffix)].rstrip() + suffix,
            created=now,
            updated=now,
            join_code=new_code(),
            screen_code=new_code(),
            entries=entry + 1,
        )
        copy.sqlmodel_update(row_changes(sitting.game, copy, state))
        line = Line(
            text=f"Here this what-if game parts from “{row.title}”.",
            depth="headline",
            event=Noted(kind="branch"),
            turn=turn,
        )
        parting = EntryRow(
            game=copy.id,
            number=entry + 1,
            at=now,
            actor=GM,
            kind="note",
            label="",
            turn=turn,
            live=entry,
            before=entry,
            lines=stored([line]),
            snapshot=source.snapshot,
        )
        if sitting.difference:
            # The copy starts from the table as it is, even if this game has never stored that.
            sitting.write(ChangeSet(laid=sitting.difference.laid))
        if not is_over(row):
            text = (
                f"The GM starts a what-if game{suffix}. It holds a copy of this game's secrets at that point."
            )
            table.announce(game, Line(text=text, event=Noted(kind="peek")))
        # After the announcement, so that the copy is the game that Resume opens.
        copy.updated = time.time()
        copy_game(table.database, game, copy, campaign, parting)
    return copy.id


def _what_ifs(table: Table, campaign: str) -> CampaignRow:
    campaigns = table.journal.campaigns()
    name = next(known.name for known in campaigns if known.id == campaign).removesuffix(_WHAT_IFS)
    name = name[: LONGEST_NAME - len(_WHAT_IFS)].rstrip() + _WHAT_IFS
    found = next((known for known in campaigns if known.name.casefold() == name.casefold()), None)
    return found or CampaignRow(id=new_code(10), name=name, created=time.time())
