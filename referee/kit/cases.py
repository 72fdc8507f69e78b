"""What every game's case has in common: its keys, numbers, names and settings."""

from collections.abc import Container, Iterable, Iterator
from contextlib import contextmanager
from difflib import get_close_matches
from typing import Annotated, Any, TypeVar

from pydantic import BaseModel, BeforeValidator, Field, ValidationError, model_validator

from referee.engine.errors import Refusal, RuleError, first_fault
from referee.engine.world import MOST_UNITS, Model
from referee.kit.game import Game

M = TypeVar("M", bound=BaseModel)

_NOTES = ("title", "name", "id", "description", "note", "comment", "remark", "why", "rule", "source")


def _no_truth_values(value: object) -> object:
    if isinstance(value, bool):
        raise ValueError("a number is needed, not true or false")
    return value


Count = Annotated[int, Field(ge=0, le=MOST_UNITS), BeforeValidator(_no_truth_values)]
Some = Annotated[int, Field(ge=1, le=MOST_UNITS), BeforeValidator(_no_truth_values)]
"""Both also take 3.0 and "3", as spreadsheets write them."""


class Written(Model):
    """A part of a case. Its keys may be in any letter case, and notes may stand among them."""

    @model_validator(mode="before")
    @classmethod
    def _as_meant(cls, fields: object) -> object:
        return without_notes(cls, fields) if isinstance(fields, dict) else fields


class Route(Written):
    origin: str = Field(alias="from")
    target: str = Field(alias="to")


def read_case(kind: type[M], case: dict[str, Any]) -> M:
    """A case as its game's model, or a refusal that names the first thing wrong with it."""
    try:
        return kind.model_validate(without_notes(kind, case))
    except ValidationError as error:
        raise Refusal(f"The case is not in the right form ({first_fault(error)}).") from None


def read_settings(kind: type[M], game: Game[Any], preset: str, changes: dict[str, Any]) -> M:
    """A preset's settings, with a case's changes."""
    return read_case(kind, game.preset(preset.strip().lower()).settings.model_dump() | changes)


def squeezed(name: str) -> str:
    """A name without letter case or spacing.

    >>> squeezed("North  Africa")
    'northafrica'
    """
    return "".join(name.split()).casefold()


def one_of(known: Iterable[str], written: str, what: str) -> str:
    """The name that was meant, whatever the letter case and spacing."""
    names = list(known)
    alike = [name for name in names if squeezed(name) == squeezed(written)]
    if not alike:
        guess = "".join(f" Is it {name}?" for name in get_close_matches(written[:60], names, 1, 0.75))
        raise Refusal(f"Unknown {what} “{written[:60]}”.{guess}")
    return written if written in alike else alike[0]


@contextmanager
def within(part: str) -> Iterator[None]:
    """Make a refusal say which part of the case it is about."""
    try:
        yield
    except RuleError as error:
        raise RuleError(error.rule, f"{part}: {error}") from None
    except Refusal as refusal:
        raise Refusal(f"{part}: {refusal}") from None


def known_key(key: str, keys: Container[str]) -> str:
    return key.lower() if key.lower() in keys else key


def without_notes(kind: type[BaseModel], fields: dict[str, Any]) -> dict[str, Any]:
    keys = [field.alias or name for name, field in kind.model_fields.items()]
    known = {known_key(key, keys): value for key, value in fields.items()}
    return {key: value for key, value in known.items() if key in keys or not _is_a_note(key)}


def _is_a_note(key: str) -> bool:
    """Any other unknown key is refused: it may be a misspelling that would change the result."""
    return key.startswith(("_", "$")) or key.lower().removesuffix("s") in _NOTES
