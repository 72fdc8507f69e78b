"""Changing the rules of a game in progress."""

import flet as ft

from referee.console.page import Page
from referee.console.rules_picker import RulesPicker
from referee.engine.errors import Refusal
from referee.games.registry import game_named
from referee.kit.game import BoardWorld
from referee.kit.rule_changes import Plan, plan_change, rules_in_force, too_late_text
from referee.kit.setting_words import change_text
from referee.table.rule_changes import change_rules

_REVEAL = "This shows what has been secret so far. Change the rules?"


class ChangeRulesPage(Page):
    """At /change-rules/GAME."""

    title = "Change the rules"
    game: str

    def open(self, game: str = "", *_: str) -> None:
        row, world = self.table.row(game), self.table.position(game).world
        self.game, self.subtitle, self.back = game, row.title, f"/game/{game}"
        self.rules = game_named(row.rules)
        self.board = world.board if isinstance(world, BoardWorld) else None
        picker = self.picker = RulesPicker(self.console, self.rules)
        picker.editor.board = self.board
        preset = row.preset if row.preset in self.rules.presets else picker.preset
        now = picker.offer("As played so far", preset, rules_in_force(self.rules, world), world.house_rules)
        if key := picker.key_of(now):
            picker.use_kept(key)
        elif now.settings:
            picker.use(now)
        else:
            picker.use_preset(preset)

    def build(self) -> ft.Control:
        ui, picker = self.ui, self.picker
        more = picker.keeping()
        if self.rules.contest:
            more.append(ui.button("Try on the bench", self._try, icon="gold", tone="quiet"))
        choices = ui.card(
            ui.chips(picker.buttons(brief=True)),
            *picker.editor.build(),
            title="Rules",
            spacing=6,
            key="rules",
        )
        outlook = ui.card(*self._outlook(), title="What will change", spacing=6, key="outlook")
        foot = [ui.button("Change the rules", self._ask, icon="scroll", tone="primary", expand=1)]
        cards = ui.beside([choices], [outlook, ui.chips([*more, picker.file_button()])])
        return ui.with_foot(ui.page([*picker.unfinished(), cards], 1040), foot)

    def _plan(self) -> Plan:
        return plan_change(self.rules, self.table.position(self.game).world, self.picker.settings)

    def _outlook(self) -> list[ft.Control]:
        ui = self.ui
        try:
            plan = self._plan()
        except Refusal as refusal:
            return [ui.text(str(refusal), colour=ui.theme.danger)]
        lines = [ui.text(change_text(change, "instead of")) for change in plan.changes] or [
            ui.text("Nothing yet.")
        ]
        if plan.too_late:
            lines.append(ui.muted(too_late_text(plan.too_late)))
        return [*lines, ui.muted("A change counts from now on. Everybody is told, and it can be undone.")]

    def _ask(self) -> None:
        if self._plan().reveals:
            self.console.confirm(_REVEAL, "Reveal, and change them", self._change, danger=True)
        else:
            self._change()

    def _change(self) -> None:
        change_rules(self.table, self.game, self.picker.settings, self.picker.name)
        self.picker.finish()
        self.console.go(f"/game/{self.game}")

    def _try(self) -> None:
        players = len(self.table.position(self.game).world.players)
        self.picker.try_on_bench("Back to the game with these", self.board, players)
