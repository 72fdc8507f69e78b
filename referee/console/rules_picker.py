"""Choosing the rules: a preset or the club's own, changed further or not, kept, and passed between pages."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

import flet as ft

from referee.boards.model import Board
from referee.club import house_rules
from referee.club.house_rules_file import read_house_rules
from referee.club.merging import take_house_rules
from referee.console.settings_editor import Edits, SettingsEditor
from referee.console.shell import Console
from referee.engine.errors import Refusal
from referee.engine.words import counted
from referee.engine.world import Model, Settings
from referee.kit.game import Game
from referee.kit.house_rules import HouseRules, house_rules_of
from referee.kit.rule_changes import settings_of
from referee.store.club import Document
from referee.table.opening import clean_name, new_code

_HANDED = "rules"
_AMENDED = ", amended"
_UNFINISHED = "unfinished rules"
"""The kind of document that holds a page's changes, under its route. It stays on this host."""


@dataclass(frozen=True, slots=True)
class Handed:
    """Rules on their way to the bench, or back from it."""

    game: str
    preset: str
    settings: Settings
    key: str = ""
    """The house rules that they began as."""
    board: Board | None = None
    players: int = 0
    back: "Back | None" = None
    """Where the bench hands them back, unless that is to a new game."""


@dataclass(frozen=True, slots=True)
class Back:
    label: str
    route: str
    picker: "RulesPicker"


class _Unfinished(Model):
    """Changes that have been neither kept nor played."""

    by: str
    """Tells one visit to the page from another."""
    name: str
    preset: str
    chosen: HouseRules | None
    key: str
    edits: Edits


def hand_over(console: Console, handed: Handed, route: str) -> None:
    console.carried[_HANDED] = handed
    (console.detour if handed.back else console.go)(route)


def received(console: Console, game: str = "") -> Handed | None:
    handed: Handed | None = console.carried.pop(_HANDED, None)
    return handed if handed and game in ("", handed.game) else None


def summary(game: Game[Any], rules: HouseRules) -> str:
    return f"{game.preset(rules.preset).title}, with {counted(len(rules.changes(game)), 'change')}"


class RulesPicker:
    def __init__(self, console: Console, game: Game[Any]) -> None:
        self._console, self._ui, self._club = console, console.ui, console.venue.table.club
        self.game = game
        self.preset = next(iter(game.presets))
        self.editor = SettingsEditor(console, game.preset().settings, self._hold)
        self.chosen: HouseRules | None = None
        """The house rules that the editor began from."""
        self.key = ""
        """Theirs, if they are in the library."""
        self.unkept: HouseRules | None = None
        """Rules to offer beside the library's, such as those that a game is being played under."""
        self._unkept_name = ""
        self.typed_name = ""
        self._route, self._visit = console.route, new_code()
        self._mine: Document | None = None
        """What this visit last stored."""

    @property
    def settings(self) -> Settings:
        return self.editor.settings

    @property
    def name(self) -> str:
        """What a game under these rules calls them. Empty if the club hasn't named them."""
        name = self.chosen.name if self.chosen and self.key else self._unkept_name if self.chosen else ""
        return name.removesuffix(_AMENDED) + _AMENDED if name and self._is_amended() else name

    def use_usual(self) -> None:
        self.use_kept(house_rules.usual(self._club, self.game.name))

    def use_kept(self, key: str) -> None:
        if rules := house_rules.playable(self._club, self.game).get(key):
            self.use(rules, key)

    def use_preset(self, name: str) -> None:
        """House rules go with their button. What the GM has changed besides stays changed."""
        if self.chosen:
            usual = self.editor.preset.model_dump(mode="json")
            self.editor.apply({setting: usual[setting] for setting in self.chosen.settings})
        self.preset, self.chosen, self.key = name, None, ""
        self.editor.use_preset(self.game.preset(name).settings)

    def use(self, rules: HouseRules, key: str = "") -> None:
        values = rules.in_full(self.game).model_dump(mode="json", include=set(rules.settings))
        self.use_preset(rules.preset)
        self.editor.apply(values)
        self.chosen, self.key = rules, key

    def offer(self, label: str, preset: str, settings: Settings, name: str = "") -> HouseRules:
        """Add a button for rules that were played under `name`, unless the library has the very same."""
        rules = house_rules_of(self.game, label, preset, settings)
        if rules.settings and not self.key_of(rules):
            self.unkept, self._unkept_name = rules, name
        return rules

    def offer_last_played(self) -> None:
        """So that changes which nobody thought to name are not lost by the next game."""
        table = self._console.venue.table
        if row := next((row for row in table.games() if row.rules == self.game.name), None):
            # One that can't be opened mustn't stand in the way of a new one.
            with suppress(Refusal):
                world = table.position(row.id).world
                if settings := settings_of(world):
                    self.offer("As last time", row.preset, settings, world.house_rules)

    def use_as_played(self, game: str) -> None:
        table = self._console.venue.table
        preset, world = table.row(game).preset, table.position(game).world
        if settings := settings_of(world):
            self.unkept = None
            rules = self.offer("As last time", preset, settings, world.house_rules)
            if rules.settings:
                self.use(rules, self.key_of(rules))
            else:
                self.use_preset(preset)

    def key_of(self, rules: HouseRules) -> str:
        kept = house_rules.playable(self._club, self.game).items()
        return next((key for key, r in kept if (r.preset, r.settings) == (rules.preset, rules.settings)), "")

    def handed(self) -> Handed:
        return Handed(self.game.name, self.preset, self.settings, self.key)

    def try_on_bench(self, back: str, board: Board | None = None, players: int = 0) -> None:
        """`back` labels the bench's button that brings the rules back here, as they are by then."""
        way_back = Back(back, self._console.route, self)
        hand_over(
            self._console, replace(self.handed(), board=board, players=players, back=way_back), "/bench"
        )

    def take(self, handed: Handed) -> None:
        board = self.editor.board
        self.editor = SettingsEditor(self._console, self.game.preset().settings, self._hold)
        self.editor.board, self.chosen = board, None
        self.use(house_rules_of(self.game, "Handed over", handed.preset, handed.settings))
        self.chosen = house_rules.playable(self._club, self.game).get(handed.key)
        self.key = handed.key if self.chosen else ""

    def buttons(self, *, brief: bool = False) -> list[ft.Control]:
        """The presets and then the club's own. `brief` ones are for a row of chips."""

        def button(label: str, use: Callable[[], None], detail: str, selected: bool, icon: str) -> ft.Control:
            detail = "" if brief else detail
            return self._ui.button(label, use, detail=detail, selected=selected, icon=icon, left=not brief)

        buttons = []
        for name, preset in self.game.presets.items():
            selected = name == self.preset and not self.chosen
            buttons.append(button(preset.title, partial(self.use_preset, name), preset.blurb, selected, ""))
        offered = house_rules.playable(self._club, self.game) | ({"": self.unkept} if self.unkept else {})
        for key, rules in offered.items():
            selected = self.chosen is not None and key == self.key
            detail = f"{'House rules: ' if key else ''}{summary(self.game, rules)}."
            buttons.append(button(rules.name, partial(self.use, rules, key), detail, selected, "scroll"))
        return buttons if len(buttons) > 1 else []

    def keeping(self) -> list[ft.Control]:
        """Buttons that put changes in the library. There are none until something has been changed."""
        ui, amended = self._ui, self._is_amended()
        buttons = []
        if self.chosen and self.key and amended:
            buttons.append(ui.button(f"Update “{self.chosen.name}”", self._update, icon="tick", id="Update"))
        if amended or (self.chosen and not self.key):
            label = "Keep under a new name" if self.key else "Keep as house rules"
            buttons.append(ui.button(label, self._ask_for_name, icon="scroll"))
        return buttons

    def unfinished(self) -> list[ft.Control]:
        """Hold on to this page's changes, or offer those that were left on it. Call it in every build."""
        self._hold()
        ui, left = self._ui, None if self._mine else self._club.get(_UNFINISHED, self._route)
        if left is None:
            return []
        buttons = [
            ui.button("Drop them", self.finish, expand=1),
            ui.button("Take them up", partial(self._resume, left), tone="primary", expand=1),
        ]
        told = ui.text("Changes to the rules were left unfinished on this page.")
        return [ui.card(told, ft.Row(buttons, spacing=6), key="unfinished")]

    def type_name(self, name: str) -> None:
        self.typed_name = name
        self._hold()

    def finish(self) -> None:
        self._club.remove(_UNFINISHED, [self._route])
        self._mine = None

    def _hold(self) -> None:
        if self._mine and (self._club.get(_UNFINISHED, self._route) or {}).get("by") != self._visit:
            # Another device has taken them up, and this one mustn't put back what that has finished.
            return
        if self._is_amended():
            now = _Unfinished(
                by=self._visit,
                name=self.typed_name,
                preset=self.preset,
                chosen=self.chosen,
                key=self.key,
                edits=self.editor.edits,
            ).model_dump(mode="json")
            if now != self._mine:
                self._club.put(_UNFINISHED, {self._route: now})
                self._mine = now
        elif self._mine:
            self.finish()

    def _resume(self, stored: Document) -> None:
        left = _Unfinished.model_validate(stored)
        self.finish()
        self.preset, self.typed_name = left.preset, left.name
        # The library's may have been edited or deleted since.
        self.chosen = house_rules.playable(self._club, self.game).get(left.key) if left.key else left.chosen
        self.key = left.key if self.chosen else ""
        self.editor.resume(self.game.preset(left.preset).settings, left.edits)
        self._console.toast("Your changes are back.")

    def file_button(self) -> ft.Control:
        icon = ft.Icons.FILE_OPEN_OUTLINED
        return self._ui.file_button("Open a rules file", self._open_file, icon=icon, tone="quiet")

    def keep(self, name: str, key: str = "") -> None:
        name = clean_name(name, "The name of house rules")
        rules = house_rules_of(self.game, name, self.preset, self.settings)
        if not rules.settings:
            raise Refusal(f"Nothing differs from the {self.game.preset(self.preset).title} preset yet.")
        self.key = house_rules.keep(self._club, self.game, rules, key)
        self.chosen = rules
        self.finish()
        if not key:
            house_rules.make_usual(self._club, self.game.name, self.key)
        if self.unkept and self.key_of(self.unkept):
            self.unkept = None
        self._console.close()
        self._console.toast(f"“{name}” is in the club's library.")

    def _is_amended(self) -> bool:
        try:
            return self.settings != (self.chosen.in_full(self.game) if self.chosen else self.editor.preset)
        except Refusal:
            return True

    def _update(self) -> None:
        if self.chosen:
            self.keep(self.chosen.name, self.key)

    def _ask_for_name(self) -> None:
        # Read now, so that a setting at fault is named while its editor is in view.
        _ = self.settings
        ui = self._ui

        def keep() -> None:
            self.keep(self.typed_name)
            self.typed_name = ""

        def build() -> list[ft.Control]:
            field = ui.field(
                "Name of these rules", self.typed_name, self.type_name, on_submit=keep, focus=True
            )
            return [
                ui.muted(f"They will be offered beside the presets of {self.game.title}."),
                field,
                ui.button("Keep them", keep, tone="primary"),
            ]

        self._console.show("Keep as house rules", build)

    def _open_file(self, file_name: str, data: bytes) -> None:
        key, news = take_house_rules(self._club, read_house_rules(data, file_name, self.game))
        self.use_kept(key)
        self._console.toast(news)
