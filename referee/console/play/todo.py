"""The console's to-do list for the real table."""

from functools import partial
from typing import TYPE_CHECKING

import flet as ft

from referee.console.kit import TARGET, Action, Kit
from referee.drawing.palette import BODY, PIN, SMALL
from referee.store.laid import Chore
from referee.table import checking, ticks
from referee.table.todo import ChoreList, ToDo

if TYPE_CHECKING:
    from referee.console.play.page import GamePage

_MOST_UNFOLDED = 60
_MOST_IN_A_LIST = 100


def tick_row(
    ui: Kit, id: str, words: str, detail: str, tick: Action | None, beside: ft.Control, owner: str = ""
) -> ft.Control:
    """With no `tick` it is done. It keeps its shape then, so that the rows below stay under the finger."""
    box = ft.Icons.CHECK_BOX_OUTLINE_BLANK if tick else ft.Icons.CHECK_BOX
    name = ". ".join(filter(None, (words if tick else f"Done: {words}", detail)))
    button = ui.button(
        words,
        tick,
        icon=box,
        owner=owner,
        detail=detail,
        tone="plain" if tick else "refused",
        name=name,
        id=f"{'tick' if tick else 'done'} {words}",
        key=f"{'tick' if tick else 'done'} {id}",
        left=True,
        expand=1,
    )
    return ft.Row([button, beside], spacing=0, key=id)


class ToDoList:
    def __init__(self, page: "GamePage", todo: ToDo) -> None:
        self.page, self.ui, self.todo = page, page.ui, todo
        viewer = page.screen.viewer or ""
        self._tick = partial(ticks.tick, page.table, page.game, viewer)
        self._take_back = partial(ticks.take_back, page.table, page.game, viewer)

    def strip(self) -> ft.Control:
        """Under the map: the count stays in view, and the lines scroll."""
        return self.ui.kept("todo", (self.page.game, self.todo), self._strip)

    def _strip(self) -> ft.Control:
        ui = self.ui
        whole = ui.icon_button(ft.Icons.OPEN_IN_FULL, "The whole list", partial(show_todo, self.page))
        head = ft.Row([self._count(), *self._for_all(), whole], spacing=6)
        card = ui.card(head, ui.column(self._lists("strip"), 4, scroll=True), spacing=4)
        card.padding, card.expand = ft.Padding.only(left=10, right=4, top=4), True
        return card

    def chip(self) -> ft.Control:
        """Over a small map: the count, which opens the list."""
        left = len(self.todo.left)
        return self.ui.kept("todo chip", (self.page.game, left), partial(self._chip, left))

    def _chip(self, left: int) -> ft.Control:
        icon = ft.Icon(ft.Icons.PLACE if left else ft.Icons.CHECK, color="#ffffff", size=18)
        words = self.ui.text(f"{left} to do" if left else "In step", SMALL, "#ffffff", bold=True)
        pill = ft.Container(
            ft.Row([icon, words], spacing=2, tight=True),
            bgcolor=PIN if left else "#b822302f",
            border_radius=16,
            padding=ft.Padding(6, 5, 10, 5),
        )
        opens = self.page.console.handler(partial(show_todo, self.page))
        style = ft.ButtonStyle(padding=ft.Padding.symmetric(horizontal=6))
        button = ft.TextButton(pill, on_click=opens, height=TARGET, style=style)
        return ft.Container(
            ft.Semantics(content=button, identifier="On the table", container=True), top=0, right=0
        )

    def whole(self) -> list[ft.Control]:
        ui, page = self.ui, self.page
        parts = [ft.Row([self._count(), *self._for_all()], spacing=6), *self._lists("sheet")]
        if self.todo.earlier:
            rows = [(chore, True) for chore in self.todo.earlier]
            parts.append(ui.fold("Ticked earlier", lambda: self._rows("earlier", rows)))
        if not page.private:
            if self.todo.left:
                parts.append(self._check_button(fill=True))
            parts.append(no_board_switch(page, has_board=True))
        return parts

    def _count(self) -> ft.Control:
        ui, left = self.ui, len(self.todo.left)
        icon = ft.Icon(
            ft.Icons.PLACE if left else ft.Icons.CHECK_CIRCLE, color=PIN if left else ui.theme.good
        )
        words = f"{left} to do on the table" if left else "The table is in step"
        return ft.Row([icon, ui.text(words, BODY, bold=True, expand=True)], spacing=4, expand=True)

    def _for_all(self) -> list[ft.Control]:
        ui, todo = self.ui, self.todo
        if todo.left:
            done = partial(self._tick, todo.left)
            return [ui.button("All done", done, icon=ft.Icons.DONE_ALL, key=f"all {hash(tuple(todo.left))}")]
        return [] if self.page.private else [self._check_button()]

    def _check_button(self, *, fill: bool = False) -> ft.Control:
        def begin() -> None:
            self.page.console.close()
            checking.turn_to(self.page.table, self.page.game, 0)

        return self.ui.button("Check the board", begin, icon=ft.Icons.FACT_CHECK_OUTLINED, fill=fill)

    def _lists(self, where: str) -> list[ft.Control]:
        todo = self.todo
        if not todo.left:
            back = partial(self._take_back, todo.last_tap)
            label = "Take back the last tick"
            button = self.ui.button(
                label, back, icon=ft.Icons.UNDO, tone="quiet", key=f"back {todo.last_tap[:1]}"
            )
            return [ft.Row([button])] if todo.last_tap else []
        long = sum(len(one.lines) for one in todo.lists) > _MOST_UNFOLDED
        return [part for one in todo.lists for part in self._list(where, one, long)]

    def _list(self, where: str, one: ChoreList, folded: bool) -> list[ft.Control]:
        ui, ids = self.ui, [chore.id for chore, _ in one.lines]
        head: list[ft.Control] = [ui.badge(one.owner)] if one.owner else []
        head.append(ui.text(one.title, bold=True, expand=True, lines=1))
        spacer = ft.Container(width=TARGET, height=TARGET if len(ids) > 1 else 28)
        if len(ids) > 1 and one.left:
            name, done = f"All done: {one.title}", partial(self._tick, one.left)
            key = f"{name} {hash(tuple(one.left))}"
            head += [
                ui.button(f"All {len(one.left)}", done, icon=ft.Icons.DONE_ALL, name=name, key=key),
                spacer,
            ]
        elif len(ids) > 1:
            head.append(
                ui.icon_button(ft.Icons.UNDO, f"Take back: {one.title}", partial(self._take_back, ids))
            )
        else:
            head.append(spacer)
        rows = partial(self._rows, where, one.lines)
        below = [ui.fold("Show the lines", rows, f"lines of {one.owner}")] if folded else rows()
        return [ft.Row(head, spacing=6, key=f"list of {one.owner}"), *below]

    def _rows(self, where: str, lines: list[tuple[Chore, bool]]) -> list[ft.Control]:
        rows = [
            self.ui.kept(
                f"{where} {chore.place} {chore.owner} {done}", chore, partial(self._row, chore, done)
            )
            for chore, done in lines[:_MOST_IN_A_LIST]
        ]
        if len(lines) > _MOST_IN_A_LIST:
            rows.append(self.ui.muted(f"And {len(lines) - _MOST_IN_A_LIST} more."))
        return rows

    def _row(self, chore: Chore, done: bool) -> ft.Control:
        ui, page = self.ui, self.page

        async def find() -> None:
            page.console.close()
            await page.find_on_map(chore.place)

        if done:
            beside = ui.icon_button(
                ft.Icons.UNDO, f"Take back: {chore.name}", partial(self._take_back, [chore.id])
            )
        elif page.screen.board and chore.place in page.screen.board.at:
            beside = ui.icon_button(ft.Icons.PLACE_OUTLINED, f"Find {chore.name}", find, ui.theme.muted)
        else:
            beside = ft.Container(width=TARGET)
        tick = None if done else partial(self._tick, [chore.id])
        return tick_row(ui, chore.id, f"{chore.name}: {chore.holding}", chore.way, tick, beside)


def no_board_switch(page: "GamePage", *, has_board: bool) -> ft.Control:
    def choose(none: bool) -> None:
        ticks.use_physical_board(page.table, page.game, not none)

    return page.ui.switch("We have no physical board", not has_board, choose, "Then nothing is listed to do")


def show_todo(page: "GamePage") -> None:
    def build() -> list[ft.Control]:
        screen = page.screen
        if screen.todo:
            return ToDoList(page, screen.todo).whole()
        return [no_board_switch(page, has_board=bool(screen.physical))]

    page.console.show("On the table", build)
