"""Inputs: the usual ways to ask for a value, made of ordinary blocks.

Each takes `to`, which says what choosing a value does: `page.sets("units")` or `page.sends(make_answer)`.
"""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import replace
from typing import Literal, TypeVar, Unpack

from referee.boards.model import Board
from referee.engine.blocks import Block, Button, Choices, Field, Group, Row
from referee.engine.errors import Refusal
from referee.engine.forms import nudges
from referee.engine.scene import Icon
from referee.engine.world import MOST_UNITS, World
from referee.kit.page import Looks, Tap, button

T = TypeVar("T")
To = Callable[[T], Tap]
Way = Literal["table", "typed"]
"""To settle a battle without the dice."""

_WAYS: dict[Way, tuple[str, Icon]] = {
    "table": ("Fight it on the table", "hill"),
    "typed": ("Type in the result", "pencil"),
}
_PAD_PAGE = 20
_PAD_COLUMNS = 5


def stepper(
    value: int,
    to: To[int],
    *,
    least: int = 0,
    most: int = MOST_UNITS,
    by: Sequence[int] = (-1, 1),
    too_few: Refusal | None = None,
    too_many: Refusal | None = None,
    name: str = "",
) -> list[Button]:
    """Minus and plus. All stay in place at the ends of the range, dimmed if a refusal is given.

    `name` tells them from another stepper's where their block has no label.

    >>> [(b.label, b.edit) for b in stepper(1, lambda n: {"units": n}, most=4, by=(-1, 1, 5))]
    [('−', {'units': 0}), ('+', {'units': 2}), ('+5', {'units': 4})]
    """
    buttons = []
    for step, (label, number) in zip(by, nudges(value, most, by, least).items(), strict=True):
        refusal = (too_few if step < 0 else too_many) if number == value else None
        buttons.append(
            button(label, to(number), counts=True, refusal=refusal, key=name and f"{name}/{label}")
        )
    return buttons


def number(
    label: str,
    value: int,
    to: To[int],
    *,
    least: int = 0,
    most: int = MOST_UNITS,
    by: Sequence[int] = (-1, 1),
    too_few: Refusal | None = None,
    too_many: Refusal | None = None,
    detail: str = "",
    icon: Icon = "",
    owner: str = "",
) -> Row:
    """A number with its stepper."""
    buttons = stepper(value, to, least=least, most=most, by=by, too_few=too_few, too_many=too_many)
    return Row(label, str(value), detail, icon, owner, buttons)


def pick_one(
    label: str, options: Mapping[T, str] | Iterable[T], chosen: T | None, to: To[T], columns: int = 0
) -> Choices:
    """`options` gives each value's label, or only the values.

    >>> [(b.label, b.selected) for b in pick_one("Dice", range(1, 3), 2, lambda n: {"dice": n}).buttons]
    [('1', False), ('2', True)]
    """
    labels = options if isinstance(options, Mapping) else {value: str(value) for value in options}
    buttons = [button(text, to(value), selected=value == chosen) for value, text in labels.items()]
    return Choices(label, buttons, columns)


def pick_owner(
    label: str, world: World, owners: Iterable[str], chosen: str | None, to: To[str], columns: int = 0
) -> Choices:
    """Seats, or other owners, in their colours."""
    buttons = [
        button(world.name(owner), to(owner), owner=owner, selected=owner == chosen) for owner in owners
    ]
    return Choices(label, buttons, columns)


def toggled(chosen: Sequence[T], value: T) -> list[T]:
    """
    >>> toggled(["Ural"], "Siam"), toggled(["Ural", "Siam"], "Ural")
    (['Ural', 'Siam'], ['Siam'])
    """
    return [other for other in chosen if other != value] if value in chosen else [*chosen, value]


def pick_many(
    label: str, options: Mapping[T, str], chosen: Sequence[T], to: To[list[T]], columns: int = 0
) -> Choices:
    """Buttons at which a tap adds a value to those chosen, or takes it out."""
    buttons = [
        button(text, to(toggled(chosen, value)), selected=value in chosen) for value, text in options.items()
    ]
    return Choices(label, buttons, columns)


def pick_place(
    board: Board, places: Iterable[str], to: To[str], owners: Mapping[str, str] = {}
) -> dict[str, Button]:
    """For a form's `places`, which light up on the map and are listed beside it."""
    return {place: button(board.called(place), to(place), owner=owners.get(place, "")) for place in places}


def pick_places(
    board: Board,
    places: Iterable[str],
    chosen: Sequence[str],
    to: To[list[str]],
    owners: Mapping[str, str] = {},
) -> dict[str, Button]:
    """The same, where a tap adds a place to those chosen or takes it out."""
    offered = list(places)
    chosen = [place for place in chosen if place in offered]
    buttons = pick_place(board, offered, lambda place: to(toggled(chosen, place)), owners)
    for place in chosen:
        buttons[place].selected = True
    return buttons


def with_share(shares: Mapping[T, int], where: T, count: int) -> dict[T, int]:
    """
    >>> with_share({"Ural": 2, "Siam": 1}, "Siam", 0)
    {'Ural': 2}
    """
    return {key: share for key, share in {**shares, where: count}.items() if share}


def toggle(label: str, on: bool, to: To[bool], **looks: Unpack[Looks]) -> Button:
    """A button that switches something on or off."""
    looks["selected"] = on
    return button(label, to(not on), **looks)


def text(field: str, label: str, *, numeric: bool = False, enter: str = "") -> Field:
    """What is typed reaches this `str` field of the draft before the next tap is worked out."""
    return Field(field, label, numeric, enter=enter)


def ways_without_dice(offer: Callable[[Way, str], Button], ways: Iterable[Way] = _WAYS) -> Choices:
    """For a form that groups them itself. `offer` makes the button, with this label, that takes a way."""
    buttons = []
    for way in ways:
        label, icon = _WAYS[way]
        buttons.append(replace(offer(way, label), icon=icon))
    return Choices("Without the dice", buttons, 1)


def without_the_dice(on_table: Tap | None, typed: Tap, chosen: Way | None = None) -> Group:
    """The other ways to settle a battle. `on_table` is None where it can't be fought with miniatures.

    Where a tap only notes the way in a draft, `chosen` says which was tapped, and the group stays open.
    """
    taps: dict[Way, Tap] = {"typed": typed} if on_table is None else {"table": on_table, "typed": typed}
    ways = ways_without_dice(lambda way, label: button(label, taps[way], selected=way == chosen), taps)
    title = ways.label if on_table is None else "With miniatures, or without the dice"
    return Group(title, [replace(ways, label="")], folded=chosen is None)


def number_pad(
    label: str, most: int, chosen: int | None, to: To[int], page: int, turn_to: To[int]
) -> list[Block]:
    """Any number up to 20 in one tap, and up to 100 in two. The draft keeps the `page`."""
    starts = range(1, most + 1, _PAD_PAGE)
    pages = [range(start, min(start + _PAD_PAGE, most + 1)) for start in starts] or [range(0)]
    page = page if 0 <= page < len(pages) else 0
    blocks: list[Block] = [pick_one(label, pages[page], chosen, to, _PAD_COLUMNS)]
    if len(pages) > 1:
        first = max(0, min(page - _PAD_COLUMNS // 2, len(pages) - _PAD_COLUMNS))
        turns = [
            button(f"{span[0]}–{span[-1]}", turn_to(n), selected=n == page, key=f"Range/{span[0]}+")
            for n, span in enumerate(pages[first : first + _PAD_COLUMNS], first)
        ]
        blocks.append(Choices("Range", turns, _PAD_COLUMNS))
    return blocks
