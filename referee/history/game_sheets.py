"""What can be printed from a game in play."""

from functools import partial
from pkgutil import resolve_name

from referee.boards.model import Board
from referee.club.sheets import keepers_sheets
from referee.drawing.map import draw_map
from referee.engine.scene import Scene
from referee.engine.world import GM
from referee.history.printing import inline_with_photos, printed
from referee.store.club import Club
from referee.table.keepers import Sheets
from referee.table.table import Table


def blank_map(club: Club, board: Board) -> str:
    drawn = inline_with_photos(draw_map(board, Scene()), club.photo)
    return printed("blank_map.html", board.name, board=board, drawn=drawn)


def secret_sheets(table: Table, game: str, viewer: str) -> Sheets:
    """For the umpire of a game with hidden movement, or for one of its seats."""
    position = table.position(game)
    if not (position.game.fog and position.game.fog.sheets):
        return {}
    sheets: Sheets = resolve_name(position.game.fog.sheets)(position.world, viewer, table.club.photo)
    return sheets | (keepers_sheets(table, game) if viewer == GM else {})


def game_sheets(table: Table, game: str) -> Sheets:
    with table.paused(game):
        position = table.position(game)
        sheets = {} if position.game.fog else keepers_sheets(table, game)
    for title, maker in position.game.sheets.items():
        sheets[title] = partial(resolve_name(maker), position.world)
    if board := position.board:
        sheets["A blank map"] = partial(blank_map, table.club, board)
    return sheets
