"""What can be printed from a game in play."""

from functools import partial
from pkgutil import resolve_name

from referee.boards.model import Board
from referee.drawing.map import draw_map
from referee.engine.scene import Scene
from referee.history.printing import inline_with_photos, printed
from referee.store.club import Club
from referee.table.keepers import Sheets, keepers
from referee.table.table import Table


def blank_map(club: Club, board: Board) -> str:
    drawn = inline_with_photos(draw_map(board, Scene()), club.photo)
    return printed("blank_map.html", board.name, board=board, drawn=drawn)


def game_sheets(table: Table, game: str) -> Sheets:
    sheets: Sheets = {}
    with table.sitting(game) as sitting:
        board = sitting.board
        for keeper in keepers():
            sheets |= keeper.sheets(table.club, sitting)
        for title, maker in sitting.game.sheets.items():
            sheets[title] = partial(resolve_name(maker), sitting.world)
    if board:
        sheets["A blank map"] = partial(blank_map, table.club, board)
    return sheets
