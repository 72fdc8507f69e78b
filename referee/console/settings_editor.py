"""An editor for any game's settings, made from their declarations."""

from collections.abc import Mapping
from functools import partial
from typing import TYPE_CHECKING, Any, Literal, get_args, get_origin

import flet as ft
from pydantic import ValidationError

from referee.engine.causes import plain_cause
from referee.engine.errors import Refusal
from referee.engine.rulebook import changes, is_upfront, rules_of
from referee.engine.words import sentence
from referee.engine.world import Settings
from referee.table.explain import setting_text

if TYPE_CHECKING:
    from referee.console.shell import Console

Path = tuple[str, ...]


class SettingsEditor:
    """Values are checked together, when `settings` is read, since one may have to change before another."""

    def __init__(self, console: "Console", preset: Settings) -> None:
        self._ui, self.preset = console.ui, preset
        self._values = preset.model_dump(mode="json")
        self._typed: dict[Path, tuple[str, str]] = {}

    @property
    def settings(self) -> Settings:
        """Raises a `Refusal` that names the setting at fault."""
        for path, (title, text) in self._typed.items():
            words = text.replace(",", " ").split()
            many = isinstance(self._get(path), list)
            try:
                numbers = [int(word.replace("−", "-")) for word in words]
                (self._put(path, numbers) if many else self._put(path, *numbers))
            except (ValueError, TypeError):
                raise Refusal(
                    f"{title} takes {'whole numbers' if many else 'a whole number'}, not “{text[:30]}”."
                ) from None
        try:
            return type(self.preset).model_validate(self._values)
        except ValidationError as error:
            fault = error.errors()[0]
            message = plain_cause(fault).rstrip(".")
            title = self._title(tuple(map(str, fault["loc"])))
            raise Refusal(f"{title}: {message}." if title else f"{sentence(message)}.") from None

    def apply(self, values: Mapping[str, Any]) -> None:
        self._values |= values

    def build(self) -> list[ft.Control]:
        """The upfront settings, and the rest in a fold."""
        kind = type(self.preset)
        upfront = [name for name in kind.model_fields if is_upfront(kind, name)]
        rest = [name for name in kind.model_fields if name not in upfront]
        controls = [self._control(self.preset, (name,)) for name in upfront]
        if rest:
            try:
                changed = len(list(changes(self.settings, self.preset)))
            except Refusal:
                changed = 0
            title = f"All settings ({changed} changed)" if changed else "All settings"
            controls.append(
                self._ui.fold(
                    title, lambda: [self._control(self.preset, (name,)) for name in rest], "All settings"
                )
            )
        return controls

    def _control(self, within: Settings, path: Path) -> ft.Control:
        ui, declared = self._ui, type(within).model_fields[path[-1]]
        title, usual, value = declared.title or path[-1], getattr(within, path[-1]), self._get(path)
        rules = rules_of(type(within), path[-1])
        detail = f"{'Rules' if len(rules) > 1 else 'Rule'} {', '.join(rules)}" if rules else ""
        if isinstance(usual, Settings):
            inside = [(*path, name) for name in type(usual).model_fields]
            return ui.fold(title, lambda: [self._control(usual, inner) for inner in inside], "/".join(path))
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
            return ui.fold(title, lambda: numbers, "/".join(path))
        least = next((limit.ge for limit in declared.metadata if hasattr(limit, "ge")), None)
        most = next((limit.le for limit in declared.metadata if hasattr(limit, "le")), None)
        if isinstance(usual, int) and least is not None and most is not None and most - least <= 40:
            return ui.stepper(title, value, partial(self._put, path), least, most, detail)
        return self._number(path, title, detail)

    def _number(self, path: Path, title: str, detail: str) -> ft.Control:
        ui, value = self._ui, self._get(path)
        text = self._typed[path][1] if path in self._typed else setting_text(value) if value != [] else ""

        def keep(typed: str) -> None:
            self._typed[path] = title, typed

        field = ui.field("", text, keep, numeric=not isinstance(value, list))
        field.width = 190 if isinstance(value, list) else 84
        return ft.Row([ui.named(title, detail), ft.Semantics(content=field, label=title)], key="/".join(path))

    def _get(self, path: Path) -> Any:
        value = self._values
        for name in path:
            value = value[name]
        return value

    def _put(self, path: Path, value: object) -> None:
        self._get(path[:-1])[path[-1]] = value

    def _title(self, path: Path) -> str:
        titles, within = [], self.preset
        for name in path:
            if isinstance(within, Settings) and name in type(within).model_fields:
                titles.append(type(within).model_fields[name].title or name)
                within = getattr(within, name)
        return ", ".join(titles)
