"""What the editor's panels may do to the board and to the plan."""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import suppress
from functools import partial

import flet as ft

from referee.boards.editor import Editor
from referee.boards.edits import places
from referee.boards.text import tidy
from referee.club import boards
from referee.club.board_tracing import Tracing, start_tracing
from referee.console.boards.plan import Plan
from referee.console.map_view import MapView
from referee.console.page import Page
from referee.console.widgets import Action
from referee.engine.errors import Refusal

Edit = Callable[[Editor], object]


class Editing(Page):
    """The store holds all that matters. The page keeps only what is being typed or pointed out."""

    def open(self, key: str = "", *_: str) -> None:
        self.key, self.club = key, self.table.club
        self.editor = boards.open_editor(self.club, key)
        self.map = MapView(self.console)
        self.lit: list[str] = []
        self._fields: dict[str, ft.TextField] = {}
        self._typed: dict[str, str] = {}
        self._unkept: dict[str, str] = {}
        """What is wrong with the text in each field, if anything."""
        self._fit = 1.0
        self.tracing: Tracing | None = None

    def edit(self, change: Edit) -> None:
        self.editor = boards.edit_board(self.club, self.key, change)
        if self._unkept:
            self.console.toast(f"{' '.join(self._unkept.values())} It stays as it was.")
        self._typed, self._unkept, self.lit = {}, {}, []

    def doing(self, change: Edit) -> Action:
        return partial(self.edit, change)

    def start_tracing(self) -> None:
        self.edit(partial(Editor.take, tool="trace"))
        start_tracing(self.club, self.key)

    def field(
        self,
        key: str,
        label: str,
        value: str,
        change: Callable[[Editor, str], object],
        *,
        then: Action | None = None,
        hint: str = "",
    ) -> ft.TextField:
        """Text that is saved key by key. While it won't do, what stood before the typing is kept."""

        def keep(words: str, editor: Editor) -> None:
            if next(reversed(self._typed), None) != key:
                editor.run = ""
            self._unkept.pop(key, None)
            try:
                change(editor, words)
            except Refusal as refusal:
                editor.drop_run()
                self._unkept[key] = str(refusal)

        def typed(words: str) -> None:
            boards.edit_board(self.club, self.key, partial(keep, words))
            # The field last typed in goes last.
            self._typed.pop(key, None)
            self._typed[key] = words

        def entered() -> None:
            words = self._typed.get(key, "")
            if tidy(words):
                self._unkept.pop(key, None)
            self.edit(lambda editor: tidy(words) and change(editor, words))
            if then:
                then()

        shown = self._typed.get(key, value)
        field = self.ui.field(label, shown, typed, on_submit=entered, hint=hint)
        field.key, field.capitalization, field.autocorrect = key, ft.TextCapitalization.WORDS, False
        self._fields[key] = field
        return field

    def focus(self, key: str) -> None:
        """Put the cursor in a field once it is on screen: autofocus gives way to whatever was tapped."""
        self._fields.clear()
        self._once_shown(lambda: self._fields[key].focus())

    def _once_shown(self, call: Callable[[], Awaitable[object]]) -> None:
        """Call a control's own method. Flet raises while the page is being built again, so keep trying."""

        async def keep_trying() -> None:
            for _ in range(100):
                await asyncio.sleep(0.03)
                with suppress(KeyError, RuntimeError, TimeoutError):
                    await call()
                    return

        self.console.flet_page.run_task(keep_trying)

    def bring(self, *shown: str) -> None:
        """Zoom in on some places, if the whole board is too small to read."""
        spots = [place for key, place in places(self.editor.board).items() if key in shown]
        zoom = 0.9 / (self._fit * Plan(self.editor).unit)
        if spots and zoom > 1.25:
            xs, ys = [spot.x for spot in spots], [spot.y for spot in spots]
            board = self.editor.board
            spread = max((max(xs) - min(xs)) / board.width, (max(ys) - min(ys)) / board.height, 0.01)
            middle = (min(xs) + max(xs)) / 2, (min(ys) + max(ys)) / 2
            self._once_shown(partial(self.map.show, *middle, min(zoom, 0.8 / spread)))

    def point_out(self, shown: list[str]) -> None:
        self.lit = shown
        self.bring(*shown)
