"""Reading an archive, which anybody may have made, into an empty database.

Nothing is ever unpacked to a path, and only a few lines are in memory at a time.
"""

import hashlib
import io
import re
import sqlite3
import struct
import warnings
import zlib
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from itertools import chain
from operator import itemgetter
from typing import IO, Any, TypeVar
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile

from PIL import Image
from pydantic import BaseModel, TypeAdapter, ValidationError
from pydantic_core import from_json, to_json
from sqlalchemy import JSON
from sqlmodel import Session, SQLModel

from referee import __version__
from referee.boards.model import Board
from referee.engine.errors import Refusal, first_fault
from referee.engine.narration import Line
from referee.engine.progress import report, reporting
from referee.store.archive_format import (
    DOCUMENTS,
    FORMAT,
    MANIFEST,
    MEMBER,
    MOST_BYTES,
    ArchivedDocument,
    ArchivedDraft,
    ArchivedEntry,
    ArchivedGame,
    ArchivedRoll,
    Manifest,
    game_file,
    photo_file,
)
from referee.store.archive_limits import (
    MOST_IN_ONE_PART,
    room_for,
    room_for_positions,
    within_limits,
    within_size,
)
from referee.store.compression import pack, pack_lines, pack_position
from referee.store.copying import columns_of
from referee.store.database import Database
from referee.store.laid import Laid
from referee.store.photos import LONGEST_SIDE
from referee.store.tables import (
    BoardRow,
    CampaignRow,
    DocumentRow,
    DraftRow,
    EntryRow,
    GameRow,
    LaidRow,
    LedgerRow,
    PhotoRow,
    SeatRow,
)

_LINES = TypeAdapter(list[Line])
# What a desktop adds when a folder is zipped again.
_LITTER = re.compile(r".*/|__MACOSX/.*|(.*/)?(\.DS_Store|Thumbs\.db)")
_IN_A_FOLDER = re.compile(r"([^/.][^/]*/)manifest\.json")
_BATCH = 64 * 1024
_MOST_BLANK_LINES = 1_000
_BOM = b"\xef\xbb\xbf"
_TOO_BIG = "That archive is more than 500 MB unpacked, which is the limit."
_FOREIGN = "That file is not a Referee archive."

M = TypeVar("M", bound=BaseModel)
Checker = Callable[[ArchivedGame, Board | None], Callable[[bytes], object]]
"""Gives, for a game and its board, what will be shown each of its positions in turn."""


class Damaged(Refusal):
    def __init__(self, where: str, fault: str) -> None:
        super().__init__(f"That archive is damaged, so nothing was imported ({where}: {fault[:200]}).")


def read_archive(file: IO[bytes], empty: Database, checker: Checker = lambda game, board: len) -> Manifest:
    """Check its structure and copy it in. The games come without codes, summaries or claims."""
    size = file.seek(0, io.SEEK_END)
    if size == 0:
        raise Refusal("That file is empty.")
    if size > MOST_BYTES:
        raise Refusal(_TOO_BIG)
    file.seek(0)
    if file.read(4) != b"PK\x03\x04":
        raise Refusal(_FOREIGN)
    try:
        with ZipFile(_LimitedReads(file)) as archive, empty.transaction() as session:
            return _Reader(archive, session, size, checker).read()
    except (BadZipFile, EOFError, zlib.error, struct.error, NotImplementedError, ValueError, OverflowError):
        raise Refusal("That archive is cut short or damaged, so nothing was imported.") from None


class _LimitedReads(io.RawIOBase):
    """A file that refuses a big read, which is how `zipfile` would take in an index of millions of names."""

    def __init__(self, file: IO[bytes]) -> None:
        self._file = file

    def read(self, size: int = -1, /) -> bytes:
        if size > MOST_IN_ONE_PART + 1:
            raise Refusal("That archive lists more files than Referee would ever put in one.")
        return self._file.read(size)

    def seek(self, offset: int, whence: int = 0, /) -> int:
        if whence == io.SEEK_SET and not 0 <= offset <= MOST_BYTES:
            raise BadZipFile
        return self._file.seek(offset, whence)

    def seekable(self) -> bool:
        return True


class _Reader:
    def __init__(self, archive: ZipFile, session: Session, size: int, checker: Checker) -> None:
        self._archive = archive
        self._session = session
        self._names = _members(archive)
        self._checker = checker
        self._positions_left = max(MOST_BYTES, room_for_positions(size))

    def read(self) -> Manifest:
        manifest = self._manifest()
        for campaign in manifest.campaigns:
            self._insert(CampaignRow, [campaign.model_dump(exclude={"games"})])
            for game in campaign.games:
                self._game(game, campaign.id)
        self._insert(DocumentRow, (row.model_dump() for row in self._lines(DOCUMENTS, ArchivedDocument)))
        photos = reporting("Reading the photos", manifest.photos, len(manifest.photos))
        self._insert(PhotoRow, ({"id": photo, "jpeg": self._photo(photo)} for photo in photos))
        return manifest

    def _manifest(self) -> Manifest:
        members = self._archive.infolist()
        if sum(member.file_size for member in members) > MOST_BYTES:
            raise Refusal(_TOO_BIG)
        # Python unpacks the other methods without any bound.
        plain = all(m.compress_type in (ZIP_STORED, ZIP_DEFLATED) and not m.flag_bits & 1 for m in members)
        if MANIFEST not in self._names or not plain:
            raise Refusal(_FOREIGN)
        text = self._whole(MANIFEST)
        heading = _json(text, MANIFEST)
        if not isinstance(heading, dict) or heading.get("archive") != "referee":
            raise Refusal(_FOREIGN)
        if isinstance(version := heading.get("format"), int) and version > FORMAT:
            raise Refusal(
                f"That archive was written by a newer Referee, in format {str(version)[:9]}. "
                f"This one ({__version__}) reads up to format {FORMAT}."
            )
        for name in self._names:
            if not MEMBER.fullmatch(name) and (".." in name or not _LITTER.fullmatch(name)):
                raise Refusal(f"That archive holds {name[:80]!r}, which doesn't belong in one.")
        return _parsed(Manifest, text, MANIFEST)

    def _game(self, game: ArchivedGame, campaign: str) -> None:
        row = GameRow(**game.model_dump(exclude={"seats"}), campaign=campaign, join_code="", screen_code="")
        self._insert(GameRow, [row.model_dump()])
        mine = {"game": game.id}
        self._insert(SeatRow, (mine | {"seat": s, "mode": m, "key_hash": ""} for s, m in game.seats.items()))
        board = None
        if (name := game_file(game.id, "board.json")) in self._names:
            board = _parsed(Board, self._whole(name), name)
            self._insert(
                BoardRow, [{**mine, "board": pack(board.model_dump(mode="json", exclude_defaults=True))}]
            )
        if (name := game_file(game.id, "laid.json")) in self._names:
            self._insert(LaidRow, [{**mine, "board": pack(_parsed(Laid, self._whole(name), name))}])
        self._insert(EntryRow, self._entries(game, self._checker(game, board)))
        rolls = self._lines(game_file(game.id, "ledger.jsonl"), ArchivedRoll)
        self._insert(LedgerRow, (mine | vars(roll) for roll in rolls))
        drafts = self._lines(game_file(game.id, "drafts.jsonl"), ArchivedDraft)
        self._insert(DraftRow, (mine | draft.model_dump() for draft in drafts))

    def _entries(self, game: ArchivedGame, check: Callable[[bytes], object]) -> Iterator[dict[str, Any]]:
        name = game_file(game.id, "journal.jsonl")
        count, opening = 0, b""
        for entries in self._batches(name, ArchivedEntry):
            report(f"Reading “{game.title}”", count + len(entries), game.entries)
            for entry in entries:
                count += 1
                where = f"{name}, line {count}"
                if entry.number != count or count > game.entries:
                    raise Damaged(where, "the entry is out of order")
                position = self._position(entry.snapshot, where)
                check(position)
                entry.snapshot = pack_position(position, opening)
                opening = opening or position
            told = [_LINES.dump_json(entry.lines, exclude_defaults=True) for entry in entries]
            yield from [
                vars(entry) | {"game": game.id, "lines": pack_lines(lines)}
                for entry, lines in zip(entries, told, strict=True)
            ]
        if count != game.entries:
            raise Damaged(name, f"it has {count} of {game.entries} entries")

    def _position(self, snapshot: bytes, where: str) -> bytes:
        inflater = zlib.decompressobj()
        position = inflater.decompress(snapshot, MOST_IN_ONE_PART + 1)
        self._positions_left -= len(position)
        if self._positions_left < 0:
            raise Refusal(_TOO_BIG)
        within_limits(position, where)
        if not inflater.eof:
            raise Damaged(where, "its position is cut short")
        if inflater.unused_data:
            raise Damaged(where, "something follows its position")
        return position

    def _photo(self, photo: str) -> bytes:
        name = photo_file(photo)
        jpeg = self._whole(name)
        if hashlib.sha256(jpeg).hexdigest() != photo:
            raise Damaged(name, "it is not the photo that its name says")
        try:
            with warnings.catch_warnings(action="ignore"):
                longest = max(Image.open(io.BytesIO(jpeg), formats=["JPEG"]).size)
        except Exception:  # Pillow fails in many ways.
            raise Damaged(name, "it is not a JPEG picture") from None
        if longest > LONGEST_SIDE:
            raise Damaged(name, f"it is more than {LONGEST_SIDE} pixels across")
        return jpeg

    def _open(self, name: str) -> IO[bytes]:
        if name not in self._names:
            raise Damaged(name, "it is missing")
        return self._archive.open(self._names[name])

    def _whole(self, name: str) -> bytes:
        with self._open(name) as member:
            return within_size(member.read(MOST_IN_ONE_PART + 1), name)

    def _lines(self, name: str, model: type[M]) -> Iterator[M]:
        return chain.from_iterable(self._batches(name, model))

    def _batches(self, name: str, model: type[M]) -> Iterator[list[M]]:
        """A processor is far quicker at one job for many lines than at many jobs for each line in turn."""
        batch: list[M] = []
        blanks = size = 0
        with io.BufferedReader(self._open(name), 1 << 16) as member:  # type: ignore[type-var]
            for number, line in enumerate(iter(partial(member.readline, MOST_IN_ONE_PART + 1), b""), 1):
                if len(line) < 8 and not line.strip() and blanks < _MOST_BLANK_LINES:
                    blanks += 1
                else:
                    room = room_for(line) if model is ArchivedEntry else 1
                    if not line.endswith(b"\n"):
                        line += member.readline(MOST_IN_ONE_PART * (room - 1))
                    batch.append(_parsed(model, line, f"{name}, line {number}", room))
                    if (size := size + len(line)) > _BATCH:
                        yield batch
                        batch, size = [], 0
        yield batch

    def _insert(self, model: type[SQLModel], rows: Iterable[dict[str, Any]]) -> None:
        """Straight to the driver, which takes the rows as they come."""
        table = SQLModel.metadata.tables[str(model.__tablename__)]
        marks = ", ".join("?" * len(table.columns))
        sql = f"INSERT INTO {table.name} ({columns_of(table.name)}) VALUES ({marks})"
        pick = itemgetter(*table.columns.keys())
        as_json = [column.name for column in table.columns if isinstance(column.type, JSON)]

        def values(row: dict[str, Any]) -> Any:
            for name in as_json:
                row[name] = to_json(row[name]).decode()
            return pick(row)

        try:
            self._session.connection().connection.executemany(sql, map(values, rows))
        except sqlite3.IntegrityError:
            raise Damaged(table.name, "the same one is in it twice") from None


def _members(archive: ZipFile) -> dict[str, str]:
    """Each member's name in the ZIP, by its name without the folder that zipping it again may have added."""
    names = archive.namelist()
    folders = [found[1] for name in names if (found := _IN_A_FOLDER.fullmatch(name))]
    folder = folders[0] if folders and MANIFEST not in names else ""
    return {name.removeprefix(folder): name for name in names if name != folder}


def _json(text: bytes, where: str, room: int = 1) -> Any:
    within_limits(text, where, room)
    try:
        return from_json(text.removeprefix(_BOM), allow_inf_nan=False)
    except ValueError as error:
        raise Damaged(
            where, "it is nested too deeply" if "recursion" in str(error) else "it is not JSON"
        ) from None


def _parsed(model: type[M], text: bytes, where: str, room: int = 1) -> M:
    document = _json(text, where, room)
    try:
        return model.model_validate(document)
    except ValidationError as error:
        raise Damaged(where, fault_in(error)) from None


def fault_in(error: ValidationError) -> str:
    # Listing every one of a flood of faults would fill the memory.
    return first_fault(error) if error.error_count() < 1_000 else "nothing in it is in the right form"
