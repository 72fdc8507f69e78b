"""Fields waiting to be fought over, with their set-up sheets, and the gazetteer of named ones."""

from functools import partial

import flet as ft

from referee.drawing.palette import LEAD
from referee.games.terrain.club.card_sheets import gazetteer, set_up_sheet
from referee.games.terrain.club.fields import Waiting, waiting_fields
from referee.games.terrain.club.pool import Entry
from referee.games.terrain.console.tab import WIDEST, Tab
from referee.games.terrain.drawing.cards import draw_card, draw_field

_A_PAGE = 12


class FieldsTab(Tab):
    def open(self) -> None:
        self.most = _A_PAGE

    def build(self, height: float) -> ft.Control:
        ui, entries, parts = self.ui, self.pool.gazetteer(), list[ft.Control]()
        if waiting := waiting_fields(self.table):
            parts += [
                ui.label("Waiting to be fought over"),
                self.gallery([self._waiting(w) for w in waiting], 420),
            ]
        if not entries:
            empty = ui.muted(
                "When a battle's winner names its field, the card leaves the pool and is kept here."
            )
            return ui.page([*parts, ui.card(empty, title="The gazetteer")], WIDEST)
        sheet = self.console.printout("gazetteer", partial(gazetteer, entries, self.table.club.photo))
        heading: list[ft.Control] = [
            ft.Container(ui.label("The gazetteer"), expand=True),
            ui.button("Print the gazetteer", url=sheet, icon=ft.Icons.PRINT),
        ]
        parts += [ft.Row(heading), self.gallery([self._entry(entry) for entry in entries[: self.most]], 320)]
        if len(entries) > self.most:
            parts.append(
                ui.button("Show more", partial(setattr, self, "most", self.most + _A_PAGE), fill=True)
            )
        return ui.page(parts, WIDEST)

    def _waiting(self, waiting: Waiting) -> ft.Control:
        ui, field = self.ui, waiting.field
        make = partial(set_up_sheet, waiting.title, field, self.table.club.photo, waiting.briefing)
        sheet = self.console.printout(f"set-up {waiting.game} {waiting.title}", make)
        buttons = [
            ui.button("Set-up sheet", url=sheet, icon=ft.Icons.PRINT, tone="primary", expand=1),
            ui.button("Go to the game", partial(self.console.go, f"/game/{waiting.game}"), expand=1),
        ]
        picture = ui.drawing(draw_field(field), field.laid.card.contents)
        return ui.card(ui.text(waiting.title, LEAD, bold=True), picture, ft.Row(buttons))

    def _entry(self, entry: Entry) -> ft.Control:
        ui = self.ui
        return ui.card(
            ui.text(entry.name, LEAD, bold=True),
            ui.drawing(draw_card(entry.laid.face), entry.laid.card.contents),
            *(ui.muted(battle.story) for battle in entry.battles),
            title=entry.place_name or "Outside any campaign",
            spacing=4,
        )
