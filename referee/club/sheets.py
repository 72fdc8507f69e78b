"""Print sheets for what a game has borrowed from the club."""

from referee.table.keepers import Sheets, keepers
from referee.table.table import Table


def keepers_sheets(table: Table, game: str) -> Sheets:
    sheets: Sheets = {}
    with table.sitting(game) as sitting:
        for keeper in keepers():
            sheets |= keeper.sheets(table.club, sitting)
    return sheets
