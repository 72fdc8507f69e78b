"""What can be printed from a game in play."""

from collections.abc import Callable
from functools import partial

from referee.boards.model import Board
from referee.drawing.map import draw_map
from referee.engine.scene import Scene
from referee.games.concurrent.umpire.order_sheets import order_sheets
from referee.games.concurrent.world import ConcurrentWorld
from referee.games.terrain.club.fields import waiting_fields
from referee.games.terrain.printing.card_sheets import set_up_sheet
from referee.history.printing import inline_with_photos, printed
from referee.store.club import Club
from referee.table.table import Table


def blank_map(club: Club, board: Board) -> str:
    drawn = inline_with_photos(draw_map(board, Scene()), club.photo)
    return printed("blank_map.html", board.name, board=board, drawn=drawn)


def game_sheets(table: Table, game: str) -> dict[str, Callable[[], str]]:
    """Each sheet's title, and the function that makes its page."""
    with table.sitting(game) as sitting:
        world, board = sitting.world, sitting.board
    sheets: dict[str, Callable[[], str]] = {}
    for field in waiting_fields(table, game):
        make = partial(set_up_sheet, field.title, field.field, table.club.photo, field.briefing)
        sheets[f"Set-up sheet: {field.title}"] = make
    if isinstance(world, ConcurrentWorld):
        sheets["Order sheets"] = partial(order_sheets, world)
    if board:
        sheets["A blank map"] = partial(blank_map, table.club, board)
    return sheets
