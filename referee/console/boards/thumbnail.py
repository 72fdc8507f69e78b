"""A board at the size of a playing card. It has no names, so that a shelf of them is drawn at once."""

import math
from base64 import b64encode
from io import BytesIO

from PIL import Image

from referee.boards.model import Board
from referee.drawing.ground import tints
from referee.drawing.palette import LAND, MAP_INK, PAPER, SEA, mix
from referee.drawing.svg import Drawing, line, pen, trace
from referee.store.club import Club

_WIDTH = 480


def thumbnail(club: Club, board: Board) -> list[str]:
    """Its layers from the bottom: any picture as a JPEG in base64, and then SVG."""
    photo = [_small(club.photo(board.picture), board)] if board.picture else []
    return [*photo, _drawing(board).svg]


def _drawing(board: Board) -> Drawing:
    scale = _WIDTH / max(board.width, board.height)
    width, height = board.width * scale, board.height * scale
    paper = f'<rect width="{width:.1f}" height="{height:.1f}" fill="{SEA if board.territories else PAPER}"/>'
    body = [] if board.picture else [paper]
    at = {land.id: (land.x * scale, land.y * scale) for land in board.territories}
    dot = min(14, 110 / math.sqrt(len(at) + 1))
    colours, dots = tints(board), []
    for land in board.territories:
        tint = colours.get(land.continent, PAPER)
        if land.outline:
            path = "".join(
                trace(((x * scale, y * scale) for x, y in ring), closed=True) for ring in land.outline
            )
            paint = f'fill="{mix(LAND, tint, 0.6)}" fill-opacity="{0.4 if board.picture else 1}"'
            body.append(f'<path d="{path}" {paint}/><path d="{path}" {pen(MAP_INK, 0.6)}/>')
        else:
            point = trace([at[land.id]]) + "h.1"
            dots.append(line(point, MAP_INK, dot * 1.25) + line(point, tint, dot))
    links = "".join(
        trace([at[a], at[b]])
        for a, b in board.borders
        if not (board.at[a].outline and board.at[b].outline)
        and not (board.wraps and abs(at[a][0] - at[b][0]) > width / 2)
    )
    return Drawing(width, height, "".join([*body, line(links, MAP_INK, dot / 8, opacity=0.7), *dots]))


def _small(jpeg: bytes, board: Board) -> str:
    scale, small = _WIDTH / max(board.width, board.height), BytesIO()
    size = math.ceil(board.width * scale), math.ceil(board.height * scale)
    picture = Image.open(BytesIO(jpeg))
    picture.draft(None, size)
    picture.resize(size).save(small, "JPEG")
    # As text: over plain http, Flutter fails to decode a picture that is sent as bytes.
    return b64encode(small.getvalue()).decode()
