"""What a form is handed: its draft, typed, and the means to make buttons that edit it or answer."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cache, partial
from typing import Any, Generic, Literal, Self, TypedDict, Unpack

from pydantic import BaseModel, ConfigDict, ValidationError
from pydantic_core import to_jsonable_python
from typing_extensions import TypeVar

from referee.engine.asks import A
from referee.engine.blocks import Block, Button, Draft
from referee.engine.dice import Outcomes
from referee.engine.errors import Refusal, refusal_of
from referee.engine.results import REAL_DICE, WithResult, result_blocks
from referee.engine.scene import Icon


class DraftModel(BaseModel):
    """What a form remembers between taps. Every field has a default.

    Drafts are stored, so a field that is renamed keeps its old key as an alias.

    >>> class March(DraftModel):
    ...     target: str = ""
    ...     units: int = 1
    >>> March.read({"target": "Ural", "units": "lots", "forgotten": True})
    March(target='Ural', units=1)
    """

    model_config = ConfigDict(validate_by_name=True)

    @classmethod
    def read(cls, stored: Draft) -> Self:
        """A stored value that no longer fits its field gives way to the default."""
        try:
            return cls.model_validate(stored)
        except ValidationError as error:
            unfit = {fault["loc"][0] for fault in error.errors()}
            return cls.model_validate({key: value for key, value in stored.items() if key not in unfit})


D = TypeVar("D", bound=DraftModel, default=DraftModel)
P = TypeVar("P", bound=DraftModel)
T = TypeVar("T")


class Looks(TypedDict, total=False):
    """The rest of a `Button`'s fields."""

    detail: str
    icon: Icon
    owner: str
    tone: Literal["plain", "primary", "danger"]
    selected: bool
    refusal: Refusal | None
    confirm: str
    picture: object
    key: str
    counts: bool | None


@dataclass(slots=True)
class Sent:
    """A tap that submits an answer. With an `edit`, even an empty one, the form stays open."""

    answer: Any
    edit: Draft | None = None


Tap = Draft | Sent
"""What a button does: it edits the draft, or it answers."""


def button(label: str, tap: Tap, **looks: Unpack[Looks]) -> Button:
    """A button for a tap, such as `page.edit(units=3)` or `page.start_over()`."""
    if isinstance(tap, Sent):
        return Button(label, tap.edit, tap.answer, **looks)
    return Button(label, tap, **looks)


@cache
def _stored_keys(model: type[DraftModel]) -> dict[str, str]:
    return {name: field.alias or name for name, field in model.model_fields.items()}


@dataclass(slots=True)
class Page(Generic[A, D]):
    """Annotate a form's argument as `Page[Answer, ItsDraft]`. mypy then checks every answer on offer."""

    key: str
    """Which of the step's asks this is. For sealed orders, the seat."""
    draft: D
    stored: Draft
    check: Callable[[A], None]
    suffix: str = ""
    """Ends each key under which this page's draft is stored: see `part`."""

    def part(self, model: type[P], index: int) -> "Page[A, P]":
        """A page with a draft of its own, for one of several like things, such as an army or a card."""
        own = {key: self.stored.get(f"{key}{index}") for key in _stored_keys(model).values()}
        draft = model.read({key: value for key, value in own.items() if value is not None})
        return Page(self.key, draft, self.stored, self.check, str(index))

    @property
    def on_paper(self) -> bool:
        """The GM is typing in a paper slip."""
        return bool(self.stored.get("paper"))

    @property
    def has_real_dice(self) -> bool:
        """The table rolls real dice, however it enters them. Only an ask that `takes_result` is told."""
        return REAL_DICE in self.stored

    @property
    def takes_results(self) -> bool:
        """The table rolls real dice and enters only their results: see `results`."""
        return self.stored.get(REAL_DICE) == "result"

    def edit(self, **changes: object) -> Draft:
        """The tap that changes these fields of the draft. None puts one back to its default."""
        keys = _stored_keys(type(self.draft))
        return {
            keys[name] + self.suffix: value if isinstance(value, str | int) else to_jsonable_python(value)
            for name, value in changes.items()
        }

    def start_over(self, **changes: object) -> Draft:
        """The same, with every other field put back to its default."""
        keys = (key + self.suffix for key in _stored_keys(type(self.draft)).values())
        written = [key for key in keys if key in self.stored]
        return dict.fromkeys(written) | self.edit(**changes)

    def sets(self, field: str, **others: object) -> Callable[[object], Draft]:
        """For an input whose value goes into a field of the draft."""
        return lambda value: self.edit(**{field: value}, **others)

    def sends(self, answer_for: Callable[[T], A], *, stay: bool = False) -> Callable[[T], Sent]:
        """For an input whose every tap answers. With `stay`, an errand's form stays open."""
        return lambda value: Sent(answer_for(value), {} if stay else None)

    def submit(self, label: str, answer: A, edit: Draft | None = None, **looks: Unpack[Looks]) -> Button:
        return Button(label, edit, answer, **looks)

    def submit_if_legal(self, label: str, answer: A, **looks: Unpack[Looks]) -> Button:
        """Dimmed, with the reason, if the step's own check would refuse this answer."""
        looks["refusal"] = looks.get("refusal") or refusal_of(self.check, answer)
        return Button(label, None, answer, **looks)

    def results(self, questions: list[Outcomes], answer: A) -> list[Block]:
        """Buttons that give `answer` together with the result of the roll that it leads to."""
        return result_blocks(questions, self.stored, partial(WithResult, answer))
