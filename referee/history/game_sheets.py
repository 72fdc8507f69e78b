"""What can be printed from a game in play."""

from functools import partial
from pkgutil import resolve_name

from referee.boards.model import Board
from referee.club.sheets import keepers_sheets
from referee.drawing.map import draw_map
from referee.engine.blocks import Block, Group, Row, Text
from referee.engine.scene import Scene
from referee.engine.world import GM
from referee.history.play_sheet import play_sheet
from referee.history.printing import inline_with_photos, printed
from referee.screens.learning import primer_of
from referee.store.club import Club
from referee.table.keepers import Sheets
from referee.table.table import Table


def blank_map(club: Club, board: Board) -> str:
    drawn = inline_with_photos(draw_map(board, Scene()), club.photo)
    return printed("blank_map.html", board.name, board=board, drawn=drawn)


def secret_sheets(table: Table, game: str, viewer: str) -> Sheets:
    """For the umpire of a game with hidden movement, or for one of its seats."""
    position, title = table.position(game), table.row(game).title
    world, board, fog = position.world, position.board, position.game.fog
    if fog is None:
        return {}

    def sheet(heading: str, seat: str) -> str:
        # The umpire's view of a side runs ahead of what it has been told.
        told = seat and world.winners is None
        view, drawn = position.game.view(world, seat, {}) if told else fog.view(world, seat), None
        if board and view.scene:
            drawn = inline_with_photos(draw_map(board, view.scene), table.club.photo)
        blocks = _for_paper([*view.stage, *view.panels])
        subtitle = f"{title} · {view.headline}"
        return printed("secret_view.html", heading, subtitle=subtitle, seat=seat, map=drawn, blocks=blocks)

    seats = {"The true map": ""} if viewer == GM else {}
    seats |= {f"{world.name(seat)}'s report": seat for seat in world.seats if viewer in (GM, seat)}
    sheets: Sheets = {heading: partial(sheet, heading, seat) for heading, seat in seats.items()}
    return sheets | (keepers_sheets(table, game) if viewer == GM else {})


def _for_paper(blocks: list[Block]) -> list[Block]:
    """Every group lies open. Text for copying only repeats the rest."""
    kept: list[Block] = []
    for block in blocks:
        if isinstance(block, Group) and (inside := _for_paper(block.blocks)):
            kept.append(Group(block.title, inside))
        elif isinstance(block, Row) or (isinstance(block, Text) and not block.copyable):
            kept.append(block)
    return kept


def game_sheets(table: Table, game: str) -> Sheets:
    with table.paused(game):
        position = table.position(game)
        sheets = {} if position.game.fog else keepers_sheets(table, game)
    if primer := primer_of(position):
        sheets["A play sheet"] = partial(play_sheet, position, primer)
    for title, maker in position.game.sheets.items():
        sheets[title] = partial(resolve_name(maker), position.world)
    if board := position.board:
        sheets["A blank map"] = partial(blank_map, table.club, board)
    return sheets
