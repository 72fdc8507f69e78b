"""What the editor does with a board's picture: turning and squaring it up, and mending outlines over it."""

from collections.abc import Sequence

from PIL import Image

from referee.boards import edits, photo
from referee.boards.editor import Editor
from referee.boards.geometry import Point
from referee.boards.gridding import change_grid
from referee.boards.model import Board
from referee.boards.tracing.mending import mend
from referee.club.board_files import opened
from referee.engine.errors import Refusal
from referee.store.club import Club
from referee.store.photos import photo_of

CORNERS = {"crop": 2, "square": 4, "fit": 2}


def picture_of(club: Club, board: Board) -> Image.Image:
    if not board.picture:
        raise Refusal("This board has no picture.")
    return opened(club.photo(board.picture))


def turn(club: Club, editor: Editor, *, clockwise: bool) -> None:
    _reframe(club, editor, "Turn the photo", photo.turned(editor.board, clockwise=clockwise))


def tap_corner(club: Club, editor: Editor, point: Point) -> None:
    """Note one of the corners that are awaited, and act on the last."""
    corners = editor.corners = [*editor.corners, point]
    if len(corners) < CORNERS[editor.awaiting]:
        return
    if editor.awaiting == "fit":
        change_grid(editor, "Fit the grid", corners=corners)
    elif editor.awaiting == "crop":
        _reframe(club, editor, "Crop the photo", photo.cropped(*corners))
    else:
        _reframe(club, editor, "Square up the photo", photo.squared(corners))
    editor.await_corners("")


def _reframe(club: Club, editor: Editor, label: str, corners: list[Point]) -> None:
    picture, moving = photo.reframed(editor.board, picture_of(club, editor.board), corners)
    kept = photo_of(picture)
    club.keep_photo(kept.id, kept.jpeg)
    editor.apply(label, edits.move_onto(editor.board, kept.id, *picture.size, moving))
    # Its cells have moved with the photo, and are now territories like any others.
    editor.grid = None


def mend_outline(club: Club, editor: Editor, stroke: Sequence[Point]) -> None:
    """Give what is under a tap or a stroke to the territory in hand, or to the sea."""
    board, place = editor.board, "" if editor.sea_in_hand else editor.chosen
    if place not in board.at and not editor.sea_in_hand:
        raise Refusal("Choose a territory first, or the sea.")
    label = f"Mend {board.called(place) if place else 'the sea'}"
    editor.apply(label, mend(board, picture_of(club, board), place, stroke))
    if editor.sea_in_hand and len(stroke) == 1:
        editor.sea_taps = [*editor.sea_taps, *stroke]
