"""The closed set of things that a game can put on a screen. The console and the phones draw them all.

Text is plain. Keep to Latin, Greek and Cyrillic letters and ordinary punctuation: the console's font
has no arrows, ticks, stars or emoji, so use an icon for those.
"""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any, Literal

from referee.engine.dice import Throw
from referee.engine.errors import Refusal
from referee.engine.odds import Odds
from referee.engine.scene import Icon

Draft = dict[str, Any]
"""A half-made answer, as plain JSON. Only buttons and fields write to it, and it outlives a restart."""


@dataclass(slots=True)
class Button:
    """A tap merges `edit` into the draft (None removes a key), or submits `answer`.

    With both, the answer is submitted and the draft lives on, as a run of corrections needs.
    """

    label: str
    edit: Draft | None = None
    answer: Any = None
    detail: str = ""
    icon: Icon = ""
    owner: str = ""
    """Shows this owner's colour and symbol."""
    tone: Literal["plain", "primary", "danger"] = "plain"
    selected: bool = False
    refusal: Refusal | None = None
    """Dims the button; a tap then says why, with the rule."""
    confirm: str = ""
    """A question to ask first. Only for reveals and deletions."""
    picture: object = None
    """Drawn above the label: anything that `referee.drawing.pictures` can draw."""
    key: str = ""
    """What a device sends for this button. Filled in from the labels; set it if they change tap by tap."""
    counts: bool | None = None
    """Whether a quick second tap counts too, as on a stepper. Unless this says, a `Row`'s edits do."""
    counter: str = ""
    """Filled in for a button that counts. One with the same `counter` may take its place under a finger."""


@dataclass(slots=True)
class Text:
    """A paragraph. `why` and `rule` open at a tap."""

    text: str
    tone: Literal["plain", "heading", "muted", "good", "warning"] = "plain"
    rule: str = ""
    why: str = ""
    copyable: bool = False
    """The console offers to copy it."""


@dataclass(slots=True)
class Choices:
    """Buttons under a label: flowing like chips, or in a grid of so many columns."""

    label: str
    buttons: list[Button]
    columns: int = 0


@dataclass(slots=True)
class Row:
    """A labelled value, with a few small buttons (−, +, all) or none. `why` and `rule` open at a tap."""

    label: str
    value: str = ""
    detail: str = ""
    icon: Icon = ""
    owner: str = ""
    buttons: list[Button] = field(default_factory=list)
    rule: str = ""
    why: str = ""


@dataclass(slots=True)
class Field:
    """Typed text. It reaches `draft[name]` before the next tap is worked out."""

    name: str
    label: str
    numeric: bool = False
    value: str = ""
    """Filled in from the draft."""
    enter: str = ""
    """The key of the button that Enter presses."""
    lines: int = 1


@dataclass(slots=True)
class Meter:
    """A bar that shows how near `value` is to `goal`."""

    label: str
    value: int
    goal: int
    owner: str = ""
    rule: str = ""


@dataclass(slots=True)
class Dice:
    """Dice as they fell."""

    throws: list[Throw]


@dataclass(slots=True)
class Picture:
    """A die, a drawing, or a thing of a game's own. `caption` is also its accessible name.

    A game's thing has a class variable, `drawn_by = "module:function"`. The function makes a `Drawing` of it.
    """

    subject: object
    caption: str


@dataclass(slots=True)
class Forecast:
    """A battle's odds, worked out only when they are shown: the GM can switch them off."""

    attacker: str
    defender: str
    """Both are owners, such as a seat, and not names."""
    work_out: Callable[[], Odds] = field(repr=False, compare=False)
    odds: Odds | None = None
    aim: str = "to win"
    """Follows the attacker's chance."""


@dataclass(slots=True)
class Group:
    """Blocks under a title. A folded group opens at a tap."""

    title: str
    blocks: list["Block"]
    folded: bool = False


Block = Text | Choices | Row | Field | Meter | Dice | Picture | Forecast | Group
"""Anything that a form or a view can hold."""


def walk(blocks: Sequence[Block]) -> Iterator[Block]:
    """Every block, those inside groups included."""
    for block in blocks:
        yield block
        if isinstance(block, Group):
            yield from walk(block.blocks)
