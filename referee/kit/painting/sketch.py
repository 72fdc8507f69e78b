"""The painting so far. It lives in the GM's draft, and each method gives the edit that a tap makes."""

from collections.abc import Mapping
from functools import cached_property
from typing import Generic

from referee.engine.blocks import Button, Choices, Draft
from referee.engine.errors import Refusal
from referee.kit.painting.canvas import B, Canvas, Finding
from referee.kit.painting.facts import Number
from referee.kit.painting.position import LAND, Position, Stack, Value

_STACK, _FACT = "stack ", "fact "
_STROKES_KEPT = 60


class Sketch(Generic[B]):
    def __init__(self, canvas: Canvas[B], draft: Draft) -> None:
        self.canvas, self.draft = canvas, draft
        stacks = (Stack(**stack) for key, stack in draft.items() if key.startswith(_STACK))
        self.stacks = {stack.key: stack for stack in sorted(stacks, key=lambda stack: stack.key)}
        self.owner: str = draft.get("owner", canvas.world.seats[0])
        """Whose brush is in hand."""
        self.chosen = self.stacks.get(draft.get("chosen", ""))

    @cached_property
    def position(self) -> Position:
        facts = {key.removeprefix(_FACT): value for key, value in self.draft.items() if key.startswith(_FACT)}
        stacks = [self.canvas.layers[stack.layer].filled(stack) for stack in self.stacks.values()]
        return self.canvas.completed(Position(stacks=stacks, facts=facts))

    @cached_property
    def findings(self) -> list[Finding]:
        forgotten = [
            Finding(
                f"{self.canvas.world.name(f.seat)}'s {f.label.lower()}: not entered.",
                f.rule,
                False,
                fact=f.id,
            )
            for f in self.canvas.facts(self.position)
            if f.secret and isinstance(f, Number) and not self.has_stated(f.id)
        ]
        return self.canvas.all_findings(self.position) + forgotten

    def land(self, place: str) -> Stack | None:
        return self.stacks.get(Stack(layer=LAND, place=place).key)

    def has_stated(self, fact: str) -> bool:
        return _FACT + fact in self.draft

    def choose(self, stack: Stack) -> Draft:
        """Put a stack on the pad, wherever the GM was."""
        return {"chosen": stack.key, "page": None, "brush": None, "from": None, "typing": None}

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
        strokes = self.draft.get("strokes", 0)
        if look is None:
            look = {"page": None, "chosen": next(iter(changes)).removeprefix(_STACK)}
        opposite = {key: self.draft.get(key) for key in changes} | look
        kept = {f"before {strokes + 1}": opposite, f"before {strokes + 1 - _STROKES_KEPT}": None}
        return changes | kept | {"strokes": strokes + 1, "typing": None}

    def take_back(self) -> Button:
        strokes, button = self.draft.get("strokes", 0), Button("Take back", {}, counts=True)
        opposite = self.draft.get(f"before {strokes}")
        if not opposite:
            button.refusal = Refusal("There is nothing more to take back.")
        elif opposite["page"] != self.draft.get("page"):
            # Or it would pass for a way back, while it took away a card that nobody can see.
            button.edit, button.counts = {"page": opposite["page"], "open": None, "typing": None}, False
        else:
            button.edit = opposite | {f"before {strokes}": None, "strokes": strokes - 1, "typing": None}
        return button

    def digits(self, value: int) -> dict[str, int]:
        """The number that each key makes. The first replaces what was there, and the rest follow it."""
        tens = 10 * value if self.draft.get("typing") else 0
        return {digit: tens + int(digit) for digit in "1234567890"}


def keypad(label: str, edits: Mapping[str, Draft | None], most: int) -> Choices:
    """From each digit's edit, or None where it would make too large a number."""
    too_many = Refusal(f"That would be more than {most:,}. Take back a digit first.")
    keys = [
        Button(
            digit,
            (edit or {}) | {"typing": True},
            refusal=too_many if edit is None else None,
            key=digit,
            counts=True,
        )
        for digit, edit in edits.items()
    ]
    return Choices(label, keys, 5)
