"""The cupboard: the table, the agreed counts, and a shelf for each kind and size of scenery."""

from functools import partial
from typing import get_args

import flet as ft

from referee.console.widgets import Action
from referee.engine.words import counted
from referee.games.terrain.console.tab import WIDEST, Tab
from referee.games.terrain.drawing.card_face import swatch
from referee.games.terrain.rules.cards import MOST_PIECES, Look, plural
from referee.games.terrain.rules.cupboard import (
    CM,
    STRIPS,
    Cupboard,
    Measure,
    Shelf,
    figure,
    read_length,
    span,
    table_size,
)
from referee.table.opening import clean_name

_USUAL_TABLES: dict[Measure, list[tuple[float, float]]] = {
    "feet": [(96, 48), (72, 48), (48, 48)],
    "centimetres": [(round(a / CM, 2), round(b / CM, 2)) for a, b in ((240, 120), (180, 120), (120, 120))],
}


class CupboardTab(Tab):
    def open(self) -> None:
        self.typed: dict[str, str] = {}
        self.look: Look = "hill"

    def build(self, height: float) -> ft.Control:
        ui, cupboard = self.ui, self.pool.cupboard
        looks = [get_args(Look).index(shelf.look) for shelf in cupboard.shelves]
        lines = sorted(range(len(looks)), key=looks.__getitem__)
        shelves = ui.card(
            ui.muted("Switch off whatever nobody brought, and cards that need it are left out of the deal."),
            ui.button("Add scenery", partial(self._edit, None, None), icon=ft.Icons.ADD, fill=True),
            *(self._shelf(line, cupboard) for line in lines),
            title="Scenery",
            spacing=6,
        )
        return ui.page([ui.beside([self._table(cupboard), self._counts(cupboard)], [shelves])], WIDEST)

    def _table(self, cupboard: Cupboard) -> ft.Control:
        ui, change, measure = self.ui, self.pool.change_cupboard, cupboard.measure
        measures = [
            ui.button(each.title(), partial(change, measure=each), selected=each == measure, fill=True)
            for each in get_args(Measure)
        ]
        sizes = [
            ui.button(
                table_size(width, depth, measure),
                partial(change, width=width, depth=depth),
                selected=(width, depth) == (cupboard.width, cupboard.depth),
                fill=True,
            )
            for width, depth in _USUAL_TABLES[measure]
        ]
        other = ui.button("Another size", self._ask_size, fill=True)
        note = ui.muted("Cards already in the pool are stretched or shrunk to fit.")
        return ui.card(
            ui.text(cupboard.table, bold=True),
            ui.grid(measures, 2),
            ui.grid([*sizes, other], 2),
            note,
            title="The table",
        )

    def _counts(self, cupboard: Cupboard) -> ft.Control:
        ui, change = self.ui, self.pool.change_cupboard
        return ui.card(
            ui.stepper("Fewest", cupboard.least, lambda n: change(least=n), 1, cupboard.most),
            ui.stepper("Most", cupboard.most, lambda n: change(most=n), cupboard.least, MOST_PIECES),
            ui.muted(f"Roads and bridges don't count. Each player draws {2 * len(cupboard.counts)} cards."),
            title="Pieces on a card",
        )

    def _shelf(self, line: int, cupboard: Cupboard) -> ft.Control:
        ui, shelf = self.ui, cupboard.shelves[line]
        put = partial(self.pool.put_shelf, shelf, line)
        size = f"{figure(shelf.length, cupboard.measure)} × {span(shelf.breadth, cupboard.measure)}"
        alike = sum(shelf.is_like(other) for other in cupboard.shelves[:line])
        name = f"{shelf.kind}, {size}{f' ({alike + 1})' if alike else ''}"
        edit = ui.button(
            f"{shelf.count} × {shelf.kind}",
            partial(self._edit, shelf, line),
            detail=f"Strips of {size}" if shelf.look in STRIPS else size,
            tone="quiet" if shelf.brought and shelf.count else "refused",
            left=True,
            expand=1,
            id=name,
        )
        steps = [
            ui.button(
                sign, partial(self.pool.count_shelf, shelf, line, by), name=f"{name}: {sign}", counter=sign
            )
            for sign, by in (("−", -1), ("+", 1))
        ]
        switch = ft.Switch(
            value=shelf.brought, on_change=self.console.handler(partial(put, brought=not shelf.brought))
        )
        brought = ft.Semantics(
            content=switch, label=f"{name}: brought", identifier=f"{name}: brought", container=True
        )
        sample = [ui.drawing(swatch(shelf.look), width=54)] if self.console.width >= 440 else []
        return ft.Row([*sample, edit, *steps, brought], spacing=4)

    def _field(self, name: str, label: str, keep: Action, *, numeric: bool = True) -> ft.Control:
        typed = partial(self.typed.__setitem__, name)
        return self.ui.field(label, self.typed[name], typed, on_submit=keep, numeric=numeric, expand=numeric)

    def _ask_size(self) -> None:
        cupboard = self.pool.cupboard
        measure = cupboard.measure
        name, each = ("feet", 12) if measure == "feet" else ("cm", 1 / CM)
        self.typed = {
            "width": f"{round(cupboard.width / each, 1):g}",
            "depth": f"{round(cupboard.depth / each, 1):g}",
        }

        def keep() -> None:
            sides = {
                side: read_length(self.typed[side], f"The {side}", measure, table=True) for side in self.typed
            }
            self.pool.change_cupboard(**sides)
            self.console.close()

        def inside() -> list[ft.Control]:
            fields = [self._field(side, f"{side.title()} in {name}", keep) for side in self.typed]
            note = self.ui.muted("The depth runs from one commander's edge to the other's.")
            return [note, ft.Row(fields), self.ui.button("Use this table", keep, tone="primary", fill=True)]

        self.console.show("The table's size", inside)

    def _edit(self, shelf: Shelf | None, line: int | None) -> None:
        ui, measure = self.ui, self.pool.cupboard.measure
        shown = shelf or Shelf(kind="hill", look="hill", length=12, breadth=8, count=1)
        self.look, units = shown.look, "inches" if measure == "feet" else "cm"
        sizes = {side: str(max(1, figure(getattr(shown, side), measure))) for side in ("length", "breadth")}
        self.typed = {"kind": shown.kind if shown.kind != shown.look else "", **sizes}

        def keep() -> None:
            kind = clean_name(self.typed["kind"].strip() or self.look)
            new = {side: read_length(self.typed[side], f"Its {side}", measure) for side in sizes}
            if shelf:
                self.pool.put_shelf(shelf, line, kind=kind, look=self.look, **new)
            else:
                added = Shelf(
                    kind=kind, look=self.look, length=new["length"], breadth=new["breadth"], count=1
                )
                now = self.pool.add_scenery(added)
                have = counted(now.count, now.kind, plural(now.kind))
                self.console.toast(f"The cupboard now has {have} of that size.")
            self.console.close()

        def take_out() -> None:
            self.pool.put_shelf(shelf, line)
            self.console.close()

        def inside() -> list[ft.Control]:
            looks = [
                ui.button(
                    look.capitalize(),
                    partial(setattr, self, "look", look),
                    picture=swatch(look),
                    selected=look == self.look,
                    fill=True,
                )
                for look in get_args(Look)
            ]
            buttons = [ui.button("Keep it", keep, tone="primary", expand=2)]
            if shelf:
                buttons.insert(0, ui.button("Take it out", take_out, tone="danger", expand=1))
            return [
                ui.label("Drawn as"),
                ui.grid(looks, 6 if self.console.wide else 4),
                self._field("kind", "A name of your own, such as orchard", keep, numeric=False),
                ft.Row([self._field(side, f"{side.title()} in {units}", keep) for side in sizes]),
                ft.Row(buttons),
            ]

        self.console.show("Change this scenery" if shelf else "Add scenery", inside)
