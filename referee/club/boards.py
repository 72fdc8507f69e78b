"""The club's boards. A game keeps its own copy of its board, so nothing here can disturb one."""

import re
import zipfile
from collections.abc import Callable
from io import BytesIO
from itertools import chain, count
from typing import Any

from referee.boards import edits
from referee.boards.boardfile import write_board
from referee.boards.checks import oddities
from referee.boards.editor import Editor
from referee.boards.mapfile import quoted
from referee.boards.model import Board
from referee.boards.read import MOST_BYTES_WITH_PICTURE, read_board
from referee.boards.shipped import SHIPPED, shipped_board
from referee.boards.text import tidy
from referee.engine.errors import Refusal
from referee.engine.world import LONGEST_NAME
from referee.games.registry import all_games
from referee.kit.game import BoardNeed, Game
from referee.store.club import Club
from referee.store.photos import MOST_BYTES, Photo, clean_photo
from referee.table.opening import new_code

KIND = "board"
"""Each document is an `Editor`, so that a board and its undo history are saved as one."""

NEW_NAME = "Our board"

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
    return _add(club, Editor(board=board))


def start_board(club: Club, board: Board) -> str:
    """As `save_board`, but `drop_untouched` removes it unless it has been changed by then."""
    return _add(club, Editor(board=board, on_trial=True))


def drop_untouched(club: Club) -> None:
    with club.lock:
        if untouched := [key for key, document in club.all(KIND).items() if document.get("on_trial")]:
            club.remove(KIND, untouched)


def delete_board(club: Club, key: str) -> None:
    if key in SHIPPED:
        raise Refusal("The boards that come with Referee can't be deleted.")
    with club.lock:
        club.remove(KIND, [key])


def _add(club: Club, editor: Editor) -> str:
    with club.lock:
        taken = {document["board"]["name"] for document in club.all(KIND).values()}
        taken |= {shipped_board(name).name for name in SHIPPED}
        wanted = editor.board.name
        numbered = (f"{wanted[: LONGEST_NAME - 5].rstrip()} {number}" for number in count(2))
        name = next(name for name in chain([wanted], numbered) if name not in taken)
        key = new_code(10)
        editor.board = editor.board.changed(name=name)
        _put(club, key, editor)
    return key


def board_from_photo(club: Club, data: bytes) -> str:
    return save_board(club, _over(club, edits.blank_board(NEW_NAME), clean_photo(data)))


def add_picture(club: Club, key: str, name: str, data: bytes) -> None:
    """Lay a picture under a board, in place of any that it had."""
    photo = clean_photo(data)

    def lay(editor: Editor) -> None:
        its_own = not editor.board.picture and _stem(name) == _stem(editor.picture_name) != ""
        editor.apply("Lay a picture", _over(club, editor.board, photo, its_own))

    edit_board(club, key, lay)


def _over(club: Club, board: Board, photo: Photo, its_own: bool = False) -> Board:
    """`its_own` says that the board's positions count the pixels of that picture, before it was scaled."""
    club.keep_photo(photo.id, photo.jpeg)
    width = round(photo.width / photo.scale)
    height = round(photo.height / photo.scale)
    # A map's own picture may have been renamed, but is still about the size of the board.
    near = 0.8 < width / board.width < 1.5 and 0.8 < height / board.height < 1.5
    if board.territories and (its_own or (near and not board.picture)) and max(width, height) <= 40_000:
        return edits.lay_picture(board, photo.id, width, height, in_place=True)
    return edits.lay_picture(board, photo.id, photo.width, photo.height)


def import_board(club: Club, name: str, data: bytes) -> str:
    """Take in a map file, a board file, or a zip of one map and its pictures. Returns the board's id."""
    if name.lower().endswith(_PICTURES):
        raise Refusal(
            "That is a picture. Import the map first and then add it, or start a board from a photo."
        )
    files = _unpacked(name, data)
    pictures = [name for name in files if name.lower().endswith(_PICTURES)]
    maps = [name for name in files if name not in pictures]
    if len(maps) != 1:
        raise Refusal(f"{quoted(_base(name))} should hold one .map or .json file, but it has {len(maps)}.")
    reading = read_board(files[maps[0]], maps[0])
    named = [name for name in pictures if _stem(name) == _stem(reading.picture_name)]
    board = reading.board
    if reading.picture:
        photo = clean_photo(reading.picture)
        club.keep_photo(photo.id, photo.jpeg)
        board = board.changed(picture=photo.id)
    elif named or len(pictures) == 1:
        board = _over(club, board, clean_photo(files[(named or pictures)[0]]), its_own=bool(named))
    # The editor's checks find the rest afresh, as the board changes.
    standing = {oddity.text for oddity in oddities(board)}
    notes = [warning for warning in reading.warnings if warning not in standing]
    picture_name = _base(reading.picture_name)[:100]
    return _add(club, Editor(board=board, tool="check", notes=notes, picture_name=picture_name))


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


def suitability(board: Board) -> list[tuple[Game[Any], list[BoardNeed]]]:
    """What the board lacks for each board game, on its usual settings. Those that it suits come first."""
    found = [
        (game, list(game.lacks(board, game.preset().settings, game.usual_players)))
        for game in all_games()
        if game.board
    ]
    return sorted(found, key=lambda each: bool(each[1]))
