"""The tables. An entry is never rewritten; a game's row summarises its latest one."""

from typing import Any

from sqlalchemy import JSON, Index
from sqlmodel import Field, SQLModel

from referee.store.compression import PackedLines


def _owned_by_game() -> Any:
    return Field(foreign_key="game.id", ondelete="CASCADE", primary_key=True)


class CampaignRow(SQLModel, table=True):
    __tablename__ = "campaign"

    id: str = Field(primary_key=True)
    name: str
    created: float


class GameRow(SQLModel, table=True):
    __tablename__ = "game"

    id: str = Field(primary_key=True)
    campaign: str | None = Field(default=None, foreign_key="campaign.id", index=True)
    """None for a tool of the dice tray."""
    rules: str
    preset: str = ""
    preset_settings: dict[str, Any] = Field(default_factory=dict, sa_type=JSON)
    """The preset as it stood when the game began, against which the club's changes show."""
    title: str
    created: float
    updated: float
    join_code: str = Field(index=True)
    screen_code: str = Field(index=True)
    table_dice: bool = False
    odds: bool = True
    timer: int = 0
    """Seconds before a waiting seat is nudged; 0 for never."""
    joining: bool = True
    """Whether the join code gives out free seats."""
    unattended: bool = False
    """Whether a round is revealed and resolved without the GM."""
    waiting_since: float = 0
    entries: int = 0
    rewinds: int = 0
    fresh_dice: int = 0
    summary: dict[str, Any] = Field(default_factory=dict, sa_type=JSON)
    """Public: players, headline, turn, waiting and winners."""
    claims: dict[str, Any] = Field(default_factory=dict, sa_type=JSON)


class BoardRow(SQLModel, table=True):
    """A game's own copy of its board, packed."""

    __tablename__ = "game_board"

    game: str = _owned_by_game()
    board: bytes


class LaidRow(SQLModel, table=True):
    """A game's laid board, packed."""

    __tablename__ = "laid"

    game: str = _owned_by_game()
    board: bytes


class SeatRow(SQLModel, table=True):
    __tablename__ = "seat"

    game: str = _owned_by_game()
    seat: str = Field(primary_key=True)
    mode: str = "phone"
    key_hash: str = ""
    """Empty while no device holds the seat."""


class EntryRow(SQLModel, table=True):
    __tablename__ = "entry"
    __table_args__ = (Index("entry_undoes", "game", "undoes"), Index("entry_turn", "game", "turn", "number"))

    game: str = _owned_by_game()
    number: int = Field(primary_key=True)
    at: float
    actor: str
    kind: str
    """start, answer, dice, errand (these change the game); undo; note (changes nothing)."""
    label: str
    """Public. The undo button shows it."""
    turn: int
    live: int
    """The entry whose position this one holds: itself, unless it is an undo or a note."""
    before: int
    """The entry whose position held before this one; 0 at the start."""
    undoes: int | None = None
    """What an undo takes back, a note withdraws, or a correction takes the place of."""
    revealed: bool = False
    input: dict[str, Any] = Field(default_factory=dict, sa_type=JSON)
    """What was submitted. May be secret."""
    lines: list[dict[str, Any]] = Field(default_factory=list, sa_type=PackedLines)
    snapshot: bytes
    """The position, as JSON. `store.positions` packs it on its way to the disk."""


class LedgerRow(SQLModel, table=True):
    __tablename__ = "ledger"

    game: str = _owned_by_game()
    key: str = Field(primary_key=True)
    source: str
    values: list[Any] = Field(default_factory=list, sa_type=JSON)
    """Positions on the die, counted from 1, or the ids of the cards drawn."""


class DraftRow(SQLModel, table=True):
    __tablename__ = "draft"

    game: str = _owned_by_game()
    key: str = Field(primary_key=True)
    draft: dict[str, Any] = Field(default_factory=dict, sa_type=JSON)


class DocumentRow(SQLModel, table=True):
    """Something that the club keeps between games: a board, a terrain card, a precedent."""

    __tablename__ = "document"

    kind: str = Field(primary_key=True)
    id: str = Field(primary_key=True)
    created: float
    body: dict[str, Any] = Field(default_factory=dict, sa_type=JSON)


class PhotoRow(SQLModel, table=True):
    __tablename__ = "photo"

    id: str = Field(primary_key=True)
    jpeg: bytes
