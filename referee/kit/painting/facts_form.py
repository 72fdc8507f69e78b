"""Entering what isn't on the map: a page for each player, and last one for the game."""

from dataclasses import replace
from typing import Generic

from referee.engine.blocks import Button, Choices, Draft, Text
from referee.engine.errors import RuleError
from referee.engine.forms import Form
from referee.engine.scene import Icon
from referee.engine.words import counted
from referee.kit.painting.canvas import B
from referee.kit.painting.facts import Fact, Number, Pick, Several
from referee.kit.painting.map_form import preview
from referee.kit.painting.position import Value
from referee.kit.painting.sketch import Sketch, keypad
from referee.kit.painting.summary import findings, totals

GAME = "game"
_SHORT = 10
"""The longest label of which three fit in a row."""


class FactsForm(Generic[B]):
    """`draft["page"]` is a seat or `GAME`, and `draft["open"]` the fact that is being entered."""

    def __init__(self, sketch: Sketch[B]) -> None:
        self.sketch, self.world = sketch, sketch.canvas.world
        facts = list(sketch.canvas.facts(sketch.position))
        pages = {seat: [fact for fact in facts if fact.seat == seat] for seat in self.world.seats}
        self.pages = {seat: mine for seat, mine in pages.items() if mine}
        self.pages[GAME] = [fact for fact in facts if not fact.seat]
        self.page: str = page if (page := sketch.draft.get("page", "")) in self.pages else GAME

    def onward(self, page: str = "") -> Button:
        """To the page after this one, or from the map to the first."""
        pages = list(self.pages)
        following = pages[pages.index(page) + 1 if page else 0]
        return Button("Next", self._turn_to(following), tone="primary", key=f"next {following}")

    def form(self) -> Form:
        sketch, facts = self.sketch, self.pages[self.page]
        fact = next((fact for fact in facts if fact.id == sketch.draft.get("open")), None)
        prompt = (
            "Where has play got to?"
            if self.page == GAME
            else f"What else does {self.world.name(self.page)} have?"
        )
        form = Form(
            prompt, [Choices("", [self._tab(each, fact) for each in facts], 2)], scene=preview(sketch)
        )
        form.page = f"{self.page} {sketch.draft.get('open')}"
        form.rule = " ".join(dict.fromkeys(rule for each in facts for rule in each.rule.split()))
        if fact:
            self._add_editor(form, fact)
        if self.page == GAME:
            form.blocks += [*findings(sketch), totals(sketch)]
        elif any(each.secret for each in facts):
            note = f"A secret shows only while it is open, so {self.world.name(self.page)} can enter it."
            form.blocks.append(Text(note, "muted"))
        if len(self.pages) > 1:
            form.blocks.append(Choices("Pages", [self._page_button(page) for page in self.pages]))
        back = Button("The map", {"page": None, "open": None, "typing": None})
        form.actions = [
            sketch.take_back(),
            back,
            self._start() if self.page == GAME else self.onward(self.page),
        ]
        return form

    def _turn_to(self, page: str) -> Draft:
        """A secret is never opened unasked."""
        first = next((fact.id for fact in self.pages[page] if not fact.secret), None)
        return {"page": page, "open": first, "typing": None}

    def _page_button(self, page: str) -> Button:
        label, owner = ("The game", "") if page == GAME else (self.world.name(page), page)
        return Button(label, self._turn_to(page), owner=owner, selected=page == self.page, key=f"page {page}")

    def _tab(self, fact: Fact, opened: Fact | None) -> Button:
        shown = fact.shown(self.sketch.position.facts[fact.id])
        if fact.secret and fact is not opened:
            # That a list has been touched at all would be telling.
            forgotten = isinstance(fact, Number) and not self.sketch.has_stated(fact.id)
            shown = "Not entered" if forgotten else "Hidden"
        edit = {"open": None if fact is opened and fact.secret else fact.id, "typing": None}
        icon: Icon = "lock" if fact.secret else ""
        return Button(
            fact.label, edit, detail=shown, icon=icon, selected=fact is opened, key=f"open {fact.name}"
        )

    def _state(self, fact: Fact, value: Value) -> Draft:
        return self.sketch.state(
            fact.id, value, {"page": self.page} | ({} if fact.secret else {"open": fact.id})
        )

    def _add_editor(self, form: Form, fact: Fact) -> None:
        if isinstance(fact, Number):
            digits = self.sketch.digits(self.sketch.position.number(fact.id))
            edits = {digit: self._state(fact, n) if fact.allows(n) else None for digit, n in digits.items()}
            form.blocks.append(keypad(fact.label, edits, fact.most))
        else:
            buttons = self._pick(fact) if isinstance(fact, Pick) else self._several(fact)
            longest = max(
                (len(button.label) + 3 * bool(button.owner) for button in buttons.values()), default=0
            )
            columns = len(buttons) if longest < 3 else 3 if longest <= _SHORT and len(buttons) != 4 else 2
            form.blocks.append(Choices(fact.label, list(buttons.values()), min(columns, len(buttons), 6)))
            if isinstance(fact, Several):
                form.places = {p: replace(b) for p, b in buttons.items() if p in self.world.board.at}
        if fact.hint:
            form.blocks.append(Text(fact.hint, "muted"))

    def _pick(self, fact: Pick) -> dict[str, Button]:
        facts = self.pages[self.page]
        following = next((each.id for each in facts[facts.index(fact) + 1 :] if not each.secret), fact.id)
        return {
            option: Button(
                label,
                self._state(fact, option) | {"open": following},
                owner=option if option in self.world.seats else "",
                selected=option == self.sketch.position.pick(fact.id),
                key=f"{fact.name} {option}",
            )
            for option, label in fact.options.items()
        }

    def _several(self, fact: Several) -> dict[str, Button]:
        chosen = self.sketch.position.several(fact.id)
        return {
            option: Button(
                label,
                self._state(
                    fact, [c for c in chosen if c != option] if option in chosen else [*chosen, option]
                ),
                selected=option in chosen,
                key=f"{fact.name} {option}",
            )
            for option, label in fact.options.items()
        }

    def _start(self) -> Button:
        # With an edit the draft lives on, so undoing this brings the painting back.
        start = Button("Start play", {"typing": None}, self.sketch.position, tone="primary")
        if wrong := [finding for finding in self.sketch.findings if finding.impossible]:
            start.refusal = RuleError(wrong[0].rule, wrong[0].text)
            start.detail = f"{len(wrong)} to mend"
        elif self.sketch.findings:
            start.detail = counted(len(self.sketch.findings), "warning")
        return start
