"""What a line of the log reports, as facts. History and news read these, and never a line's words.

Owners are seats, or another owner such as `NEUTRAL`. Places are territories, oceans or border ids.
"""

from typing import Annotated, ClassVar, Literal

from pydantic import BeforeValidator, Field, SerializerFunctionWrapHandler, model_serializer

from referee.engine.world import Model
from referee.old_names import OLD_KINDS


class _Event(Model):
    kind: str
    exported_as: ClassVar[str] = ""

    @property
    def tag(self) -> str:
        """Its line's kind in exported records."""
        return self.exported_as or self.kind

    @model_serializer(mode="wrap")
    def _with_kind(self, dump: SerializerFunctionWrapHandler) -> dict[str, object]:
        # Lines are stored without their defaults, and the kind is one.
        return {"kind": self.kind, **dump(self)}


class TurnBegan(_Event):
    """A new turn began. History divides the game at these."""

    kind: Literal["turn"] = "turn"


class Placed(_Event):
    """Troops were raised, bought or deployed."""

    kind: Literal["placed"] = "placed"
    owner: str
    place: str
    """Empty if they went to several."""
    count: int


class Moved(_Event):
    """Troops went from one place to another."""

    kind: Literal["move"] = "move"
    owner: str
    origin: str
    target: str
    count: int


class Exchange(_Event):
    """One throw of the dice in a battle. The dice themselves are the line's."""

    kind: Literal["exchange"] = "exchange"
    place: str
    losses: dict[str, int] = {}
    """By owner, in the game's own units."""


class BattleEnded(_Event):
    """A battle is over. If a place changed hands, say that with `Captured` too."""

    kind: Literal["battle"] = "battle"
    place: str
    winner: str | None = None
    """None if nobody won."""
    losers: list[str] = []
    """Every side in it that didn't win."""
    allies: list[str] = []
    """Those who won it beside the winner."""
    losses: dict[str, int] = {}
    """By owner, over the whole battle."""
    strength: int = 0
    """All that was engaged, by which the great battles are found."""


class Captured(_Event):
    """A place changed hands, by battle or otherwise."""

    exported_as: ClassVar[str] = "conquest"
    kind: Literal["captured"] = "captured"
    place: str
    winner: str | None = None
    """None if it is nobody's now."""
    loser: str | None = None
    """None if it was nobody's."""
    capital: bool = False
    """It is the loser's capital or headquarters."""
    ceded: bool = False
    """It was given in a deal."""


class Lost(_Event):
    """Troops were lost outside a battle: to desertion, attrition, unrest or the sea."""

    kind: Literal["lost"] = "lost"
    owner: str
    place: str = ""
    count: int
    to: str | None = None
    """Whoever caused it."""


class Paid(_Event):
    """Money changed hands."""

    kind: Literal["paid"] = "paid"
    payer: str | None = None
    """None for the bank, as is `payee`."""
    payee: str | None = None
    amount: int
    purpose: Literal["income", "spending", "gift", "sponsor", "plunder", "trade", "bargain"]

    @property
    def tag(self) -> str:
        return self.purpose


class Promoted(_Event):
    kind: Literal["promotion"] = "promotion"
    seat: str
    rank: int
    """Counted from 0, the lowest."""


class Eliminated(_Event):
    """A player was knocked out."""

    kind: Literal["elimination"] = "elimination"
    seat: str
    by: str | None = None


class Won(_Event):
    """The game is over."""

    kind: Literal["victory"] = "victory"
    winners: list[str] = []
    """Empty for a draw."""


class Corrected(_Event):
    kind: Literal["correction"] = "correction"
    subject: str = ""
    """What was corrected: a place, or an id of the game's own. A run about one subject is one entry."""


class Turned(_Event):
    """Cards on the table were turned over, or one was picked from among them."""

    kind: Literal["turned"] = "turned"
    cards: list[str] = []
    """In order, by the `data-part` of each in the picture that shows them."""


class Noted(_Event):
    """Something whose kind is all that matters. The line's `seats` and `places` say whom it concerns.

    A "menace" is the coming of one of the game's own owners. A "fortune" is what an event table
    brings to everybody.
    """

    kind: Literal[
        "absent",
        "ambush",
        "arrival",
        "attack",
        "betrayal",
        "branch",
        "card",
        "chore",
        "cleared",
        "contact",
        "continent",
        "deal",
        "departure",
        "field",
        "fortune",
        "kingdom",
        "menace",
        "note",
        "orders",
        "parked",
        "peek",
        "raid",
        "rules",
        "reminder",
        "returned",
        "reveal",
        "road",
        "roll",
        "seat",
        "standings",
        "surge",
        "treaty",
        "undo",
        "unrest",
        "warning",
    ]


def _under_its_new_kind(event: object) -> object:
    if isinstance(event, dict) and isinstance(kind := event.get("kind"), str) and kind in OLD_KINDS:
        return event | {"kind": OLD_KINDS[kind]}
    return event


Event = Annotated[
    TurnBegan
    | Placed
    | Moved
    | Exchange
    | BattleEnded
    | Captured
    | Lost
    | Paid
    | Promoted
    | Eliminated
    | Won
    | Corrected
    | Turned
    | Noted,
    Field(discriminator="kind"),
    BeforeValidator(_under_its_new_kind),
]
"""Any of these. Give one to `say`, as its `event`."""
