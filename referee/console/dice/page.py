"""The library of dice and tables, and the page on which one table is written."""

from dataclasses import asdict
from functools import partial
from typing import Any

import flet as ft
from pydantic import TypeAdapter

from referee.club.dice import FAVOURITES, TABLES, Shelf, shipped_tables
from referee.console.club_page import ClubPage
from referee.console.dice.favourites import show_custom_die, show_favourite
from referee.console.dice.table_editor import TableEditor, blank_table
from referee.console.page import Page
from referee.console.shell import Console
from referee.console.widgets import Action
from referee.engine.errors import Refusal
from referee.engine.words import counted
from referee.kit.dice_tables import DiceTable
from referee.kit.table_text import WrittenTable

_NEW = "new"
_UNFINISHED = "unfinished table"
"""The kind of document that holds a table while it is being written. It stays on this host."""


def dice_page(console: Console, *parts: str) -> Page:
    """At /dice or /dice/table/ID, either of which may end in /for/GAME."""
    return TablePage(console, *parts[1:]) if parts[:1] == ("table",) else LibraryPage(console, *parts)


def table_summary(table: DiceTable) -> str:
    columns = f", {counted(len(table.columns), 'column')}" if table.columns[1:] else ""
    return f"{table.expression} · {counted(len(table.rows), 'row')}{columns}"


class LibraryPage(ClubPage):
    title = "Dice and tables"
    subtitle = "The club's own"

    def open(self, *parts: str) -> None:
        self.suffix = "".join(f"/{part}" for part in parts)
        self.back = f"/tray{self.suffix}"

    def build(self) -> ft.Control:
        ui, console = self.ui, self.console
        favourites, dice = list[ft.Control](), list[ft.Control]()
        for key, kept in FAVOURITES.all(self.table.club).items():
            if die := kept.custom_die:
                faces = " ".join(map(str, die.die.faces))
                edit = partial(show_custom_die, console, faces, kept.name, key)
                dice.append(self._item(FAVOURITES, key, kept.name, faces, edit))
            else:
                edit = partial(show_favourite, console, kept.dice, kept.name, key)
                favourites.append(self._item(FAVOURITES, key, kept.name, kept.dice, edit))
        favourites.append(ui.button("New favourite", partial(show_favourite, console), icon=ft.Icons.ADD))
        dice.append(ui.button("New custom die", partial(show_custom_die, console), icon=ft.Icons.ADD))
        return ui.page(
            [
                ui.beside(
                    [ui.card(*self._tables(), title="Tables", spacing=6)],
                    [
                        ui.card(*favourites, title="Favourite rolls", spacing=6),
                        ui.card(*dice, title="Custom dice", spacing=6),
                    ],
                )
            ]
        )

    def _tables(self) -> list[ft.Control]:
        ui, tables = self.ui, TABLES.all(self.table.club)
        unfinished = self.table.club.all(_UNFINISHED)
        shown = []
        for key, table in tables.items():
            detail = table_summary(table) + (
                " · has changes that aren't kept yet" if key in unfinished else ""
            )
            shown.append(self._item(TABLES, key, table.name, detail, partial(self._edit, key)))
        shown = shown or [ui.muted("Weather, events or combat results: a result for each range of a roll.")]
        new = "Finish the new table" if _NEW in unfinished else "New table"
        shown.append(ui.button(new, partial(self._edit, _NEW), icon=ft.Icons.ADD, tone="primary"))
        names = [table.name.casefold() for table in tables.values()]
        for table in shipped_tables():
            if table.name.casefold() not in names:
                copy = partial(TABLES.keep, self.table.club, table)
                shown.append(
                    ui.button(f"Add “{table.name}”", copy, tone="quiet", detail="It comes with Referee")
                )
        return shown

    def _edit(self, key: str) -> None:
        self.console.go(f"/dice/table/{key}{self.suffix}")

    def _item(self, shelf: Shelf[Any], key: str, name: str, detail: str, edit: Action) -> ft.Control:
        ui = self.ui
        remove = partial(shelf.remove, self.table.club, key)
        ask = partial(self.console.confirm, f"Delete “{name}”?", "Delete", remove, danger=True)
        parts = [
            ui.button(name, edit, detail=detail, left=True, expand=1),
            ui.icon_button(ft.Icons.DELETE_OUTLINE, f"Delete {name}", ask),
        ]
        return ft.Row(parts, spacing=0, key=key)


class TablePage(Page):
    """What is typed is stored as it comes, so a table that is refused or left half done is still there."""

    def open(self, key: str = _NEW, *parts: str) -> None:
        club = self.table.club
        self.key = key
        self.library = "/dice" + "".join(f"/{part}" for part in parts)
        self.back = self.library
        self.title = "A new table" if key == _NEW else "A table"
        if unfinished := club.get(_UNFINISHED, key):
            written = TypeAdapter(WrittenTable).validate_python(unfinished)
        elif key == _NEW:
            written = blank_table()
        elif table := TABLES.all(club).get(key):
            written = WrittenTable.of(table)
        else:
            raise Refusal("That table has been deleted.")
        self.editor = TableEditor(
            self.console, written, lambda: club.put(_UNFINISHED, {key: asdict(written)})
        )

    def build(self) -> ft.Control:
        ui = self.ui
        buttons = [
            ui.button("Discard", self._discard, expand=1),
            ui.button("Keep the table", self._keep, tone="primary", expand=2),
        ]
        return ui.with_foot(ui.page([ui.card(*self.editor.build())], 720), buttons)

    def _discard(self) -> None:
        self.console.confirm("Discard what you have typed?", "Discard", self._leave_editor, danger=True)

    def _keep(self) -> None:
        self.editor.take_paste()
        TABLES.keep(self.table.club, self.editor.written.table(), "" if self.key == _NEW else self.key)
        self._leave_editor()

    def _leave_editor(self) -> None:
        self.table.club.remove(_UNFINISHED, [self.key])
        self.console.go(self.library)
