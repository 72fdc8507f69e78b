"""Writing campaigns, with the club's documents and photos, as one portable file."""

import zlib
from base64 import urlsafe_b64encode
from collections.abc import Collection, Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from itertools import islice
from typing import IO, Any
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

from pydantic import ValidationError
from pydantic_core import from_json, to_json
from sqlalchemy import select as select_columns
from sqlmodel import Session, SQLModel, col, select

from referee import __version__
from referee.engine.errors import Refusal, first_fault, refusal_of
from referee.engine.progress import reporting
from referee.store.archive_format import (
    DOCUMENTS,
    FORMAT,
    MANIFEST,
    MOST_BYTES,
    ArchivedCampaign,
    ArchivedGame,
    Manifest,
    game_file,
    photo_file,
)
from referee.store.archive_limits import TooLarge, room_for, room_for_positions, within_limits
from referee.store.compression import has_dictionary, narration_json, unpack_position
from referee.store.copying import columns_of
from referee.store.database import Database
from referee.store.photos import photos_in
from referee.store.positions import opening_of
from referee.store.tables import BoardRow, CampaignRow, GameRow, LaidRow, PhotoRow, SeatRow

_ENTRY = b'%b,"lines":%b,"snapshot":"%b"}\n'
_INSTEAD = "Export one campaign at a time, or copy a backup instead."
_TOO_BIG = f"That would be more than 500 MB unpacked, which is the limit for an archive. {_INSTEAD}"


def write_archive(
    database: Database, campaigns: Collection[str], kinds: Collection[str], file: IO[bytes]
) -> Manifest:
    """These campaigns and the documents of these kinds, as they stood at one moment."""
    # A connection of its own, so that play goes on meanwhile.
    with (
        closing(Database(database.folder)) as apart,
        apart.transaction() as session,
        ZipFile(file, "w", ZIP_DEFLATED, compresslevel=1) as archive,
    ):
        try:
            return _Writer(session, archive).write(campaigns, kinds)
        except ValidationError as error:
            raise Refusal(f"That is more than an archive holds ({first_fault(error)}). {_INSTEAD}") from None


class _Writer:
    def __init__(self, session: Session, archive: ZipFile) -> None:
        self._session = session
        self._archive = archive
        self._mentioned: set[str] = set()
        self._size = 0
        self._positions = 0
        """The size of all of them, unpacked."""
        self._about = ""
        """What is being written, for a refusal to name."""

    def write(self, campaigns: Collection[str], kinds: Collection[str]) -> Manifest:
        wanted = select(CampaignRow).where(col(CampaignRow.id).in_(campaigns))
        written = [self._campaign(row) for row in self._session.exec(wanted).all()]
        if not written:
            raise Refusal("There is no campaign to export.")
        self._about = "the club's boards and cards"
        self._lines(DOCUMENTS, (_fitting(row) for kind in kinds for row in self._rows("document", kind=kind)))
        photos = [p for p in self._session.exec(select(PhotoRow.id)).all() if p in self._mentioned]
        for photo in reporting("Exporting the photos", photos, len(photos)):
            jpeg = self._session.exec(select(PhotoRow.jpeg).where(PhotoRow.id == photo)).one()
            self._member(ZipInfo(photo_file(photo)), [jpeg])
        manifest = Manifest(
            archive="referee", format=FORMAT, release=__version__, campaigns=written, photos=photos
        )
        self._about = "the list of games"
        self._member(MANIFEST, [self._checked(to_json(manifest, indent=1))])
        packed = sum(member.compress_size for member in self._archive.infolist())
        if self._positions > max(MOST_BYTES, room_for_positions(packed)):
            raise Refusal(_TOO_BIG)
        return manifest

    def _campaign(self, campaign: CampaignRow) -> ArchivedCampaign:
        rows = select(GameRow).where(GameRow.campaign == campaign.id).order_by(col(GameRow.created))
        games = [self._game(row) for row in self._session.exec(rows).all()]
        return ArchivedCampaign(id=campaign.id, name=campaign.name, created=campaign.created, games=games)

    def _game(self, row: GameRow) -> ArchivedGame:
        self._about = f"the game “{row.title}”"
        if board := self._session.get(BoardRow, row.id):
            self._member(game_file(row.id, "board.json"), [self._scanned(zlib.decompress(board.board))])
        if laid := self._session.get(LaidRow, row.id):
            self._member(game_file(row.id, "laid.json"), [self._checked(zlib.decompress(laid.board))])
        self._member(game_file(row.id, "journal.jsonl"), self._entries(row))
        self._lines(game_file(row.id, "ledger.jsonl"), self._rows("ledger", game=row.id))
        self._lines(game_file(row.id, "drafts.jsonl"), self._rows("draft", game=row.id))
        seats = self._session.exec(select(SeatRow).where(SeatRow.game == row.id))
        # Named one by one, so that a column added later can't let a code out.
        kept = row.model_dump(include=set(ArchivedGame.model_fields))
        return ArchivedGame.model_validate(kept | {"seats": {seat.seat: seat.mode for seat in seats}})

    def _entries(self, row: GameRow) -> Iterator[bytes]:
        """Positions and narration are nearly all of an archive, so neither is parsed."""
        bound = self._session.connection()
        opening = opening_of(bound, row.id)
        sql = f"SELECT lines, snapshot, {columns_of('entry', 'game', 'lines', 'snapshot')} FROM entry"
        rows = bound.exec_driver_sql(f"{sql} WHERE game = ? ORDER BY number", (row.id,)).yield_per(50)
        names = list(rows.keys())[2:]
        for lines, snapshot, *rest in reporting(f"Exporting “{row.title}”", rows, row.entries):
            position = self._scanned(unpack_position(snapshot, opening))
            self._positions += len(position)
            # Other programs read archives, and were promised that each position unpacks on its own.
            alone = zlib.compress(position, 1) if has_dictionary(snapshot) else snapshot
            entry = dict(zip(names, rest, strict=True))
            entry |= {"revealed": bool(entry["revealed"]), "input": from_json(entry["input"])}
            line = _ENTRY % (to_json(entry)[:-1], narration_json(lines), urlsafe_b64encode(alone))
            yield self._scanned(line, room_for(line))

    def _rows(self, name: str, **match: str) -> Iterator[dict[str, Any]]:
        table = SQLModel.metadata.tables[name]
        columns = [column for column in table.columns if column.name != "game"]
        query = select_columns(*columns).filter_by(**match).order_by(*table.primary_key)
        rows = self._session.connection().execute(query)
        names = list(rows.keys())
        return (dict(zip(names, row, strict=True)) for row in rows)

    def _lines(self, name: str, rows: Iterable[dict[str, Any]]) -> None:
        self._member(name, (self._scanned(to_json(row) + b"\n") for row in rows))

    def _scanned(self, document: bytes, room: int = 1) -> bytes:
        """Note the photos that it mentions. Other campaigns' photos stay at home."""
        self._mentioned |= photos_in(document)
        return self._checked(document, room)

    def _checked(self, part: bytes, room: int = 1) -> bytes:
        try:
            return within_limits(part, self._about, room)
        except TooLarge as error:
            fault = f"part of {self._about} {error.limit}, which no import would take"
            raise Refusal(f"Nothing was exported: {fault}. {_INSTEAD}") from None

    def _member(self, name: str | ZipInfo, chunks: Iterable[bytes]) -> None:
        """One that is given as a `ZipInfo` is not compressed."""
        # zlib lets go of the interpreter, so a second core packs one batch while the next is made.
        with self._archive.open(name, "w") as member, ThreadPoolExecutor(1) as packer:
            packing = packer.submit(member.write, b"")
            chunks = iter(chunks)
            while batch := b"".join(islice(chunks, 100)):
                self._size += len(batch)
                if self._size > MOST_BYTES:
                    raise Refusal(_TOO_BIG)
                packing.result()
                packing = packer.submit(member.write, batch)
            packing.result()


def _fitting(document: dict[str, Any]) -> dict[str, Any]:
    """A board whose undo history makes it too large travels without that history."""
    if refusal_of(within_limits, to_json(document) + b"\n", "") is None:
        return document
    body = {key: value for key, value in document["body"].items() if key not in ("undos", "redos", "run")}
    return document | {"body": body}
