"""The console's to-do list for the real table."""

from functools import partial

import flet as ft

from referee.console.play.playing import Playing
from referee.console.widgets import TARGET, Action, Widgets
from referee.drawing.palette import BODY, PIN, SMALL
from referee.sitting.todo import ChoreList, ToDo
from referee.store.laid import Chore
from referee.table import checking, ticks

_OPEN_IN_THE_STRIP = 8
"""It has room to show four. Each tick brings in one more."""
_MOST_UNFOLDED = 60
_MOST_IN_A_LIST = 100
_CHIP = 36


def tick_row(
    ui: Widgets, id: str, words: str, detail: str, tick: Action | None, beside: ft.Control, owner: str = ""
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
    def __init__(self, page: Playing, todo: ToDo) -> None:
        self.page, self.ui, self.todo = page, page.ui, todo
        viewer = self._viewer = page.screen.viewer or ""
        self._tick = partial(ticks.tick, page.table, page.game, viewer)
        self._take_back = partial(ticks.take_back, page.table, page.game, viewer)

    def strip(self) -> ft.Control:
        """Under the map: the count stays in view, and the lines scroll."""
        return self.ui.kept("todo", (self.page.game, self.todo), self._strip)

    def _strip(self) -> ft.Control:
        ui, todo = self.ui, self.todo
        show = partial(show_todo, self.page)
        whole = ui.kept(
            "whole list", None, partial(ui.icon_button, ft.Icons.OPEN_IN_FULL, "The whole list", show)
        )
        head = [ui.kept("left", len(todo.left), partial(self._count, brief=bool(todo.left)))]
        if todo.left:
            owners = [
                ui.kept(
                    f"chip {one.owner}",
                    (self.page.game, self._viewer, one.title, one.left),
                    partial(self._chip_for, one),
                )
                for one in todo.lists
            ]
            head.append(ft.Row(owners, spacing=0, scroll=ft.ScrollMode.HIDDEN, expand=True))
        lines = [line for one in todo.lists if one.left for line in one.lines]
        most = _OPEN_IN_THE_STRIP + sum(done for _, done in lines)
        rows = self._rows("strip", lines, most, badged=True) if todo.left else self._way_back()
        card = ui.card(
            ft.Row([*head, *self._for_all(), whole], spacing=6), ui.column(rows, 4, scroll=True), spacing=4
        )
        card.padding, card.expand = ft.Padding.only(left=10, right=4, top=4), True
        return card

    def chip(self, side: str) -> ft.Control:
        """Over a small map, above its own button on this `side`: the count, which opens the list."""
        left = len(self.todo.left)
        return self.ui.kept("todo chip", (self.page.game, left, side), partial(self._chip, left, side))

    def _chip(self, left: int, side: str) -> ft.Control:
        ui = self.ui
        inside: ft.Control = ft.Icon(ft.Icons.CHECK, color="#ffffff", size=20)
        if left:
            count, words = ui.text(str(left), SMALL, "#ffffff", bold=True), ui.text("to do", 10, "#ffffff")
            count.style, words.style = ft.TextStyle(height=1), ft.TextStyle(height=1)
            centred = ft.CrossAxisAlignment.CENTER
            inside = ft.Column([count, words], spacing=0, tight=True, horizontal_alignment=centred)
        square = ft.Container(
            inside,
            width=_CHIP,
            height=_CHIP,
            bgcolor=PIN if left else "#b822302f",
            border_radius=8,
            alignment=ft.Alignment.CENTER,
        )
        opens = self.page.console.handler(partial(show_todo, self.page))
        style = ft.ButtonStyle(padding=0, shape=ft.RoundedRectangleBorder(radius=10))
        named = ft.Semantics(
            content=square, label=f"{left} to do" if left else "In step", exclude_semantics=True
        )
        button = ft.TextButton(named, on_click=opens, width=TARGET, height=TARGET, style=style)
        chip = ft.Container(
            ft.Semantics(content=button, identifier="On the table", container=True), bottom=TARGET
        )
        setattr(chip, side, 0)
        return chip

    def whole(self) -> list[ft.Control]:
        ui, page = self.ui, self.page
        parts: list[ft.Control] = [ft.Row([self._count(), *self._for_all()], spacing=6)]
        if self.todo.left:
            folded = sum(len(one.lines) for one in self.todo.lists) > _MOST_UNFOLDED
            parts += [part for one in self.todo.lists for part in self._list(one, folded=folded)]
        else:
            parts += self._way_back()
        if self.todo.earlier:
            rows = [(chore, True) for chore in self.todo.earlier]
            parts.append(
                ui.fold("Ticked earlier", lambda: self._rows("earlier", rows, len(rows), badged=True))
            )
        if not page.private:
            if self.todo.left:
                parts.insert(1, self._check_button(fill=True))
            parts.append(no_board_switch(page, has_board=True))
        return parts

    def _count(self, *, brief: bool = False) -> ft.Control:
        ui, left = self.ui, len(self.todo.left)
        icon = ft.Icon(
            ft.Icons.PLACE if left else ft.Icons.CHECK_CIRCLE, color=PIN if left else ui.theme.good
        )
        words = ui.text(
            f"{left} to do" if left else "The table is in step", BODY, bold=True, expand=not brief
        )
        return ft.Row([icon, words], spacing=4, expand=not brief, tight=brief)

    def _chip_for(self, one: ChoreList) -> ft.Control:
        """Ticks all of one owner's lines. It is narrow enough for eight, and stays once they are done."""
        ui, left, name = self.ui, one.left, f"All done: {one.title}"
        ink = ui.theme.ink if left else ui.theme.good
        count = ui.text(str(len(left)) if left else "", SMALL, bold=True)
        count.semantics_label = name
        box = ft.Icon(ft.Icons.CHECK_BOX_OUTLINE_BLANK if left else ft.Icons.CHECK_BOX, color=ink, size=16)
        whose = ui.badge(one.owner, 20) if one.owner else ui.icon("flag", size=20)
        inside = ft.Column(
            [whose, ft.Row([box, count], spacing=1, tight=True)],
            spacing=1,
            tight=True,
            horizontal_alignment=ft.CrossAxisAlignment.CENTER,
        )
        # Once they are done it opens the whole list, where their ticks can be taken back.
        tick = self.page.console.handler(partial(self._tick, left) if left else partial(show_todo, self.page))
        style = ft.ButtonStyle(padding=0, shape=ft.RoundedRectangleBorder(radius=10))
        key = f"{name} {hash(tuple(left))}"
        button = ft.TextButton(inside, on_click=tick, width=TARGET, height=TARGET, style=style, key=key)
        return ft.Semantics(content=button, identifier=name, container=True)

    def _for_owner(self, one: ChoreList) -> ft.Control:
        left, name = one.left, f"All done: {one.title}"
        return self.ui.button(
            f"All {len(left)}" if left else "Done",
            partial(self._tick, left) if left else None,
            icon=ft.Icons.DONE_ALL,
            tone="plain" if left else "refused",
            name=name,
            key=f"{name} {hash(tuple(left))}",
        )

    def _for_all(self) -> list[ft.Control]:
        ui, todo = self.ui, self.todo
        if todo.left:
            done = partial(self._tick, todo.left)
            return [ui.button("All done", done, key=f"all {hash(tuple(todo.left))}")]
        return [] if self.page.private else [self._check_button()]

    def _check_button(self, *, fill: bool = False) -> ft.Control:
        def begin() -> None:
            self.page.console.close()
            checking.turn_to(self.page.table, self.page.game, 0)

        return self.ui.button("Check the board", begin, icon=ft.Icons.FACT_CHECK_OUTLINED, fill=fill)

    def _way_back(self) -> list[ft.Control]:
        ids = self.todo.last_tap
        back = partial(self._take_back, ids)
        button = self.ui.button(
            "Take back the last tick", back, icon=ft.Icons.UNDO, tone="quiet", key=f"{ids[:1]}"
        )
        hint = self.ui.muted("Whatever must change on the real board next is listed here until it is ticked.")
        return [hint, ft.Row([button])] if ids else [hint]

    def _list(self, one: ChoreList, *, folded: bool) -> list[ft.Control]:
        ui, done = self.ui, [chore.id for chore, done in one.lines if done]
        title = ui.text(one.title, bold=True, expand=True, lines=1)
        beside: ft.Control = ft.Container(width=TARGET)
        if done:
            beside = ui.icon_button(ft.Icons.UNDO, f"Take back: {one.title}", partial(self._take_back, done))
        named: list[ft.Control] = [ui.badge(one.owner), title] if one.owner else [title]
        head = ft.Row([ft.Row([*named, self._for_owner(one)], spacing=6, expand=True), beside], spacing=0)
        rows = partial(self._rows, "sheet", one.lines, _MOST_IN_A_LIST)
        if not one.left:
            return [head]
        return [head, *([ui.fold("Show the lines", rows, f"lines of {one.owner}")] if folded else rows())]

    def _rows(
        self, where: str, lines: list[tuple[Chore, bool]], most: int, *, badged: bool = False
    ) -> list[ft.Control]:
        rows = [
            self.ui.kept(
                f"{where} {chore.place} {chore.owner} {done}", chore, partial(self._row, chore, done, badged)
            )
            for chore, done in lines[:most]
        ]
        if len(lines) > most:
            rest, whole = f"And {len(lines) - most} more", partial(show_todo, self.page)
            more = partial(self.ui.button, rest, whole, tone="quiet", id="more to do")
            rows.append(self.ui.kept("more", rest, more) if where == "strip" else self.ui.muted(f"{rest}."))
        return rows

    def _row(self, chore: Chore, done: bool, badged: bool) -> ft.Control:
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
        return tick_row(
            ui,
            chore.id,
            f"{chore.name}: {chore.holding}",
            chore.way,
            tick,
            beside,
            chore.owner if badged else "",
        )


def no_board_switch(page: Playing, *, has_board: bool) -> ft.Control:
    def choose(none: bool) -> None:
        ticks.use_physical_board(page.table, page.game, not none)

    return page.ui.switch("We have no physical board", not has_board, choose, "Then nothing is listed to do")


def show_todo(page: Playing) -> None:
    def build() -> list[ft.Control]:
        screen = page.screen
        if screen.todo:
            return ToDoList(page, screen.todo).whole()
        return [no_board_switch(page, has_board=bool(screen.physical))]

    page.console.show("On the table", build)
