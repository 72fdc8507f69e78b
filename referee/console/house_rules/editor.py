"""Making house rules, or editing some that the club has."""

from functools import partial

import flet as ft

from referee.club import house_rules
from referee.console.page import Page
from referee.console.rules_picker import RulesPicker
from referee.engine.errors import Refusal
from referee.games.registry import game_named


class RulesEditor(Page):
    back = "/rules"

    def open(self, game: str = "", key: str = "", *_: str) -> None:
        self.rules = game_named(game)
        self.title, self.subtitle = "House rules", self.rules.title
        self.picker = RulesPicker(self.console, self.rules)
        self.key = key
        if key:
            if (kept := house_rules.playable(self.table.club, self.rules).get(key)) is None:
                raise Refusal("Those house rules are no longer in the library.")
            self.picker.use(kept, key)
            self.picker.typed_name = kept.name

    def build(self) -> ft.Control:
        ui, picker = self.ui, self.picker
        presets = [
            ui.button(preset.title, partial(self._rest_on, name), selected=name == picker.preset)
            for name, preset in self.rules.presets.items()
        ]
        name = ui.field("Name of these rules", picker.typed_name, picker.type_name)
        start = [ui.label("Starting from"), ui.chips(presets)] if len(presets) > 1 else []
        cards = [
            *picker.unfinished(),
            ui.card(ft.Container(name, padding=ft.Padding.only(top=6)), *start, key="name"),
            ui.card(*picker.editor.build(), title="Settings", spacing=6, key="settings"),
        ]
        foot = [ui.button("Keep them", self._keep, icon="tick", tone="primary", expand=1)]
        if self.rules.contest:
            try_them = partial(picker.try_on_bench, "Back to editing with these")
            foot.insert(0, ui.button("Try on the bench", try_them, expand=1))
        return ui.with_foot(ui.page(cards, 640), foot)

    def _rest_on(self, preset: str) -> None:
        # Here a preset is only what the changes rest on, so choosing another keeps them all.
        self.picker.chosen = None
        self.picker.use_preset(preset)

    def _keep(self) -> None:
        self.picker.keep(self.picker.typed_name, self.key)
        self.console.go("/rules")
