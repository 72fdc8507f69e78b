"""Forms and views: what a seat is asked, and what it is shown.

A form is a pure function of the world and a draft. A tap names a button; the host works the form out
again, finds that button, and edits the draft or submits its answer. So a game writes each screen once.
"""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field

from referee.engine.blocks import Block, Button, Choices, Draft, Field, Row, walk
from referee.engine.errors import StaleError
from referee.engine.scene import Arrow, Scene
from referee.engine.words import signed

KEYPAD = "keypad"
"""The counter that all of a keypad's keys share, since each die may bring other keys."""


@dataclass(slots=True)
class Form:
    """The screen for one decision."""

    prompt: str
    """What to do next, in a short sentence."""
    blocks: list[Block] = field(default_factory=list)
    actions: list[Button] = field(default_factory=list)
    """Up to four buttons that stay within reach at the foot of the screen."""
    rule: str = ""
    """The rules in hand, spaced, for the help button."""
    places: dict[str, Button] = field(default_factory=dict)
    """What a tap on a territory, ocean or border does. These are lit, unless refused, and also listed."""
    chosen: list[str] = field(default_factory=list)
    arrows: list[Arrow] = field(default_factory=list)
    scene: Scene | None = None
    """Replaces the view's scene, to show a plan on the map."""

    whole: bool = False
    """The form holds all that its owner needs, so what the step `shows` is left out."""
    roomy: bool = False
    """It has no use for the map and must all be in view, so a small screen gives it the map's room."""
    still: bool = False
    """A small map stays where its viewer has put it, and doesn't close in on what is chosen."""
    page: str = ""
    """For a form of several pages. A device scrolls back to the top when this changes."""
    lit: list[str] | None = None
    """The places to light and to close in on, where lighting all that can be tapped would say nothing."""
    hide: Button | None = None
    """While a public form shows a secret, what puts that away. Other consoles are sent only this button."""

    def _labelled(self) -> Iterator[tuple[str, Button]]:
        for button in [*self.actions, self.hide] if self.hide else self.actions:
            yield button.label, button
        for block in walk(self.blocks):
            if isinstance(block, Choices | Row):
                for button in block.buttons:
                    yield f"{block.label}/{button.label}", button

    def ready(self, draft: Draft, *, keypad: bool = False) -> "Form":
        """Give each button a key of its own, each counter its name and each field its text."""
        for place, button in self.places.items():
            button.key = f"@{place}"
        seen: dict[str, int] = {}
        for label, button in self._labelled():
            key = button.key or label
            seen[key] = seen.get(key, 0) + 1
            button.key = key if seen[key] == 1 else f"{key}#{seen[key]}"
        for block in walk(self.blocks):
            if isinstance(block, Field):
                block.value = str(draft.get(block.name, block.value))
            for button in block.buttons if isinstance(block, Row) else ():
                button.counts = button.edit is not None if button.counts is None else button.counts
        for button in self.buttons():
            if button.counts:
                button.counter = button.key
            elif keypad and button.counts is None and button.answer is None:
                button.counter = button.key if any(button is one for one in self.actions) else KEYPAD
        return self

    def buttons(self) -> list[Button]:
        return [button for _, button in self._labelled()] + list(self.places.values())

    def press(self, key: str) -> Button:
        """The button that a tap names, unless it has gone or is refused."""
        for button in self.buttons():
            if button.key == key:
                if button.refusal:
                    raise button.refusal
                return button
        raise StaleError("That choice is no longer on offer. The screen is up to date now.")

    def typed(self, texts: Mapping[str, str]) -> Draft:
        """The part of what a device sent that belongs to this form's fields."""
        names = {block.name for block in walk(self.blocks) if isinstance(block, Field)}
        return {name: text for name, text in texts.items() if name in names}


def edited(draft: Draft, edit: Draft) -> Draft:
    """
    >>> edited({"from": "Ural", "to": "China"}, {"to": None, "units": 3})
    {'from': 'Ural', 'units': 3}
    """
    return {key: value for key, value in (draft | edit).items() if value is not None}


def nudges(value: int, most: int, by: Sequence[int] = (-1, 1), least: int = 0) -> dict[str, int]:
    """Each label of a stepper, and the number that it leads to.

    >>> nudges(0, 3, (-1, 1, 5)), nudges(3, 9, (-5, -1), least=1)
    ({'−': 0, '+': 1, '+5': 3}, {'−5': 1, '−1': 2})
    """
    bare = {-1: "−", 1: "+"} if min(by) == -1 else {}
    return {bare.get(step) or signed(step): max(least, min(value + step, most)) for step in by}


@dataclass(slots=True)
class View:
    """A game as one seat, or the room, may see it. Build it by adding what they may know."""

    headline: str
    """Where the game stands: "Turn 3 · Movement"."""
    scene: Scene | None = None
    stage: list[Block] = field(default_factory=list)
    """The centrepiece of a game without a map, or what goes first beside the map."""
    panels: list[Block] = field(default_factory=list)
    """Standings, a treasury, a hand of cards."""
    notes: dict[str, str] = field(default_factory=dict)
    """A few public words under each seat's name: "Warlord", "12 countries"."""
