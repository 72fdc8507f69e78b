"""A setting that is a list of records, such as a club's own kinds of troops. The console edits any."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, ClassVar

from referee.boards.model import Board
from referee.engine.scene import Icon
from referee.engine.world import Settings


@dataclass(frozen=True, slots=True)
class Option:
    value: Any
    label: str
    icon: Icon = ""


class Entry(Settings):
    """One item of a setting declared as `list[YourEntry]`. Its first field names it.

    Each field is a `setting`: text, a whole number, a switch, or whatever `options` offers.
    """

    noun: ClassVar[str]
    """Follows "Add": "a kind of stand"."""
    blank: ClassVar[Mapping[str, Any]] = {}
    """What a new one starts with, for the fields that have no default."""

    @classmethod
    def options(cls, field: str, others: Sequence[Mapping[str, Any]], board: Board | None) -> list[Option]:
        """What a field can be, if it is picked and not typed. `others` are the other items, as JSON."""
        return []

    def in_words(self) -> str:
        """All but its name, for a list of the club's changes."""
        raise NotImplementedError

    def picture(self) -> Icon:
        return ""

    @property
    def called(self) -> str:
        return str(getattr(self, next(iter(type(self).model_fields))))

    def __str__(self) -> str:
        return f"{self.called} ({self.in_words()})"
