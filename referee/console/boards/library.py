"""The club's boards, the shipped ones, and the ways to start another."""

from functools import partial
from random import Random

import flet as ft

from referee.boards.checks import summary
from referee.boards.edits import blank_board
from referee.boards.generator import generate_board
from referee.boards.model import Board
from referee.boards.shipped import SHIPPED, shipped_board
from referee.club import boards
from referee.club.board_files import SeveralMaps
from referee.console.boards.buttons import export_button, game_rows
from referee.console.boards.thumbnail import thumbnail
from referee.console.club_page import ClubPage
from referee.drawing.palette import LEAD, SEA, SMALL
from referee.history.game_sheets import blank_map


class Library(ClubPage):
    title = "Boards"
    subtitle = "Play on the board that lies on your table"

    def open(self, *_: str) -> None:
        self.club = self.table.club
        boards.drop_untouched(self.club)
        self._thumbnails: dict[str, tuple[Board, list[str]]] = {}

    def build(self) -> ft.Control:
        ui, columns = self.ui, 3 if self.console.wide else 2 if self.console.width >= 600 else 1
        starts = [
            ui.file_button(
                "From a photo",
                lambda _, data: self._edit(boards.board_from_photo(self.club, data)),
                photo=True,
                icon=ft.Icons.PHOTO_CAMERA_OUTLINED,
                detail="Of a printed board, or a drawing",
                left=True,
            ),
            ui.file_button(
                "Import a map",
                self._import,
                icon=ft.Icons.FILE_OPEN_OUTLINED,
                detail="Conquest, Domination, CSV or a zip",
                left=True,
            ),
            ui.button(
                "From nothing",
                partial(self._try, blank_board(boards.NEW_NAME)),
                icon="pencil",
                detail="Points, hexes or squares on a blank sheet",
                left=True,
            ),
            ui.button(
                "A new island",
                partial(self.console.show, "How many regions?", self._islands),
                icon=ft.Icons.LANDSCAPE_OUTLINED,
                detail="Drawn for you, at random",
                left=True,
            ),
        ]
        parts: list[ft.Control] = [ui.label("New board"), ui.grid(starts, min(columns, 2))]
        shelves = {
            "The club's boards": dict(reversed(boards.own_boards(self.club).items())),
            "With Referee": {name: shipped_board(name) for name in SHIPPED},
        }
        for title, shelf in shelves.items():
            if shelf:
                parts += [
                    ui.label(title),
                    ui.grid([self._card(*each) for each in shelf.items()], columns, 12),
                ]
        return ui.page(parts, 1040)

    def _edit(self, key: str) -> None:
        self.console.go(f"/boards/{key}")

    def _import(self, name: str, data: bytes, which: str = "") -> None:
        try:
            self._edit(boards.import_board(self.club, name, data, which))
        except SeveralMaps as several:
            choices = {file: partial(self._import, name, data, file) for file in several.maps}
            self.console.show(
                "Which map?",
                lambda: [self.ui.button(file, take, left=True) for file, take in choices.items()],
            )

    def _islands(self) -> list[ft.Control]:
        def draw(regions: int) -> None:
            self._edit(boards.save_board(self.club, generate_board(regions, Random()), "check"))

        sizes = [
            self.ui.button(str(size), partial(draw, size), fill=True) for size in (8, 12, 16, 20, 30, 40)
        ]
        return [self.ui.grid(sizes, 3)]

    def _try(self, board: Board) -> None:
        boards.drop_untouched(self.club)
        self._edit(boards.start_board(self.club, board))

    def _copy(self, board: Board) -> None:
        self._edit(boards.save_board(self.club, board))

    def _card(self, key: str, board: Board) -> ft.Control:
        ui, name = self.ui, board.name
        if key not in self._thumbnails or self._thumbnails[key][0] != board:
            self._thumbnails[key] = board, thumbnail(self.club, board)
        layers: list[ft.Control] = [
            ft.Image(self.ui.lettered(layer), fit=ft.BoxFit.CONTAIN, exclude_from_semantics=True)
            for layer in self._thumbnails[key][1]
        ]
        picture = ft.Container(
            ft.Stack(layers, fit=ft.StackFit.EXPAND),
            height=170,
            bgcolor=SEA,
            border_radius=8,
            clip_behavior=ft.ClipBehavior.HARD_EDGE,
        )
        if key in SHIPPED:
            change = ui.button("Edit a copy", partial(self._try, board), id=f"Copy {name}", expand=1)
        else:
            change = ui.button("Edit", partial(self._edit, key), icon="pencil", id=f"Edit {name}", expand=1)
        play = partial(self._play, key, board)
        buttons = [
            ui.button("Play", play, icon="flag", id=f"Play on {name}", expand=1),
            change,
            ui.icon_button(
                ft.Icons.MORE_VERT,
                f"More for {name}",
                partial(self.console.show, name, partial(self._more, key, board)),
            ),
        ]
        words = [
            ui.text(name, LEAD, bold=True, lines=1),
            ui.text(summary(board), SMALL, ui.theme.muted, lines=1),
        ]
        return ui.card(picture, ui.column(words, 0), ft.Row(buttons, spacing=6), key=key)

    def _play(self, key: str, board: Board) -> None:
        self.console.show(f"Play on {board.name}", lambda: game_rows(self.console, key, board))

    def _more(self, key: str, board: Board) -> list[ft.Control]:
        ui, console = self.ui, self.console
        parts: list[ft.Control] = [
            export_button(console, key),
            ui.button(
                "Print",
                url=console.printout(f"board {key}", partial(blank_map, self.club, board)),
                icon=ft.Icons.PRINT_OUTLINED,
                left=True,
            ),
            ui.button("Make a copy", partial(self._copy, board), icon=ft.Icons.CONTENT_COPY, left=True),
        ]
        if key not in SHIPPED:
            question = f"Delete {board.name}? Games that were started on it keep their own copy."
            delete = partial(boards.delete_board, self.club, key)
            ask = partial(console.confirm, question, "Delete", delete, danger=True)
            parts.append(ui.button("Delete", ask, icon=ft.Icons.DELETE_OUTLINE, tone="danger", left=True))
        return [*parts, ui.muted(board.credit)] if board.credit else parts
