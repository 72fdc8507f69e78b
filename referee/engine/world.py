"""What every game's world has: players, a turn, and perhaps an end."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import TYPE_CHECKING, Annotated, Any, ClassVar, Literal, get_args

from pydantic import BaseModel, ConfigDict, Field, StringConstraints

from referee.old_names import OLD_OWNERS, old_names_of

if not TYPE_CHECKING:
    __getattr__ = old_names_of(__name__)

Colour = Literal["red", "blue", "green", "yellow", "purple", "orange", "teal", "pink"]
COLOURS: tuple[str, ...] = get_args(Colour)
"""The seats, in the order in which they are given out."""

GM = "gm"
"""The game master, wherever a seat is wanted."""
CLUB = "club"
"""Answers at once, with what the club has to lend: see `referee.table.keepers`."""
NEUTRAL = "neutral"
"""The owner of pieces that are no player's."""
_OTHERS = {GM: "The GM", NEUTRAL: "Neutrals", **OLD_OWNERS}

LONGEST_NAME = 60
MOST_UNITS = 9_999

Name = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1, max_length=LONGEST_NAME)]
"""The type for a name that somebody types: 1 to 60 characters."""
Units = Annotated[int, Field(ge=0, le=MOST_UNITS)]
"""The type for a count of troops: 0 to 9,999."""


class Model(BaseModel):
    """Saved data. Use lists and dicts, never sets: a save must come back in the same order."""

    model_config = ConfigDict(extra="forbid")


class Player(Model):
    """Somebody at the table. A seat is named by its colour."""

    seat: str
    name: Name


class Treaty(Model):
    """A promise not to attack one another."""

    parties: list[str]
    terms: str = ""
    until: int | None = None
    """Its last turn."""


@dataclass(frozen=True, slots=True)
class Owner:
    """A side that no player takes, and that one game has of its own: pirates, rebels, a plague."""

    name: str
    colour: str
    """As "#rrggbb"."""
    icon: str = "flag"
    """Marks news of it."""


class Settings(Model):
    """A game's numbers and switches, each declared with `setting`."""

    headings: ClassVar[Mapping[str, str]] = {}
    """For a game with many: the names, spaced, of those that the console folds under each heading."""


def setting(default: Any, title: str, rule: str, *, upfront: bool = False, **limits: Any) -> Any:
    """Declare a setting: a bool, int, Literal, list of ints, dict of ints, or a nested `Settings`.

    `rule` names the rules that it feeds, spaced ("3 Y4"); they show as the club's once it is changed.
    `upfront` settings are offered beside the presets, and the rest one tap away.
    """
    extra: dict[str, Any] = {"rules": rule.split(), "upfront": upfront}
    return Field(default=default, title=title, json_schema_extra=extra, **limits)


class World(Model):
    # For `settled`. It is a slot, because pydantic neither saves, copies nor compares those.
    """The position: all that must be saved. A game subclasses it, and adds `settings` and its own fields."""

    __slots__ = ("_memo",)

    other_owners: ClassVar[Mapping[str, Owner]] = {}
    """The game's own, by id."""

    players: list[Player]
    turn: int = 0
    """Only ever rises. The dice ledger and the chronicle are keyed by it."""
    winners: list[str] | None = None
    """Setting this ends the game. An empty list is a draw."""
    treaties: list[Treaty] = Field(default_factory=list)
    agreed: list[str] = Field(default_factory=list)
    """The id of each deal and treaty that has been accepted, so that an undo opens its offer again."""
    parked: dict[str, list[str]] = {}
    """The places locked by each parked battle, under its title. The engine keeps this."""
    claims: dict[str, Any] = {}
    """What the game has taken from the club's kit, as JSON. It is never shown, and an undo gives it back."""
    house_rules: str = Field(default="", max_length=80)
    """What the club calls the settings in force, if it has named them."""

    @property
    def seats(self) -> list[str]:
        return [player.seat for player in self.players]

    def is_out(self, seat: str) -> bool:
        """Whether a player has left for good, or has been knocked out."""
        return False

    def free_colours(self) -> list[str]:
        """The seats that a latecomer could take."""
        return [colour for colour in COLOURS if colour not in self.seats]

    def name(self, owner: str | None) -> str:
        """What to call a seat, or another owner, in a sentence."""
        for player in self.players:
            if player.seat == owner:
                return player.name
        if owner is not None and owner in self.other_owners:
            return self.other_owners[owner].name
        return "Nobody" if owner is None else _OTHERS.get(owner, owner)

    def locked(self, place: str) -> bool:
        return any(place in places for places in self.parked.values())

    def audience(self, parked: str) -> list[str] | None:
        """The only seats that may know of a parked battle, by its title. None for everybody."""
        return None
