"""The part of the settings editor for a list of entries: a line for each, which opens into its fields."""

from collections.abc import Callable
from functools import partial
from typing import Any, get_args

import flet as ft
from pydantic import ValidationError
from pydantic.fields import FieldInfo

from referee.boards.model import Board
from referee.console.widgets.layout import Widgets
from referee.engine.causes import plain_cause
from referee.engine.words import sentence
from referee.kit.entries import Entry

Values = dict[str, Any]
"""An entry as JSON. It may be half typed."""

_MOST_ON_A_STEPPER = 20


def entry_type(declared: FieldInfo) -> type[Entry] | None:
    inside = next(iter(get_args(declared.annotation)), None)
    return inside if isinstance(inside, type) and issubclass(inside, Entry) else None


def entry_name(kind: type[Entry], values: Values) -> str:
    name, declared = next(iter(kind.model_fields.items()))
    return str(values.get(name) or "").strip() or f"No {(declared.title or name).lower()} yet"


def limit(declared: FieldInfo, name: str) -> int | None:
    return next((getattr(bound, name) for bound in declared.metadata if hasattr(bound, name)), None)


class EntriesEditor:
    def __init__(
        self,
        ui: Widgets,
        declared: FieldInfo,
        kind: type[Entry],
        get: Callable[[], list[Values]],
        put: Callable[[list[Values]], None],
    ) -> None:
        self._ui, self._kind, self._get, self._put = ui, kind, get, put
        self._title, self._most = declared.title or "", limit(declared, "max_length")
        self._open: int | None = None

    def build(self, board: Board | None, fault: str) -> list[ft.Control]:
        """`fault` is what is wrong with the list as a whole."""
        ui, entries = self._ui, self._get()
        controls = []
        for index, values in enumerate(entries):
            controls.append(self._line(index, values))
            if index == self._open:
                controls.append(self._fields(index, values, board, fault))
        if fault and self._open is None:
            controls.append(ui.text(fault, colour=ui.theme.danger))
        if self._most is None or len(entries) < self._most:
            controls.append(ui.button(f"Add {self._kind.noun}", self._add, icon=ft.Icons.ADD))
        return controls

    def _line(self, index: int, values: Values) -> ft.Control:
        try:
            entry = self._kind.model_validate(values)
            detail, icon = sentence(entry.in_words()), entry.picture()
        except ValidationError as error:
            fault = error.errors()[0]
            field = self._kind.model_fields.get(str(fault["loc"][0])) if fault["loc"] else None
            detail, icon = f"{field.title}: {plain_cause(fault)}" if field else plain_cause(fault), ""
        is_open = index == self._open
        return self._ui.button(
            sentence(entry_name(self._kind, values)),
            partial(setattr, self, "_open", None if is_open else index),
            detail="" if is_open else detail,
            icon=icon,
            selected=is_open,
            id=f"{self._title} {index + 1}",
            left=True,
        )

    def _fields(self, index: int, values: Values, board: Board | None, fault: str) -> ft.Control:
        ui = self._ui
        controls = [self._field(index, name, values, board) for name in self._kind.model_fields]
        if fault and all(value != "" for name, value in values.items() if name in self._kind.blank):
            controls.append(ui.text(fault, colour=ui.theme.danger))
        actions = [ui.button("Remove", partial(self._remove, index), tone="danger", expand=1)]
        if index:
            actions.append(ui.button("Move up", partial(self._move_up, index), expand=1))
        actions.append(ui.button("Done", partial(setattr, self, "_open", None), tone="primary", expand=1))
        return ui.card(
            *controls, ft.Row(actions, spacing=6), key=f"{self._title} {index} of {len(self._get())}"
        )

    def _field(self, index: int, name: str, values: Values, board: Board | None) -> ft.Control:
        ui, declared = self._ui, self._kind.model_fields[name]
        title, detail = declared.title or name, declared.description or ""
        value, change = values.get(name, declared.default), partial(self._change, index, name)
        others = [other for number, other in enumerate(self._get()) if number != index]
        if options := self._kind.options(name, others, board):
            chips = [
                ui.button(
                    option.label,
                    partial(change, option.value),
                    icon=option.icon,
                    selected=option.value == value,
                    id=f"{title}: {option.label}",
                )
                for option in options
            ]
            return ui.column([ft.Row([ui.named(title, detail)]), ui.chips(chips)], 4)
        if declared.annotation is bool:
            return ui.switch(title, bool(value), change, detail)
        if declared.annotation is not int:
            return ui.field(title, str(value), change, hint=detail)
        least, most = limit(declared, "ge") or 0, limit(declared, "le")
        if isinstance(value, int) and most is not None and most - least <= _MOST_ON_A_STEPPER:
            return ui.stepper(title, value, change, least, most, detail)
        # A phone's number pad has no minus.
        return ui.field(
            title, str(value), lambda typed: change(_as_number(typed)), hint=detail, numeric=least >= 0
        )

    def _change(self, index: int, name: str, value: object) -> None:
        self._put([each | {name: value} if n == index else each for n, each in enumerate(self._get())])

    def _add(self) -> None:
        self._open = len(self._get())
        self._put([*self._get(), dict(self._kind.blank)])

    def _remove(self, index: int) -> None:
        self._open = None
        self._put([each for number, each in enumerate(self._get()) if number != index])

    def _move_up(self, index: int) -> None:
        entries = list(self._get())
        entries.insert(index - 1, entries.pop(index))
        self._open = index - 1
        self._put(entries)


def _as_number(typed: str) -> int | str:
    """What is no number is kept as it was typed, and is refused when the settings are read."""
    try:
        return int(typed.replace("−", "-"))
    except ValueError:
        return typed
