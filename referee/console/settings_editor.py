"""An editor for any game's settings, made from their declarations."""

from collections.abc import Callable, Mapping
from copy import deepcopy
from functools import partial, reduce
from operator import getitem
from typing import Any, Literal, get_args, get_origin

import flet as ft
from pydantic import ValidationError

from referee.boards.model import Board
from referee.console.entries_editor import EntriesEditor, entry_name, entry_type, limit
from referee.console.shell import Console
from referee.console.table_setting import HalfWritten, TableSetting, is_table
from referee.drawing.palette import SMALL
from referee.engine.causes import plain_cause
from referee.engine.errors import Refusal
from referee.engine.rulebook import is_upfront, rules_of
from referee.engine.words import listed, sentence
from referee.engine.world import Model, Settings
from referee.kit.dice_tables import DiceTable
from referee.kit.entries import Entry
from referee.kit.setting_words import setting_text, settings_about

Path = tuple[str, ...]

_MOST_UNFOLDED = 6
"""A table of numbers that is under a heading already needs no fold of its own, unless it is longer."""


class Edits(Model):
    """All that has been chosen and typed, right or wrong."""

    own: list[tuple[Path, Any]]
    typed: list[tuple[Path, str]]
    tables: list[tuple[Path, HalfWritten]]


class SettingsEditor:
    """Values are checked together, when `settings` is read, since one may have to change before another."""

    def __init__(
        self, console: Console, preset: Settings, typed: Callable[[], object] = lambda: None
    ) -> None:
        """`typed` follows the typing that builds no page."""
        self._console, self._ui, self._on_typing = console, console.ui, typed
        self.preset, self._usual = preset, preset.model_dump(mode="json")
        self._own: dict[Path, Any] = {}
        """What the GM has chosen, as against what the preset gives."""
        self._typed: dict[Path, str] = {}
        self._carried: list[Path] = []
        """The changes that were made under an earlier preset."""
        self._lists: dict[Path, EntriesEditor] = {}
        self._tables: dict[Path, TableSetting] = {}
        self._sought = ""
        self.board: Board | None = None
        """The board that is chosen, for settings that name parts of it."""

    @property
    def settings(self) -> Settings:
        """Raises a `Refusal` that names the setting at fault."""
        if misread := self._read_typing():
            raise Refusal(misread[0])
        values = deepcopy(self._usual)
        for path, value in self._own.items():
            _at(values, path[:-1])[path[-1]] = value
        try:
            return type(self.preset).model_validate(values)
        except ValidationError as error:
            raise Refusal(self._refusal(error)) from None

    @property
    def edits(self) -> Edits:
        tables = [(path, written) for path, table in self._tables.items() if (written := table.half_written)]
        return Edits(own=list(self._own.items()), typed=list(self._typed.items()), tables=tables)

    def resume(self, preset: Settings, edits: Edits) -> None:
        self._own, self._typed, self._tables = {}, {}, {}
        self.use_preset(preset)
        self._own, self._typed = dict(edits.own), dict(edits.typed)
        for path, half_written in edits.tables:
            self._table(path).resume(half_written)
            self._ui.unfolded.update({"All settings", "/".join(path)})

    def apply(self, values: Mapping[str, Any], within: Path = ()) -> None:
        for name, value in values.items():
            path, usual = (*within, name), _at(self._usual, (*within, name))
            self._forget(path)
            if isinstance(value, dict) and isinstance(usual, dict) and value.keys() == usual.keys():
                self.apply(value, path)
            else:
                self._put(path, value)

    def _forget(self, path: Path) -> None:
        """Drop all that was chosen or typed for a setting, and for those inside it."""
        for chosen in (self._own, self._typed, self._tables):
            for inner in [inner for inner in chosen if inner[: len(path)] == path]:
                del chosen[inner]

    def use_preset(self, preset: Settings) -> None:
        """What the GM has changed stays changed, and they are told so."""
        self._read_typing()
        # A figure that was typed back to the old preset's is no choice of theirs.
        self._typed = {path: text for path, text in self._typed.items() if self._numbers(path, text) is None}
        self.preset, self._usual = preset, preset.model_dump(mode="json")
        self._carried = self._changed()

    def build(self) -> list[ft.Control]:
        """The upfront settings, the rest in a fold, and the changes last, where they move no stepper."""
        self._read_typing()
        kind, changed = type(self.preset), self._changed()
        upfront = [name for name in kind.model_fields if is_upfront(kind, name)]
        rest = [name for name in kind.model_fields if name not in upfront]
        controls = [*self._carried_over(changed), *(self._control(self.preset, (name,)) for name in upfront)]
        if rest:
            title = f"All settings ({len(changed)} changed)" if changed else "All settings"
            controls.append(self._ui.fold(title, partial(self._all, rest), "All settings"))
        return (
            [*controls, self._ui.label("Your changes"), *map(self._change, changed)] if changed else controls
        )

    def _all(self, names: list[str]) -> list[ft.Control]:
        """A long list is folded under its headings, and can be searched."""
        ui, kind = self._ui, type(self.preset)
        if not kind.headings:
            return self._controls(names)
        search = ui.field("Find a setting", self._sought, partial(setattr, self, "_sought"), live=True)
        if self._sought.strip():
            found = settings_about(self.preset, self._sought)
            above = [f"“{kind.model_fields[name].title}” is above." for name in found if name not in names]
            notes = above if found else ["No setting has those words."]
            shown = [*map(ui.muted, notes), *self._controls([name for name in found if name in names])]
        else:
            under = {heading: spaced.split() for heading, spaced in kind.headings.items()}
            loose = [name for name in names if not any(name in inside for inside in under.values())]
            shown = [*self._controls(loose), *(self._section(*section) for section in under.items())]
        return [ft.Container(search, padding=ft.Padding.only(top=4), key="search"), *shown]

    def _section(self, heading: str, names: list[str]) -> ft.Control:
        changed = sum(path[0] in names for path in self._changed())
        title = f"{heading} ({changed} changed)" if changed else heading
        return self._ui.fold(title, partial(self._controls, names), f"settings under {heading}")

    def _controls(self, names: list[str]) -> list[ft.Control]:
        return [self._control(self.preset, (name,)) for name in names]

    def _carried_over(self, changed: list[Path]) -> list[ft.Control]:
        kept = [f"{self._title(p)} ({self._text(p)})" for p in self._carried if p in changed]
        words = f"Your own {'setting stays' if len(kept) == 1 else 'settings stay'}: {listed(kept)}."
        return [self._ui.text(words, SMALL, self._ui.theme.accent, bold=True)] if kept else []

    def _changed(self) -> list[Path]:
        return [path for path, value in self._own.items() if value != _at(self._usual, path)]

    def _change(self, path: Path) -> ft.Control:
        ui, title, usual = self._ui, self._title(path), _at(self._usual, path)
        detail = f"{self._text(path)}, where the preset has {setting_text(usual)}"
        back = ui.button(
            "Put back", partial(self.apply, {path[-1]: usual}, path[:-1]), name=f"Put back {title}"
        )
        return ft.Row([ui.named(title, sentence(detail)), back], key=f"changed {'/'.join(path)}")

    def _entry_type(self, path: Path) -> type[Entry] | None:
        declared = type(self.preset).model_fields.get(path[0]) if path else None
        return entry_type(declared) if declared else None

    def _text(self, path: Path) -> str:
        if kind := self._entry_type(path):
            return listed(entry_name(kind, values) for values in self._get(path))
        value = self._get(path)
        return setting_text(DiceTable.model_validate(value) if value and self._is_table(path) else value)

    def _is_table(self, path: Path) -> bool:
        return is_table(type(self.preset).model_fields[path[0]])

    def _table(self, path: Path) -> TableSetting:
        if path not in self._tables:
            get, put = partial(self._get, path), partial(self._put, path)
            fault_in = partial(self._fault, path)
            self._tables[path] = TableSetting(self._console, get, put, fault_in, self._on_typing)
        return self._tables[path]

    def _fault(self, path: Path, value: object) -> str:
        """What would be wrong with a setting, taken by itself."""
        try:
            type(self.preset).model_validate(self._usual | {path[0]: value})
        except ValidationError as error:
            return self._refusal(error).removeprefix(f"{self._title(path)}: ")
        return ""

    def _entries(self, path: Path, kind: type[Entry]) -> list[ft.Control]:
        if path not in self._lists:
            declared = type(self.preset).model_fields[path[0]]

            def put(entries: object) -> None:
                self._put(path, entries)
                self._on_typing()

            self._lists[path] = EntriesEditor(self._ui, declared, kind, partial(self._get, path), put)
        return self._lists[path].build(self.board, sentence(self._fault(path, self._get(path))))

    def _refusal(self, error: ValidationError) -> str:
        fault = error.errors()[0]
        message = plain_cause(fault).rstrip(".")
        title = self._title(tuple(map(str, fault["loc"])))
        return f"{title}: {message}." if title else f"{sentence(message)}."

    def _read_typing(self) -> list[str]:
        """Take in what has been typed, and say what can't be read."""
        misread = []
        for path, text in self._typed.items():
            if (numbers := self._numbers(path, text)) is None:
                wanted = "whole numbers" if isinstance(self._get(path), list) else "a whole number"
                misread.append(f"{self._title(path)} takes {wanted}, not “{text[:30]}”.")
            else:
                self._put(path, numbers)
        for path, table in self._tables.items():
            if fault := table.read_typing():
                misread.append(f"{self._title(path)}: {fault}")
        return misread

    def _numbers(self, path: Path, text: str) -> int | list[int] | None:
        try:
            numbers = [int(word.replace("−", "-")) for word in text.replace(",", " ").split()]
        except ValueError:
            return None
        if isinstance(self._get(path), list):
            return numbers
        return numbers[0] if len(numbers) == 1 else None

    def _control(self, within: Settings, path: Path) -> ft.Control:
        ui, declared = self._ui, type(within).model_fields[path[-1]]
        title, usual, value = declared.title or path[-1], getattr(within, path[-1]), self._get(path)
        # A rule's number tells a newcomer nothing, so it is left to those who open all the settings.
        upfront = len(path) == 1 and is_upfront(type(within), path[0])
        rules = () if upfront else rules_of(type(within), path[-1])
        detail = f"{'Rules' if len(rules) > 1 else 'Rule'} {', '.join(rules)}" if rules else ""
        if isinstance(usual, Settings):
            inside = [(*path, name) for name in type(usual).model_fields]
            return ui.fold(title, lambda: [self._control(usual, inner) for inner in inside], "/".join(path))
        if kind := self._entry_type(path):
            counted = f"{title} ({len(value)})" if value else title
            return ui.fold(counted, partial(self._entries, path, kind), "/".join(path))
        if self._is_table(path):
            named = f"{title}: {value['name']}" if value else title
            return ui.fold(named, lambda: self._table(path).build(), "/".join(path))
        if isinstance(usual, bool):
            return ui.switch(title, value, partial(self._put, path), detail)
        if get_origin(declared.annotation) is Literal:
            choices = [
                ui.button(
                    str(choice).replace("_", " ").capitalize(),
                    partial(self._put, path, choice),
                    selected=choice == value,
                    id=f"{title}: {choice}",
                )
                for choice in get_args(declared.annotation)
            ]
            return ui.column([ft.Row([ui.named(title, detail)]), ui.chips(choices)], 4)
        if isinstance(usual, dict):
            numbers = [self._number((*path, key), f"{title}: {key}", "") for key in value]
            if within.headings and len(numbers) <= _MOST_UNFOLDED:
                return ui.column(numbers, 6)
            return ui.fold(title, lambda: numbers, "/".join(path))
        least, most = limit(declared, "ge"), limit(declared, "le")
        if isinstance(usual, int) and least is not None and most is not None and most - least <= 40:
            return ui.stepper(title, value, partial(self._put, path), least, most, detail)
        return self._number(path, title, detail)

    def _number(self, path: Path, title: str, detail: str) -> ft.Control:
        ui, value = self._ui, self._get(path)
        text = self._typed.get(path, setting_text(value) if value != [] else "")

        def keep(typed: str) -> None:
            self._typed[path] = typed

        field = ui.field("", text, keep, numeric=not isinstance(value, list), live=True)
        field.width = 190 if isinstance(value, list) else 84
        return ft.Row([ui.named(title, detail), ft.Semantics(content=field, label=title)], key="/".join(path))

    def _get(self, path: Path) -> Any:
        # A table of numbers with other lines than the preset's, as from a file, is kept whole.
        if path[:-1] in self._own:
            return self._own[path[:-1]][path[-1]]
        return self._own.get(path, _at(self._usual, path))

    def _put(self, path: Path, value: object) -> None:
        if path[:-1] in self._own:
            self._own[path[:-1]] = self._own[path[:-1]] | {path[-1]: value}
        elif value == _at(self._usual, path):
            self._own.pop(path, None)
        else:
            self._own[path] = value

    def _title(self, path: Path) -> str:
        if (kind := self._entry_type(path)) and len(path) > 1:
            name = entry_name(kind, self._get(path[:1])[int(path[1])])
            fields = [kind.model_fields[f].title or f for f in path[2:3] if f in kind.model_fields]
            return ": ".join([self._title(path[:1]), name, *fields])
        titles: list[str] = []
        within: object = self.preset
        for name in path:
            if isinstance(within, Settings) and name in type(within).model_fields:
                titles.append(type(within).model_fields[name].title or name)
                within = getattr(within, name)
            elif isinstance(within, dict) and name in within:
                titles.append(name)
        return ": ".join(titles)


def _at(values: dict[str, Any], path: Path) -> Any:
    return reduce(getitem, path, values)
