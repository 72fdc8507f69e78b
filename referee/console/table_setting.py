"""The part of the settings editor for a table: none, a ready-made one, or one that is written here."""

from collections.abc import Callable
from functools import partial
from typing import Any, get_args

import flet as ft
from pydantic.fields import FieldInfo

from referee.club.dice import TABLES, shipped_tables
from referee.console.dice.table_editor import TableEditor, blank_table
from referee.console.shell import Console
from referee.drawing.palette import SMALL
from referee.engine.errors import Refusal
from referee.engine.words import sentence
from referee.kit.dice_tables import DiceTable, chance_text
from referee.kit.table_text import WrittenTable

Values = dict[str, Any] | None
"""A table as JSON."""
HalfWritten = tuple[WrittenTable, Values]
"""A table that is being written, and the one that it would replace."""


def is_table(declared: FieldInfo) -> bool:
    return DiceTable in get_args(declared.annotation)


class TableSetting:
    """The settings get a copy, so no game changes when the club's library does."""

    def __init__(
        self,
        console: Console,
        get: Callable[[], Values],
        put: Callable[[Values], None],
        fault_in: Callable[[Values], str],
        typed: Callable[[], object],
    ) -> None:
        """`fault_in` says why the game can't use a table, if it can't. `typed` follows each key."""
        self._console, self._ui = console, console.ui
        self._get, self._put, self._fault_in = get, put, fault_in
        self._typed = typed
        self._editor: TableEditor | None = None
        self._before: Values = None
        """What Discard goes back to."""
        self._own: DiceTable | None = None

    @property
    def half_written(self) -> HalfWritten | None:
        return (self._editor.written, self._before) if self._editor else None

    def resume(self, half_written: HalfWritten) -> None:
        written, self._before = half_written
        self._editor = TableEditor(self._console, written, self._typed, with_effects=True)

    def read_typing(self) -> str:
        """Take in the table that is being written, or say what is wrong with it."""
        if self._editor is None:
            return ""
        try:
            values = self._editor.written.table().model_dump(mode="json")
        except Refusal as refusal:
            return str(refusal)
        if not (fault := self._fault_in(values)):
            self._put(values)
        return sentence(fault)

    def build(self) -> list[ft.Control]:
        ui = self._ui
        if self._editor:
            discard = partial(
                self._console.confirm, "Discard what you have typed?", "Discard", self._discard, danger=True
            )
            buttons = [
                ui.button("Discard", discard, expand=1),
                ui.button("Use this table", self._finish, tone="primary", expand=2),
            ]
            return [
                ft.Container(ui.column([*self._editor.build(), ft.Row(buttons, spacing=6)], 8), key="writing")
            ]
        values = self._get()
        table = DiceTable.model_validate(values) if values else None
        choices = [ui.button("None", partial(self._put, None), selected=table is None, id="No table")]
        for offered in self._on_offer(table):
            choose = partial(self._put, offered.model_dump(mode="json"))
            choices.append(ui.button(offered.name, choose, selected=offered == table))
        choices.append(ui.button("Write or paste one", partial(self._write, None), icon=ft.Icons.ADD))
        return [ui.chips(choices), *([self._shown(table)] if table else [])]

    def _on_offer(self, chosen: DiceTable | None) -> list[DiceTable]:
        """One that has been written here stays on offer, so that a slip of the finger doesn't lose it."""
        known = [*shipped_tables(), *TABLES.all(self._console.venue.table.club).values()]
        if chosen and chosen not in known:
            self._own = chosen
        offered: list[DiceTable] = []
        for table in [*known, *([self._own] if self._own else [])]:
            if table not in offered and not self._fault_in(table.model_dump(mode="json")):
                offered.append(table)
        return offered

    def _shown(self, table: DiceTable) -> ft.Control:
        ui = self._ui
        rows: list[ft.Control] = [
            ft.Row(
                [
                    ft.Container(ui.text(row.span, bold=True), width=52),
                    ui.named(row.results[0], row.effects_text),
                    ui.text(chance_text(chance), SMALL, ui.theme.muted),
                ],
                spacing=6,
            )
            for row, chance in zip(table.rows, table.chances(), strict=True)
        ]
        edit = ui.button("Edit the table", partial(self._write, table), icon="pencil")
        return ui.card(edit, *rows, title=f"{table.name}, on {table.dice}", spacing=6)

    def _write(self, table: DiceTable | None) -> None:
        self.resume((WrittenTable.of(table) if table else blank_table(), self._get()))

    def _finish(self) -> None:
        if self._editor:
            self._editor.take_paste()
        if fault := self.read_typing():
            raise Refusal(fault)
        self._editor = None

    def _discard(self) -> None:
        self._editor = None
        self._put(self._before)
