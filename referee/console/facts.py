"""An editor for any document whose parts are declared as `referee.kit.facts`."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Generic, TypeVar

import flet as ft

from referee.console.blocks import Painter
from referee.console.shell import Console
from referee.engine.errors import StaleError, refusal_of
from referee.engine.forms import Form
from referee.kit.facts import Part, Section, Value, Words, facts_in
from referee.kit.facts_form import FactsDraft, fact_blocks
from referee.kit.page import Page

T = TypeVar("T")


class FactsEditor(Generic[T]):
    """`parts(document, page)` lists what can be edited. `change(edit)` must try an edit, and keep it."""

    def __init__(
        self,
        console: Console,
        parts: Callable[[T, str], Sequence[Part]],
        change: Callable[[Callable[[T], object]], object],
    ) -> None:
        self._console, self._parts, self._change = console, parts, change
        self.turn_to("")

    def turn_to(self, at: str) -> None:
        self.at = at
        self._typed: dict[str, str] = {}
        self._faults: dict[str, str] = {}

    def build(self, document: T, at: str) -> list[ft.Control]:
        self.at = at
        return self._all(self._parts(document, at))

    def _all(self, parts: Sequence[Part]) -> list[ft.Control]:
        ui, controls = self._console.ui, list[ft.Control]()
        for part in parts:
            if isinstance(part, Section):
                controls.append(ui.fold(part.title, partial(self._all, part.parts)))
            elif isinstance(part, Words):
                controls += self._words(part)
            else:
                page = Page("", FactsDraft(), {}, lambda change: None)
                form = Form("", fact_blocks([part], self.at, page)).ready({})
                controls += Painter(self._console, "", self.at, partial(self._press, form)).all(form.blocks)
        return controls

    def _press(self, form: Form, key: str) -> None:
        button = form.press(key)
        if button.answer:
            self._set(button.answer.fact, button.answer.value)
        else:
            self.turn_to((button.edit or {}).get("at", ""))

    def _set(self, name: str, value: Value) -> None:
        def edit(document: T) -> None:
            for fact in facts_in(self._parts(document, self.at)):
                if fact.of.name == name and fact.allows(value):
                    fact.of.set(value)
                    return
            raise StaleError("That is no longer there to be changed.")

        self._change(edit)

    def _words(self, fact: Words) -> list[ft.Control]:
        """Text that stands is kept as it is typed. Text that does something waits for its button."""
        ui, name = self._console.ui, fact.of.name

        def keep(text: str) -> None:
            self._typed[name] = text
            if fact.of.value is not None:
                self._faults[name] = str(refusal_of(self._set, name, text) or "")

        def act() -> None:
            self._set(name, self._typed.get(name, ""))
            del self._typed[name]

        text = self._typed.get(name, fact.of.value or "")
        if fact.of.value is None:
            field = ui.field(fact.label, text, keep, on_submit=act, expand=True)
            return [ft.Row([field, ui.button(fact.button, act, name=f"{fact.label}: {fact.button}")])]
        fault = [ui.text(self._faults[name], colour=ui.theme.danger)] if self._faults.get(name) else []
        return [ui.field(fact.label, text, keep, lines=fact.lines), *fault]
