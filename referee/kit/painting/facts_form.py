"""Entering what isn't on the map: a page for each player, and last one for the game."""

from dataclasses import replace
from functools import partial
from typing import Generic

from referee.engine.blocks import Button, Choices, Draft, Text
from referee.engine.errors import RuleError
from referee.engine.forms import Form
from referee.engine.scene import Icon
from referee.engine.words import counted
from referee.kit.inputs import pick_many, pick_one
from referee.kit.painting.canvas import B
from referee.kit.painting.facts import Fact, Number, Pick, Several
from referee.kit.painting.map_form import preview
from referee.kit.painting.position import Value
from referee.kit.painting.sketch import GAME, Sketch
from referee.kit.painting.summary import findings, totals

_SHORT = 10
"""The longest label of which three fit in a row."""


class FactsForm(Generic[B]):
    def __init__(self, sketch: Sketch[B]) -> None:
        self.sketch, self.world = sketch, sketch.canvas.world
        facts = list(sketch.canvas.facts(sketch.position))
        pages = {seat: [fact for fact in facts if fact.seat == seat] for seat in self.world.seats}
        self.pages = {seat: mine for seat, mine in pages.items() if mine}
        self.pages[GAME] = [fact for fact in facts if not fact.seat]
        self.page = next((page for page in self.pages if page == sketch.cursor.page), GAME)

    def onward(self, page: str = "") -> Button:
        """To the page after this one, or from the map to the first."""
        pages = list(self.pages)
        following = pages[pages.index(page) + 1 if page else 0]
        return Button("Next", self._turn_to(following), tone="primary", key=f"next {following}")

    def form(self) -> Form:
        sketch, facts = self.sketch, self.pages[self.page]
        fact = next((fact for fact in facts if fact.id == sketch.cursor.open), None)
        prompt = (
            "Where has play got to?"
            if self.page == GAME
            else f"What else does {self.world.name(self.page)} have?"
        )
        form = Form(
            prompt, [Choices("", [self._tab(each, fact) for each in facts], 2)], scene=preview(sketch)
        )
        form.page = f"{self.page} {sketch.cursor.open}"
        form.rule = " ".join(dict.fromkeys(rule for each in facts for rule in each.rule.split()))
        if fact:
            self._add_editor(form, fact)
            if fact.secret:
                form.hide = Button("Hide it and go on", sketch.go(open=None), tone="primary", key="hide")
        if self.page == GAME:
            form.blocks += [*findings(sketch), totals(sketch)]
        elif any(each.secret for each in facts):
            note = f"A secret shows only while it is open, so {self.world.name(self.page)} can enter it."
            form.blocks.append(Text(note, "muted"))
        if len(self.pages) > 1:
            form.blocks.append(Choices("Pages", [self._page_button(page) for page in self.pages]))
        back = Button("The map", sketch.go(page=None, open=None))
        form.actions = [
            sketch.take_back(),
            back,
            self._start() if self.page == GAME else self.onward(self.page),
        ]
        return form

    def _turn_to(self, page: str) -> Draft:
        """A secret is never opened unasked."""
        first = next((fact.id for fact in self.pages[page] if not fact.secret), None)
        return self.sketch.go(page=page, open=first)

    def _page_button(self, page: str) -> Button:
        label, owner = ("The game", "") if page == GAME else (self.world.name(page), page)
        return Button(label, self._turn_to(page), owner=owner, selected=page == self.page, key=f"page {page}")

    def _tab(self, fact: Fact, opened: Fact | None) -> Button:
        shown = fact.shown(self.sketch.position.facts[fact.id])
        if fact.secret and fact is not opened:
            shown = "Not entered" if self.sketch.has_forgotten(fact) else "Hidden"
        edit = self.sketch.go(open=None if fact is opened and fact.secret else fact.id)
        icon: Icon = "lock" if fact.secret else ""
        return Button(
            fact.label, edit, detail=shown, icon=icon, selected=fact is opened, key=f"open {fact.name}"
        )

    def _state(self, fact: Fact, value: Value) -> Draft:
        back_to = self.sketch.page.edit(page=self.page)
        if not fact.secret:
            back_to |= self.sketch.page.edit(open=fact.id)
        return self.sketch.state(fact.id, value, back_to)

    def _add_editor(self, form: Form, fact: Fact) -> None:
        if isinstance(fact, Number):
            value = self.sketch.position.number(fact.id)
            form.blocks.append(self.sketch.keypad(fact.label, value, fact.most, partial(self._state, fact)))
        else:
            choices = self._options(fact)
            for option, button in zip(fact.options, choices.buttons, strict=True):
                button.key = f"{fact.name} {option}"
                if isinstance(fact, Pick) and option in self.world.seats:
                    button.owner = option
                if isinstance(fact, Several) and option in self.world.board.at:
                    form.places[option] = replace(button)
            choices.columns = _columns(choices.buttons)
            form.blocks.append(choices)
        if fact.hint:
            form.blocks.append(Text(fact.hint, "muted"))

    def _options(self, fact: Pick | Several) -> Choices:
        position = self.sketch.position
        if isinstance(fact, Several):
            return pick_many(fact.label, fact.options, position.several(fact.id), partial(self._state, fact))
        facts = self.pages[self.page]
        following = next((each.id for each in facts[facts.index(fact) + 1 :] if not each.secret), fact.id)
        move_on = self.sketch.go(open=following)
        return pick_one(
            fact.label, fact.options, position.pick(fact.id), lambda one: self._state(fact, one) | move_on
        )

    def _start(self) -> Button:
        # With an edit the draft lives on, so undoing this brings the painting back.
        start = self.sketch.page.submit("Start play", self.sketch.position, self.sketch.go(), tone="primary")
        if wrong := [finding for finding in self.sketch.findings if finding.impossible]:
            start.refusal = RuleError(wrong[0].rule, wrong[0].text)
            start.detail = f"{len(wrong)} to mend"
        elif self.sketch.findings:
            start.detail = counted(len(self.sketch.findings), "warning")
        return start


def _columns(buttons: list[Button]) -> int:
    """As many as their labels leave room for. An owner's colour takes about three letters."""
    longest = max((len(button.label) + (3 if button.owner else 0) for button in buttons), default=0)
    if longest < 3:
        return min(len(buttons), 6)
    return min(len(buttons), 3 if longest <= _SHORT and len(buttons) != 4 else 2)
