"""A map as people pass it round: one file, a zip, or a file with its pictures beside it."""

import re
import zipfile
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import partial
from io import BytesIO
from pathlib import Path

from PIL import Image

from referee.boards import edits
from referee.boards.mapfile import NO_POSITIONS, WAY_FORWARD, Reading, quoted
from referee.boards.model import Board
from referee.boards.read import MOST_BYTES_WITH_PICTURE, read_board
from referee.boards.text import tidy
from referee.boards.tracing.shapes import from_shapes
from referee.engine.errors import Refusal
from referee.engine.words import listed
from referee.store.photos import MOST_BYTES, Photo, clean_photo, exact_picture

Files = Mapping[str, Callable[[], bytes]]
"""Each is read only if it is wanted."""

MOST_ZIP_BYTES = 200 * 1024 * 1024
_PICTURES = (".jpg", ".jpeg", ".png", ".gif", ".bmp", ".webp", ".tif", ".tiff", ".avif", ".heic", ".heif")
_MAPS = (".map", ".json")
_SHEETS = (".csv", ".tsv")
_MOST_MAPS = 200


class SeveralMaps(Refusal):
    def __init__(self, name: str, maps: list[str]) -> None:
        some = maps if len(maps) <= 8 else [*maps[:7], f"{len(maps) - 7} more"]
        super().__init__(f"{quoted(base_name(name))} holds {len(maps)} maps: {listed(some)}.")
        self.maps = maps


@dataclass(slots=True)
class Import:
    reading: Reading
    """Its board lies over the photo, if there is one, and has outlines if its shapes came with it."""
    photo: Photo | None


def read_import(name: str, data: bytes, which: str = "", folder: Path | None = None) -> Import:
    """Read a map and its pictures from a zip, or from one file and the `folder` that it was in.

    `which` chooses among a zip's maps.
    """
    if name.lower().endswith(_PICTURES):
        raise Refusal(
            "That is a picture. Start a board with From a photo, or import its map and then add it."
        )
    if not data.startswith(b"PK\x03\x04"):
        return _with_pictures(read_board(data, name), name, _beside(folder), alone=False)
    files = _unzipped(name, data)
    chosen = _choose(name, files, which)
    alone = len(_maps(files)) == 1
    return _with_pictures(read_board(files[chosen](), chosen), chosen, files, alone=alone)


def _with_pictures(reading: Reading, name: str, files: Files, *, alone: bool) -> Import:
    """If the map is `alone` in its zip, the only picture there is its own, whatever it is called."""
    if reading.picture:
        photo = clean_photo(reading.picture)
        reading.board = reading.board.changed(picture=photo.id)
        return Import(reading, photo)
    pictures = [file for file in files if file.lower().endswith(_PICTURES)]
    as_named = [
        file for file in pictures if base_name(file).lower() == base_name(reading.shapes_name).lower()
    ]
    shapes = _called(reading.shapes_name, name, as_named)
    pictures = [file for file in pictures if file != shapes]
    named = _called(reading.picture_name, name, pictures)
    imported = Import(reading, None)
    if picture := named or (pictures[0] if alone and len(pictures) == 1 else ""):
        imported.photo = clean_photo(files[picture]())
        reading.board = over_photo(reading.board, imported.photo, its_own=bool(named))
    if shapes:
        try:
            reading.board = with_shapes(reading.board, files[shapes](), imported.photo)
        except Refusal as refusal:
            reading.warnings.insert(0, f"The shapes in {quoted(base_name(shapes))} are left out. {refusal}")
        else:
            reading.warnings = [warning for warning in reading.warnings if warning != NO_POSITIONS]
    return imported


def over_photo(board: Board, photo: Photo, *, its_own: bool = False) -> Board:
    """`its_own` says that the board's positions count the pixels of that picture, before it was scaled."""
    width, height = _full_size(photo)
    # A map's own picture may have been renamed, but is still about the size of the board.
    near = 0.8 < width / board.width < 1.5 and 0.8 < height / board.height < 1.5
    if board.territories and (its_own or (near and not board.picture)) and max(width, height) <= 40_000:
        return edits.lay_picture(board, photo.id, width, height, in_place=True)
    return edits.lay_picture(board, photo.id, photo.width, photo.height)


def _full_size(photo: Photo) -> tuple[int, int]:
    return round(photo.width / photo.scale), round(photo.height / photo.scale)


def with_shapes(board: Board, data: bytes, photo: Photo | None = None) -> Board:
    """Outlines from a Domination map's picture of shapes, which must be the size of its other picture."""
    shapes = exact_picture(data)
    has = f"That picture is {shapes.width} × {shapes.height} pixels"
    if board.picture:
        width, height = _full_size(photo) if photo else (board.width, board.height)
        if max(abs(shapes.width - width), abs(shapes.height - height)) > max(width, height) / 400:
            raise Refusal(f"{has}, which is the wrong size: the map's is {width:.0f} × {height:.0f}.")
    elif any(land.x > shapes.width * 1.05 or land.y > shapes.height * 1.05 for land in board.territories):
        raise Refusal(f"{has}, which is the wrong size: some territories lie outside it.")
    else:
        board = edits.lay_picture(board, "", *shapes.size, in_place=True)
    return from_shapes(board, shapes)


def opened(jpeg: bytes) -> Image.Image:
    """A photo that `clean_photo` made."""
    return Image.open(BytesIO(jpeg), formats=["JPEG"])


def base_name(path: str) -> str:
    return tidy(re.split(r"[/\\]", path)[-1])


def stem(path: str) -> str:
    return base_name(path).rpartition(".")[0].casefold()


def _called(wanted: str, by: str, pictures: list[str]) -> str:
    """The picture that a map names: in the map's own folder if it is there, and perhaps of another type."""
    alike = [picture for picture in pictures if stem(picture) == stem(wanted) != ""]

    def unlike(picture: str) -> tuple[bool, bool]:
        elsewhere = picture.rpartition("/")[0] != by.rpartition("/")[0]
        return base_name(picture).casefold() != base_name(wanted).casefold(), elsewhere

    return min(alike, key=unlike, default="")


def _maps(files: Files) -> list[str]:
    maps = [file for file in files if file.lower().endswith(_MAPS)]
    return sorted(maps or [file for file in files if file.lower().endswith(_SHEETS)], key=str.casefold)


def _choose(name: str, files: Files, which: str) -> str:
    maps, called = _maps(files), quoted(base_name(name))
    if files.keys() & {"xl/workbook.xml", "content.xml"}:
        raise Refusal(f"{called} is a workbook. Save its sheet as CSV, and import that.")
    if not maps:
        raise Refusal(f"{called} holds no .map, .json or .csv file. {WAY_FORWARD}")
    if len(maps) > _MOST_MAPS:
        raise Refusal(
            f"{called} holds more than {_MOST_MAPS} maps. Unpack it, and zip the one that you want."
        )
    spellings = {file: (file.casefold(), base_name(file).casefold(), stem(file)) for file in maps}
    chosen = [which] if which in maps else [file for file in maps if which.casefold() in spellings[file]]
    if which and not chosen:
        raise Refusal(f"{called} has no map called {quoted(which)}.")
    if len(chosen := chosen or maps) > 1:
        raise SeveralMaps(name, chosen)
    return chosen[0]


def _beside(folder: Path | None) -> Files:
    def read(file: Path) -> bytes:
        with file.open("rb") as stream:
            return stream.read(MOST_BYTES + 1)

    pictures = (file for file in folder.iterdir() if file.suffix.lower() in _PICTURES) if folder else ()
    return {file.name: partial(read, file) for file in pictures if file.is_file()}


def _unzipped(name: str, data: bytes) -> Files:
    damaged = Refusal(f"{quoted(base_name(name))} is a damaged or locked zip file.")
    if len(data) > MOST_ZIP_BYTES:
        raise Refusal(f"{quoted(base_name(name))} is larger than 200 MB, which is the limit for a zip.")

    def read(member: zipfile.ZipInfo) -> bytes:
        # One byte too many is enough for its reader to name the limit.
        most = MOST_BYTES if member.filename.lower().endswith(_PICTURES) else MOST_BYTES_WITH_PICTURE
        try:
            return archive.open(member).read(most + 1)
        except Exception as error:  # zipfile raises half a dozen kinds for a damaged archive.
            raise damaged from error

    try:
        archive = zipfile.ZipFile(BytesIO(data))
    except Exception as error:
        raise damaged from error
    return {
        member.filename: partial(read, member)
        for member in archive.infolist()
        if not base_name(member.filename).startswith(".")
        and member.compress_type in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED)
    }
