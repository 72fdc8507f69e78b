"""The dice tray. Each of its tools is a game of its own, but to the GM they are one place."""

from referee.engine.world import GM
from referee.games.registry import all_tools
from referee.screens.keypad import HABITS
from referee.store.journal import ChangeSet
from referee.table.opening import open_tool
from referee.table.table import Table


def last_tool(table: Table) -> str:
    return str((table.club.get("console", "tray") or {}).get("tool", all_tools()[0].name))


def take_up_tool(table: Table, name: str) -> str:
    """The id of a tool's game. Whose dice are rolled, and how they are entered, come from the last tool."""
    last = open_tool(table, last_tool(table))
    game = open_tool(table, name)
    if last != game:
        with table.sitting(last) as sitting:
            table_dice = sitting.row.table_dice
            habits = sitting.draft(GM, HABITS)
        with table.sitting(game) as sitting:
            sitting.write(ChangeSet(game={"table_dice": table_dice}, drafts={f"{GM}/{HABITS}": habits}))
        table.watchers.wake(game)
    table.club.put("console", {"tray": {"tool": name}})
    return game
