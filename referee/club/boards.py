"""The club's boards. A game keeps its own copy of its board, so nothing here can disturb one."""

import re
from collections.abc import Callable
from itertools import chain, count
from typing import Any

from referee.boards import edits
from referee.boards.boardfile import write_board
from referee.boards.checks import oddities
from referee.boards.editor import Editor, Tool
from referee.boards.gridding import change_grid
from referee.boards.model import Board
from referee.boards.shipped import SHIPPED, shipped_board
from referee.club.board_files import base_name, over_photo, read_import, stem, with_shapes
from referee.engine.errors import Refusal
from referee.engine.world import LONGEST_NAME
from referee.games.registry import all_games
from referee.kit.game import BoardNeed, Game
from referee.store.club import Club
from referee.store.photos import clean_photo
from referee.table.opening import new_code

KIND = "board"
"""Each document is an `Editor`, so that a board and its undo history are saved as one."""

NEW_NAME = "Our board"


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


def save_board(club: Club, board: Board, tool: Tool = "place") -> str:
    """Add a board under a name that no other has, and return its id. The editor opens it at `tool`."""
    return _add(club, Editor(board=board, tool=tool))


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
    photo = clean_photo(data)
    club.keep_photo(photo.id, photo.jpeg)
    return save_board(club, over_photo(edits.blank_board(NEW_NAME), photo))


def add_picture(club: Club, key: str, name: str, data: bytes) -> None:
    """Lay a picture under a board, in place of any that it had."""
    photo = clean_photo(data)
    club.keep_photo(photo.id, photo.jpeg)

    def lay(editor: Editor) -> None:
        its_own = not editor.board.picture and stem(name) == stem(editor.picture_name) != ""
        editor.apply("Lay a picture", over_photo(editor.board, photo, its_own=its_own))
        if editor.grid:
            change_grid(editor, "Fit the grid", corners=None)

    edit_board(club, key, lay)


def add_shapes(club: Club, key: str, data: bytes) -> None:
    """Outline a Domination map that came without its picture of shapes."""
    edit_board(club, key, lambda editor: editor.apply("Add its shapes", with_shapes(editor.board, data)))


def import_board(club: Club, name: str, data: bytes, which: str = "") -> str:
    """Take in a map, a spreadsheet, a board file or a zip, and return the board's id.

    A zip of several maps raises `SeveralMaps`, unless `which` names one.
    """
    imported = read_import(name, data, which)
    reading = imported.reading
    if imported.photo:
        club.keep_photo(imported.photo.id, imported.photo.jpeg)
    editor = Editor(
        board=reading.board,
        tool="check",
        misspelt=reading.misspelt,
        picture_name=base_name(reading.picture_name)[:100],
        shapes_name=base_name(reading.shapes_name)[:100],
    )
    # The editor finds these afresh, as the board changes.
    standing = {oddity.text for oddity in oddities(reading.board)}
    standing |= {slip.warning for slip in editor.open_misspellings()}
    editor.notes = [warning for warning in reading.warnings if warning not in standing]
    return _add(club, editor)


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
