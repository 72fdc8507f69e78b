"""An editor for one table. It keeps whatever is typed, and checks it only when asked for the table."""

from collections.abc import Callable
from fractions import Fraction
from functools import partial

import flet as ft

from referee.boards.text import decode
from referee.club.dice import known_effects
from referee.console.shell import Console
from referee.drawing.palette import SMALL
from referee.engine.errors import Refusal, refusal_of
from referee.kit.dice_chances import chances
from referee.kit.dice_expressions import parse_dice
from referee.kit.dice_tables import MOST_COLUMNS, MOST_ROWS, chance_text, range_text
from referee.kit.table_text import LONGEST_PASTE, WrittenRow, WrittenTable, read_pasted

_EXAMPLE = "2d6\tWeather\n2-4\tStorm\n5-9\tFair\n10-12\tFog"
_ROWS_SHOWN = 20
_SHORT_RESULT = 32


class TableEditor:
    """One column is edited at a time, to fit a phone, and a page of rows, since fields are slow to paint."""

    def __init__(
        self,
        console: Console,
        written: WrittenTable,
        changed: Callable[[], object] = lambda: None,
        *,
        with_effects: bool = False,
    ):
        self.written = written
        self._console = console
        self._ui = console.ui
        self._changed = changed
        self._column = 0
        self._first = 0
        self._pasted = ""
        self._pasting = False
        self._for_effects = with_effects
        self._with_effects = with_effects or any(row.effects for row in written.rows)
        self._wordy = _is_wordy(written)
        """Not worked out afresh at each key, as a field that moves loses the keyboard."""

    def take_paste(self) -> None:
        """Before the table is kept: cells that were pasted, but not read yet, are meant to be in it."""
        if self._pasting and self._pasted.strip():
            self._read(self._pasted)

    def build(self) -> list[ft.Control]:
        ui, written = self._ui, self.written
        name = ui.field("The table's name", written.name, partial(self._set, written, "name"), expand=True)
        dice = ui.field("Dice", written.dice, partial(self._set, written, "dice"), live=True, verbatim=True)
        dice.width = 110
        starts = range(0, len(written.rows) or 1, _ROWS_SHOWN)
        self._first = min(self._first, starts[-1])
        shown = list(enumerate(written.rows, 1))[self._first : self._first + _ROWS_SHOWN]
        rows = [self._row(n, row, self._chance(row)) for n, row in shown]
        more = [ui.button("Add a row", self._add_row, icon=ft.Icons.ADD)]
        if not self._with_effects:
            more.append(ui.button("Add a column", self._add_column, icon=ft.Icons.VIEW_COLUMN_OUTLINED))
        if not (self._with_effects or written.columns[1:]):
            more.append(ui.button("Add effects", partial(setattr, self, "_with_effects", True), icon="gold"))
        return [
            ft.Container(ft.Row([name, dice], spacing=6), padding=ft.Padding.only(top=6), key="head"),
            self._paste(),
            *self._columns(),
            *([ui.label("Rows"), ui.chips([self._page(start) for start in starts])] if starts[1:] else []),
            ft.Container(ui.column(rows, 10), key="rows"),
            self._coverage(),
            ui.chips(more),
            *self._about_effects(),
        ]

    def _page(self, start: int) -> ft.Control:
        label = range_text(start + 1, min(start + _ROWS_SHOWN, len(self.written.rows)))
        turn = partial(setattr, self, "_first", start)
        return self._ui.button(label, turn, selected=start == self._first, id=f"rows from {start + 1}")

    def _set(self, thing: object, name: str, text: str) -> None:
        setattr(thing, name, text)
        self._changed()

    def _set_cell(self, cells: list[str], index: int, text: str) -> None:
        cells[index] = text
        self._changed()

    def _paste(self) -> ft.Control:
        ui = self._ui
        flip = partial(setattr, self, "_pasting", not self._pasting)
        if not self._pasting:
            return ui.button(
                "Paste from a spreadsheet", flip, icon=ft.Icons.CONTENT_PASTE, tone="quiet", left=True
            )
        keep = partial(setattr, self, "_pasted")
        field = ui.field("Pasted cells", self._pasted, keep, hint=_EXAMPLE, lines=4, verbatim=True)
        field.max_lines = 8
        buttons = [
            ui.button("Read it", lambda: self._read(self._pasted), tone="primary"),
            ui.file_button("Open a CSV file", self._read_file),
            ui.button("Not now", flip, tone="quiet"),
        ]
        advice = "Copy the cells with their headings, the ranges first. They replace the rows below."
        return ft.Container(ui.column([ui.muted(advice), field, ui.chips(buttons)], 8), key="paste")

    def _read_file(self, name: str, content: bytes) -> None:
        if len(content) > 4 * LONGEST_PASTE:
            raise Refusal("That file is too large for a table.")
        self._read(decode(content), name.rpartition(".")[0])

    def _read(self, text: str, name: str = "") -> None:
        read, written = read_pasted(text, known_effects()), self.written
        written.name = written.name or read.name or name or (read.columns[0] if not read.columns[1:] else "")
        written.dice = read.dice or written.dice
        written.columns = read.columns
        written.rows = read.rows
        self._column = self._first = 0
        self._pasting, self._pasted, self._wordy = False, "", _is_wordy(read)
        self._with_effects = self._for_effects or any(row.effects for row in read.rows)
        self._changed()

    def _columns(self) -> list[ft.Control]:
        ui, columns = self._ui, self.written.columns
        if not columns[1:]:
            return []
        tabs = [
            ui.button(
                heading or f"Column {n + 1}",
                partial(setattr, self, "_column", n),
                selected=n == self._column,
                id=f"column {n + 1}",
            )
            for n, heading in enumerate(columns)
        ]
        rename = partial(self._set_cell, columns, self._column)
        heading = ui.field("The column's heading", columns[self._column], rename, live=True, expand=True)
        drop = ui.icon_button(ft.Icons.DELETE_OUTLINE, "Delete the column", self._drop_column)
        return [ui.label("Columns"), ui.chips(tabs), ft.Row([heading, drop], key=f"heading {self._column}")]

    def _row(self, number: int, row: WrittenRow, chance: Fraction | None) -> ft.Control:
        ui = self._ui
        span = ui.field(f"Roll {number}", row.span, partial(self._set, row, "span"), live=True, verbatim=True)
        span.width = 78
        write = partial(self._set_cell, row.results, self._column)
        result = ui.field(f"Result {number}", row.results[self._column], write, expand=True)
        # A field that scrolls by itself would catch the swipes that are meant for the page.
        result.multiline = True
        figures: list[ft.Control] = []
        if chance is not None:
            figures.append(ui.text(chance_text(chance), SMALL, bold=True, centre=True))
        if chance and 1 < chance.denominator < 10_000:
            figures.append(ui.text(str(chance), SMALL, ui.theme.muted, centre=True))
        odds = ft.Column(figures, spacing=0, width=46, horizontal_alignment=ft.CrossAxisAlignment.CENTER)
        drop = ui.icon_button(ft.Icons.CLOSE, f"Delete row {number}", partial(self._drop_row, row))
        lines: list[list[ft.Control]] = [[span, result, odds, drop]]
        if self._with_effects:
            write = partial(self._set, row, "effects")
            effects = ui.field(f"Effect {number}", row.effects, write, verbatim=True, expand=True)
            odds.width = span.width
            lines = [[span, result], [odds, effects, drop]]
        elif self._wordy and not self._console.wide:
            lines = [[span, odds, ft.Container(expand=True), drop], [result]]
        parts = [ft.Row(line, spacing=4) for line in lines]
        return ft.Container(ui.column(parts, 8), key=f"row {id(row)} {self._column}")

    def _totals(self, row: WrittenRow) -> dict[int, Fraction] | None:
        try:
            low, high = self.written.span_of(row)
        except Refusal:
            return None
        every = chances(parse_dice(self.written.dice))
        return {total: chance for total, chance in every.items() if low <= total <= high}

    def _chance(self, row: WrittenRow) -> Fraction | None:
        totals = self._totals(row)
        return None if totals is None else sum(totals.values(), Fraction(0))

    def _missing(self) -> list[int]:
        covered = {total for row in self.written.rows for total in self._totals(row) or ()}
        return [total for total in chances(parse_dice(self.written.dice)) if total not in covered]

    def _coverage(self) -> ft.Control:
        ui = self._ui
        spans = [WrittenRow(row.span, ["Any"]) for row in self.written.rows if row.span.strip()]
        if refusal := refusal_of(WrittenTable("Any", self.written.dice, rows=spans).table):
            return ui.text(str(refusal), SMALL, ui.theme.danger)
        return ui.text("Every total has its row.", SMALL, ui.theme.good)

    def _about_effects(self) -> list[ft.Control]:
        if not self._with_effects:
            return []
        said = [f"{name}: {does}" for name, does in known_effects().items()]
        return [
            self._ui.muted("\n".join(["Write an effect as “gold +10, unrest −1”, or leave it empty.", *said]))
        ]

    def _add_row(self) -> None:
        rows = self.written.rows
        if len(rows) >= MOST_ROWS:
            raise Refusal(f"A table is limited to {MOST_ROWS} rows.")
        span = "".join(map(str, self._missing()[:1]))
        rows.append(WrittenRow(span, [""] * len(self.written.columns)))
        self._first = len(rows)
        self._changed()

    def _drop_row(self, row: WrittenRow) -> None:
        self.written.rows = [other for other in self.written.rows if other is not row]
        self._changed()

    def _add_column(self) -> None:
        columns = self.written.columns
        if len(columns) >= MOST_COLUMNS:
            raise Refusal(f"A table is limited to {MOST_COLUMNS} columns.")
        columns[0] = columns[0] or "1"
        columns.append(str(len(columns) + 1))
        for row in self.written.rows:
            # Neighbouring columns of a combat table differ in only a few results.
            row.results.append(row.results[-1])
        self._column = len(columns) - 1
        self._changed()

    def _drop_column(self) -> None:
        del self.written.columns[self._column]
        for row in self.written.rows:
            del row.results[self._column]
        self._column = max(self._column - 1, 0)
        self._changed()


def _is_wordy(written: WrittenTable) -> bool:
    return any(len(result) > _SHORT_RESULT for row in written.rows for result in row.results)


def blank_table() -> WrittenTable:
    return WrittenTable(dice="d6", rows=[WrittenRow(span) for span in ("1–2", "3–4", "5–6")])
