"""Games and their entries. Each input is one transaction."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from sqlalchemy import bindparam, delete, update
from sqlalchemy.dialects.sqlite import insert
from sqlalchemy.orm import defer
from sqlmodel import Session, SQLModel, col, select

from referee.engine.errors import Refusal
from referee.store.compression import pack, unpack
from referee.store.database import Database
from referee.store.laid import Laid
from referee.store.positions import insert_entry, read_entry
from referee.store.tables import (
    BoardRow,
    CampaignRow,
    DraftRow,
    EntryRow,
    GameRow,
    LaidRow,
    LedgerRow,
    SeatRow,
)

# Building a statement takes longer than running it, and these are run for every tap.
_CHANGE_GAME = update(GameRow).where(col(GameRow.id) == bindparam("which"))
_PUT_ROLL = insert(LedgerRow).prefix_with("OR REPLACE")
_PUT_DRAFT = insert(DraftRow).prefix_with("OR REPLACE")


class NoSuchGame(Refusal):
    def __init__(self) -> None:
        super().__init__("That game is no longer here. Ask the GM for a new code.")


class LedgerRoll(NamedTuple):
    """A roll or a draw in the ledger. A round makes dozens, and a table's row is slow to make."""

    source: str
    values: list[Any]


@dataclass(slots=True)
class ChangeSet:
    """Everything that one input changes."""

    entry: EntryRow | None = None
    game: dict[str, Any] = field(default_factory=dict)
    seats: list[SeatRow] = field(default_factory=list)
    ledger: Mapping[str, LedgerRoll] = field(default_factory=dict)
    drafts: dict[str, dict[str, Any]] = field(default_factory=dict)
    """An empty draft is removed."""
    laid: Laid | None = None


def _put(session: Session, row: SQLModel, *key: str) -> None:
    values = row.model_dump()
    session.exec(insert(type(row)).values(values).on_conflict_do_update(index_elements=key, set_=values))


class Journal:
    def __init__(self, database: Database) -> None:
        self.database = database

    def create(
        self, game: GameRow, campaign: CampaignRow | None, board: bytes | None, first: ChangeSet
    ) -> None:
        with self.database.transaction() as session:
            if campaign:
                _put(session, campaign, "id")
            session.exec(insert(GameRow).values(game.model_dump()))
            if board:
                session.add(BoardRow(game=game.id, board=board))
            self._write(session, game.id, first)

    def write(self, game: str, change_set: ChangeSet) -> None:
        with self.database.writing() as session:
            self._write(session, game, change_set)

    @staticmethod
    def _write(session: Session, game: str, change_set: ChangeSet) -> None:
        # Past the ORM, which would double the time that a move takes to write.
        execute = session.connection().execute
        if change_set.entry:
            insert_entry(session.connection(), change_set.entry)
        if change_set.game:
            execute(_CHANGE_GAME, change_set.game | {"which": game})
        for seat in change_set.seats:
            _put(session, seat, "game", "seat")
        if change_set.ledger:
            rows = [
                {"game": game, "key": key, **thrown._asdict()} for key, thrown in change_set.ledger.items()
            ]
            execute(_PUT_ROLL, rows)
        if change_set.laid:
            execute(insert(LaidRow).prefix_with("OR REPLACE"), {"game": game, "board": pack(change_set.laid)})
        for key, draft in change_set.drafts.items():
            if draft:
                row = {"game": game, "key": key, "draft": draft}
                execute(_PUT_DRAFT, row)
            else:
                execute(delete(DraftRow).where(col(DraftRow.game) == game, col(DraftRow.key) == key))

    def delete(self, game: str) -> None:
        with self.database.transaction() as session:
            session.exec(delete(GameRow).where(col(GameRow.id) == game))
            in_use = select(GameRow.campaign).where(col(GameRow.campaign).is_not(None))
            session.exec(delete(CampaignRow).where(col(CampaignRow.id).not_in(in_use)))
        self.database.shrink()

    def campaigns(self) -> list[CampaignRow]:
        """The one most lately played comes first."""
        with self.database.transaction() as session:
            played = select(CampaignRow).join(GameRow).order_by(col(GameRow.updated).desc())
            return list(session.exec(played).unique())

    def rename_campaign(self, campaign: str, name: str) -> None:
        with self.database.transaction() as session:
            session.exec(update(CampaignRow).where(col(CampaignRow.id) == campaign).values(name=name))

    def games(self) -> list[GameRow]:
        """The one most lately played comes first. The dice tray's tools are left out."""
        with self.database.transaction() as session:
            games = select(GameRow).where(col(GameRow.campaign).is_not(None))
            return list(session.exec(games.order_by(col(GameRow.updated).desc())))

    def codes(self, column: str) -> list[tuple[str, str]]:
        """Each game's id, with its "join_code" or its "screen_code"."""
        with self.database.transaction() as session:
            codes = select(GameRow.id, getattr(GameRow, column)).where(col(GameRow.campaign).is_not(None))
            return list(session.exec(codes))

    def find(self, **match: str) -> GameRow | None:
        with self.database.transaction() as session:
            return session.exec(select(GameRow).filter_by(**match)).first()

    def game(self, game: str) -> GameRow:
        if row := self.find(id=game):
            return row
        raise NoSuchGame

    def board(self, game: str) -> bytes | None:
        with self.database.transaction() as session:
            return session.exec(select(BoardRow.board).where(BoardRow.game == game)).first()

    def laid(self, game: str) -> Laid | None:
        with self.database.transaction() as session:
            row = session.get(LaidRow, game)
            return Laid.model_validate(unpack(row.board)) if row else None

    def seats(self, game: str) -> list[SeatRow]:
        with self.database.transaction() as session:
            return list(session.exec(select(SeatRow).where(SeatRow.game == game)))

    def drafts(self, game: str) -> Mapping[str, dict[str, Any]]:
        with self.database.transaction() as session:
            return {row.key: row.draft for row in session.exec(select(DraftRow).where(DraftRow.game == game))}

    def roll(self, game: str, key: str) -> LedgerRoll | None:
        with self.database.transaction() as session:
            row = session.get(LedgerRow, (game, key))
            return LedgerRoll(row.source, row.values) if row else None

    def entry(self, game: str, number: int) -> EntryRow:
        with self.database.transaction() as session:
            if row := read_entry(session, game, number):
                return row
        raise Refusal(f"This game has no entry {number}.")

    def entries(self, game: str, first: int, last: int) -> tuple[list[EntryRow], set[int]]:
        """A run of entries in order, and the numbers of those among them that have been undone.

        They come without their snapshots. A correction is left out if a later one has taken its place.
        """
        with self.database.transaction() as session:
            mine = col(EntryRow.game) == game
            run = select(EntryRow).where(mine, col(EntryRow.number).between(first, last))
            run = run.options(defer(EntryRow.snapshot, raiseload=True))  # type: ignore[arg-type]
            later = select(EntryRow.undoes, EntryRow.kind).where(
                mine, col(EntryRow.undoes).between(first, last)
            )
            undone_by = {number: kind for number, kind in session.exec(later) if number}
            rows = session.exec(run.order_by(col(EntryRow.number)))
            return [row for row in rows if undone_by.get(row.number) != "errand"], set(undone_by)
