"""The painting so far. It lives in the GM's draft, and each method gives the edit that a tap makes."""

from collections.abc import Callable, Mapping
from functools import cached_property
from typing import Generic

from pydantic import Field

from referee.engine.blocks import Button, Choices, Draft
from referee.engine.errors import Refusal
from referee.kit.page import DraftModel, Page
from referee.kit.painting.canvas import B, Canvas, Finding
from referee.kit.painting.facts import Fact, Number
from referee.kit.painting.position import LAND, Position, Stack, Value

GAME = "game"
"""The page of the facts that are no one seat's."""
_STACK, _FACT = "stack ", "fact "
_STROKES_KEPT = 60


class Cursor(DraftModel):
    """Where the GM is. Each stack, fact and stroke is stored beside it, under a key of its own."""

    owner: str | None = None
    """Whose brush is in hand. The empty string is nobody's, which some games allow."""
    chosen: str = ""
    """The key of the stack on the pad."""
    brush: str = ""
    """A layer, the eraser, or a count and a kind. Without one, a tap chooses a place."""
    origin: str = Field(default="", alias="from")
    """Where a crossing starts."""
    page: str | None = None
    """A seat's page of facts, or the game's. None on the map."""
    open: str = ""
    """The fact that is being entered."""
    typing: bool = False
    """The next digit follows the last."""
    strokes: int = 0


class Sketch(Generic[B]):
    def __init__(self, canvas: Canvas[B], page: Page[Position, Cursor]) -> None:
        self.canvas, self.page, self.cursor = canvas, page, page.draft
        stacks = (Stack(**stack) for stack in self._stored(_STACK).values())
        # A change of rules may have taken away a layer or a kind of piece.
        fitting = (kept for stack in stacks if (kept := canvas.fitted(stack)))
        self.stacks = {stack.key: stack for stack in sorted(fitting, key=lambda stack: stack.key)}
        owner = self.cursor.owner
        self.owner = owner if owner is not None and owner in canvas.owners else canvas.world.seats[0]
        self.chosen = self.stacks.get(self.cursor.chosen)

    def _stored(self, prefix: str) -> Draft:
        stored = self.page.stored
        return {key.removeprefix(prefix): value for key, value in stored.items() if key.startswith(prefix)}

    def go(self, **changes: object) -> Draft:
        """Move the cursor, which also ends any number that is being typed."""
        return self.page.edit(typing=None, **changes)

    @cached_property
    def position(self) -> Position:
        stacks = [self.canvas.layers[stack.layer].filled(stack) for stack in self.stacks.values()]
        return self.canvas.completed(Position(stacks=stacks, facts=self._stored(_FACT)))

    @cached_property
    def findings(self) -> list[Finding]:
        found = self.canvas.all_findings(self.position)
        for fact in self.canvas.facts(self.position):
            if self.has_forgotten(fact):
                text = f"{self.canvas.world.name(fact.seat)}'s {fact.label.lower()}: not entered."
                found.append(Finding(text, fact.rule, impossible=False, fact=fact.id))
        return found

    def land(self, place: str) -> Stack | None:
        return self.stacks.get(Stack(layer=LAND, place=place).key)

    def has_forgotten(self, fact: Fact) -> bool:
        """Only a secret number can be missed. To say that a secret list is untouched would give it away."""
        return fact.secret and isinstance(fact, Number) and _FACT + fact.id not in self.page.stored

    def choose(self, stack: Stack) -> Draft:
        """Put a stack on the pad, wherever the GM was."""
        return self.go(chosen=stack.key, page=None, brush=None, origin=None)

    def put(self, stack: Stack) -> Draft:
        if stack == self.stacks.get(stack.key):
            return {}
        return self._stroke({_STACK + stack.key: stack.model_dump(exclude_defaults=True)})

    def add(self, stack: Stack, changes: Mapping[str, int]) -> Draft:
        layer, counts = self.canvas.layers[stack.layer], dict(stack.counts)
        for kind, change in changes.items():
            counts[kind] = min(max(stack.count(kind) + change, 0), layer.kind[kind].most)
            if not counts[kind]:
                del counts[kind]
        return self.put(stack.model_copy(update={"counts": counts}))

    def erase(self, stacks: list[Stack]) -> Draft:
        return self._stroke(dict.fromkeys(_STACK + stack.key for stack in stacks)) if stacks else {}

    def state(self, fact: str, value: Value, look: Draft) -> Draft:
        """`look` is where taking this back leaves the GM, so that they see it go."""
        return self._stroke({_FACT + fact: value}, look)

    def _stroke(self, changes: Draft, look: Draft | None = None) -> Draft:
        """An edit that also keeps its own opposite. Each has a key to itself, since every button has one."""
        strokes = self.cursor.strokes
        if look is None:
            look = self.page.edit(page=None, chosen=next(iter(changes)).removeprefix(_STACK))
        opposite = {key: self.page.stored.get(key) for key in changes} | look
        kept = {f"before {strokes + 1}": opposite, f"before {strokes + 1 - _STROKES_KEPT}": None}
        return changes | kept | self.go(strokes=strokes + 1)

    def take_back(self) -> Button:
        strokes = self.cursor.strokes
        button = Button("Take back", {}, counts=True)
        opposite = self.page.stored.get(f"before {strokes}")
        if not opposite:
            button.refusal = Refusal("There is nothing more to take back.")
        elif opposite["page"] != self.cursor.page:
            # Or it would pass for a way back, while it took away a card that nobody can see.
            button.edit = self.go(page=opposite["page"], open=None)
            button.counts = False
        else:
            button.edit = opposite | {f"before {strokes}": None} | self.go(strokes=strokes - 1)
        return button

    def keypad(self, label: str, value: int, most: int, to: Callable[[int], Draft]) -> Choices:
        """The first digit replaces the number that was there, and the rest follow it."""
        tens = 10 * value if self.cursor.typing else 0
        too_many = Refusal(f"That would be more than {most:,}. Take back a digit first.")
        keys = []
        for digit in "1234567890":
            number = tens + int(digit)
            edit, refusal = (to(number), None) if number <= most else ({}, too_many)
            keys.append(
                Button(digit, edit | self.page.edit(typing=True), refusal=refusal, key=digit, counts=True)
            )
        return Choices(label, keys, 5)
