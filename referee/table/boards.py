"""The club's boards. A game keeps its own copy of its board, so nothing here can disturb one."""

import re
import zipfile
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from io import BytesIO
from itertools import count
from typing import Any

from referee.boards import edits
from referee.boards.boardfile import write_board
from referee.boards.editor import Editor
from referee.boards.mapfile import quoted
from referee.boards.model import Board
from referee.boards.read import MOST_BYTES_WITH_PICTURE, read_board
from referee.boards.shipped import SHIPPED, shipped_board
from referee.boards.text import tidy
from referee.engine.errors import Refusal
from referee.engine.words import listed
from referee.engine.world import LONGEST_NAME
from referee.games.game import Game, Lack
from referee.games.registry import all_games
from referee.store.photos import MOST_BYTES, Photo, clean_photo
from referee.table.club import Club
from referee.table.opening import new_code

KIND = "board"
"""Each document is an `Editor`, so that a board and its undo history are saved as one."""

_PICTURES = (".jpg", ".jpeg", ".png", ".gif", ".bmp", ".webp", ".tif", ".tiff", ".avif", ".heic")
_MAPS = (".map", ".json")
_MOST_FILES = 50


def own_boards(club: Club) -> dict[str, Board]:
    return {key: Board.model_validate(document["board"]) for key, document in club.all(KIND).items()}


def library(club: Club) -> dict[str, Board]:
    """The boards that a game can be offered, by id: the shipped ones, then the club's that aren't empty."""
    shipped = {name: shipped_board(name) for name in SHIPPED}
    return shipped | {key: board for key, board in own_boards(club).items() if board.territories}


def open_editor(club: Club, key: str) -> Editor:
    document = club.get(KIND, key)
    if document is None:
        raise Refusal("That board is no longer here.")
    return Editor.model_validate(document)


def find_board(club: Club, key: str) -> Board:
    return shipped_board(key) if key in SHIPPED else open_editor(club, key).board


def edit_board(club: Club, key: str, change: Callable[[Editor], object]) -> Editor:
    """Make a change in the editor, and save it unless it raises."""
    with club.lock:
        editor = open_editor(club, key)
        change(editor)
        _put(club, key, editor)
    return editor


def _put(club: Club, key: str, editor: Editor) -> None:
    club.put(KIND, {key: editor.model_dump(mode="json", exclude_defaults=True)})


def save_board(club: Club, board: Board) -> str:
    """Add a board under a name that no other has, and return its id."""
    with club.lock:
        taken = {document["board"]["name"] for document in club.all(KIND).values()}
        taken |= {shipped_board(name).name for name in SHIPPED}
        numbered = (f"{board.name[: LONGEST_NAME - 5].rstrip()} {number}" for number in count(2))
        name = board.name if board.name not in taken else next(n for n in numbered if n not in taken)
        key = new_code(10)
        _put(club, key, Editor(board=board.changed(name=name)))
    return key


def delete_board(club: Club, key: str) -> None:
    if key in SHIPPED:
        raise Refusal("The boards that come with Referee can't be deleted.")
    with club.lock:
        club.remove(KIND, [key])


def lay_photo(club: Club, board: Board, photo: Photo, *, its_own: bool = False) -> Board:
    """The board over a picture. `its_own` says that the board's positions count that picture's pixels."""
    club.keep_photo(photo.id, photo.jpeg)
    width, height = round(photo.width / photo.scale), round(photo.height / photo.scale)
    # A map file's picture may turn up later, and is known by being about the size of the board.
    near = 0.8 < width / board.width < 1.5 and 0.8 < height / board.height < 1.5
    if board.territories and (its_own or (near and not board.picture)) and max(width, height) <= 40_000:
        return edits.lay_picture(board, photo.id, width, height, in_place=True)
    return edits.lay_picture(board, photo.id, photo.width, photo.height)


@dataclass(frozen=True, slots=True)
class Imported:
    key: str
    warnings: list[str]
    missing_picture: str
    """The picture that the map names, if it didn't come too."""


def import_board(club: Club, files: Mapping[str, bytes]) -> Imported:
    """Take in one map by its file's name, with its picture if that is among the files, or a zip of both."""
    files = {name: data for outer, packed in files.items() for name, data in _unpacked(outer, packed).items()}
    pictures = [name for name in files if name.lower().endswith(_PICTURES)]
    others = [name for name in files if name not in pictures]
    maps = [name for name in others if name.lower().endswith(_MAPS)] or others
    if not maps:
        raise Refusal("There is no map among those files. Choose a .map or .json file, and its picture.")
    if len(maps) > 1:
        raise Refusal(f"Choose one map at a time, not {listed(quoted(_base(name)) for name in maps[:4])}.")
    reading = read_board(files[maps[0]], maps[0])
    named = [name for name in pictures if _stem(name) == _stem(reading.picture_name)]
    chosen = named or (pictures if len(pictures) == 1 else [])
    board = reading.board
    if reading.picture:
        photo = clean_photo(reading.picture)
        club.keep_photo(photo.id, photo.jpeg)
        board = board.changed(picture=photo.id)
    elif chosen:
        board = lay_photo(club, board, clean_photo(files[chosen[0]]), its_own=bool(named))
    missing = "" if board.picture else _base(reading.picture_name)[:LONGEST_NAME]
    return Imported(save_board(club, board), reading.warnings, missing)


def _base(path: str) -> str:
    return tidy(re.split(r"[/\\]", path)[-1])


def _stem(path: str) -> str:
    return _base(path).rpartition(".")[0].casefold()


def _unpacked(name: str, data: bytes) -> dict[str, bytes]:
    """Community maps are mostly passed round as zips."""
    if not data.startswith(b"PK\x03\x04"):
        return {name: data}
    try:
        with zipfile.ZipFile(BytesIO(data)) as archive:
            wanted = [
                member
                for member in archive.infolist()
                if member.filename.lower().endswith(_PICTURES + _MAPS)
                and not _base(member.filename).startswith(".")
                and member.compress_type in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED)
            ]
            room = MOST_BYTES + MOST_BYTES_WITH_PICTURE
            if len(wanted) > _MOST_FILES or sum(member.file_size for member in wanted) > room:
                raise Refusal(f"{quoted(_base(name))} holds more than a map (2 MB) and its picture (25 MB).")
            return {member.filename: archive.open(member).read(member.file_size) for member in wanted}
    except Refusal:
        raise
    except Exception as error:  # zipfile raises half a dozen kinds for a damaged archive.
        raise Refusal(f"{quoted(_base(name))} is a damaged or locked zip file.") from error


def export_board(club: Club, key: str) -> tuple[str, bytes]:
    """A safe file name, and the board file with the picture inside."""
    board = find_board(club, key)
    stem = "-".join(re.findall(r"\w+", board.name)) or "board"
    return f"{stem}-board.json", write_board(board, club.photo(board.picture) if board.picture else b"")


def suitability(board: Board) -> list[tuple[Game[Any], list[Lack]]]:
    """What the board lacks for each board game, on that game's usual settings."""
    return [
        (game, list(game.lacks(board, game.preset().settings, game.usual_players)))
        for game in all_games()
        if game.board
    ]
