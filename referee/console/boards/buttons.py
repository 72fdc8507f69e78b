"""What the library and the editor both offer for a board: the games to play on it, and its export."""

from collections.abc import Callable
from functools import partial

import flet as ft

from referee.boards.model import Board
from referee.club import boards
from referee.console.shell import Console
from referee.console.widgets import Action

Fill = Callable[[Board], Board]


def game_rows(
    console: Console, key: str, board: Board, mend: Callable[[str, Fill], Action] | None = None
) -> list[ft.Control]:
    """Each board game, with what the board lacks for it. `mend` gives the action that fills a lack in."""
    ui, rows = console.ui, list[ft.Control]()
    for game, lacks in boards.suitability(board):
        if not lacks:
            detail = "The board suits it"
        else:
            detail = f"The board isn't ready for {game.usual_players} players" if mend else lacks[0].text
        play = partial(console.go, f"/new/{game.name}/{key}")
        start = play if board.territories else partial(console.toast, "Place some territories first.")
        rows.append(
            ui.button(game.title, start, icon=game.icon, detail=detail, id=f"Play {game.name}", left=True)
        )
        for number, lack in enumerate(lacks if mend else []):
            aside = "Or play without it: the game's set-up offers that." if lack.switch_off else ""
            row = [ui.icon("cross", ui.theme.danger, 14), ui.named(lack.text, aside)]
            if lack.fill and mend:
                row.append(ui.button("Fill in", mend(game.title, lack.fill), id=f"Fill {game.name} {number}"))
            rows.append(ft.Container(ft.Row(row, spacing=8), padding=ft.Padding.only(left=10)))
    return rows


def export_button(console: Console, key: str) -> ft.Control:
    export = partial(boards.export_board, console.venue.table.club, key)
    detail = "One file to share, with any picture inside"
    return console.ui.save_button("Export", export, icon=ft.Icons.SAVE_ALT, detail=detail, left=True)
