"""Pictures of terrain cards: one alone, the grid of nine, the chosen field, and a plan to set it out by."""

from referee.drawing.icons import icon
from referee.drawing.palette import GOLD, LIGHT, livery
from referee.drawing.pictures import photo_href
from referee.drawing.svg import Drawing, moved, plain, text
from referee.engine.scene import Icon
from referee.games.terrain.drawing.card_face import INK, painted, scale_of
from referee.games.terrain.rules.cards import Card
from referee.games.terrain.rules.cupboard import CM, Measure, figure, unit
from referee.games.terrain.rules.field import CELLS, COLUMNS, ROWS, Battlefield, Seated
from referee.games.terrain.rules.layout import measurements
from referee.games.terrain.screens.pictures import Edged, Grid

PAPER, BAIZE = LIGHT.card, LIGHT.bar
MARGIN = 16
"""The paper around a card's face."""


def _box(x: float, y: float, width: float, height: float, fill: str, radius: int = 0, more: str = "") -> str:
    place = f'x="{x:.0f}" y="{y:.0f}" width="{width:.0f}" height="{height:.0f}"'
    return f'<rect {place} rx="{radius}" fill="{fill}"{more}/>'


def face_size(card: Card) -> tuple[float, float]:
    return round(card.width * scale_of(card)), round(card.depth * scale_of(card))


def _photo(card: Card) -> str:
    width, height = face_size(card)
    turn = f'transform="rotate({card.photo_turn} {width / 2:g} {height / 2:g})"'
    href = plain(photo_href(card.photo))
    return f'<image href="{href}" width="{width}" height="{height}" preserveAspectRatio="none" {turn}/>'


def draw_card(card: Card) -> Drawing:
    width, height = face_size(card)
    whole = width + 2 * MARGIN, height + 2 * MARGIN
    # The frame is drawn last, over the ends of the roads.
    outside, inside = f"M0 0h{whole[0]}v{whole[1]}H0z", f"M{MARGIN} {MARGIN}v{height}h{width}V{MARGIN}z"
    frame = f'<path d="{outside}{inside}" fill="{PAPER}"/>'
    rule = _box(MARGIN, MARGIN, width, height, "none", 0, f' stroke="{INK}" stroke-width="2.5"')
    return Drawing(
        *whole, moved(_photo(card) if card.photo else painted(card), MARGIN, MARGIN) + frame + rule
    )


def tool_sign(name: Icon) -> Drawing:
    """An icon in the shape of a swatch, for a tool that draws nothing."""
    sign = icon(name, INK)
    return Drawing(108, 80, _box(0, 0, 108, 80, PAPER) + moved(sign.body, 28, 14, 52 / sign.width))


def _banner(who: Seated, edge: str, x: float, y: float, width: float, height: float) -> str:
    """One edge of the table: its compass point and whoever sits there, on their colour."""
    colours, size = livery(who.owner), height * 0.62
    room = int(width / (size * 0.56)) - 12
    name = who.name if len(who.name) <= room else f"{who.name[: max(1, room - 1)]}…"
    words = text(f"{edge.upper()} · {name}", x + width / 2, y + height / 2, size, colours.ink, bold=True)
    way, reach = (-1 if edge == "north" else 1), height * 0.22
    middle = y + height / 2
    arrows = "".join(
        f"M{at:.0f} {middle + way * reach:.0f}l{reach:.0f} {-2 * way * reach:.0f}h{-2 * reach:.0f}z"
        for at in (x + height * 0.6, x + width - height * 0.6)
    )
    return _box(x, y, width, height, colours.colour, 6) + f'<path d="{arrows}" fill="{colours.ink}"/>' + words


def _between_banners(inner: Drawing, north: Seated, south: Seated, band: float) -> Drawing:
    width, height = inner.width, inner.height + 2 * band
    body = _box(0, 0, width, height, PAPER, 10) + moved(inner.body, 0, band)
    body += _banner(north, "north", MARGIN, 8, width - 2 * MARGIN, band - 2)
    body += _banner(south, "south", MARGIN, height - band - 6, width - 2 * MARGIN, band - 2)
    return Drawing(width, height, body)


def draw_edged(edged: Edged) -> Drawing:
    return _between_banners(draw_card(edged.face), edged.north, edged.south, 48)


def draw_field(field: Battlefield) -> Drawing:
    framed = _between_banners(draw_card(field.laid.face), field.north, field.south, 54)
    if not field.name:
        return framed
    size = min(50.0, framed.width * 1.7 / len(field.name))
    title = _box(0, 0, framed.width, 100, PAPER, 10) + text(
        field.name, framed.width / 2, 44, size, INK, bold=True
    )
    return Drawing(framed.width, framed.height + 80, title + moved(framed.body, 0, 80))


def _back(width: float, height: float, colour: str, ink: str, cell: str) -> str:
    border = _box(
        26, 26, width - 52, height - 52, "none", 14, f' stroke="{ink}" stroke-width="6" opacity=".55"'
    )
    return (
        _box(0, 0, width, height, colour, 24)
        + border
        + text(cell, width / 2, height / 2, 150, ink, bold=True)
    )


def draw_grid(grid: Grid) -> Drawing:
    blank = Card(width=grid.shape[0], depth=grid.shape[1])
    card_width, card_height = (side + 2 * MARGIN for side in face_size(blank))
    gutter, gap, band, scale = 50, 10, 46, 300 / card_width
    across, down = card_width * scale + gap, card_height * scale + gap
    left, top = gutter, band + gutter + 8
    width, height = left + 3 * across + 4, top + 3 * down + band + 12
    body = _box(0, 0, width, height, BAIZE, 14)
    body += _banner(grid.north, "north", 10, 10, width - 20, band)
    body += _banner(grid.south, "south", 10, height - band - 10, width - 20, band)
    for n, (column, row) in enumerate(zip(COLUMNS, ROWS, strict=True)):
        labels = (
            (column, left + (n + 0.5) * across - gap / 2, top - 24),
            (row, 26, top + (n + 0.5) * down - gap / 2),
        )
        for letter, x, y in labels:
            body += text(letter, x, y, 36, GOLD if letter in grid.lit else PAPER, bold=True)
    for owner, cells in ((grid.south.owner, "invader"), (grid.north.owner, "defender"), ("", "deck")):
        colours = livery(owner)
        for cell in CELLS[cells]:
            x, y = left + COLUMNS.index(cell[0]) * across, top + ROWS.index(cell[1]) * down
            size = across - gap, down - gap
            if cell in grid.faces:
                card = draw_card(grid.faces[cell]).body
            else:
                card = _back(card_width, card_height, colours.colour, colours.ink, cell)
            # On a line of its own, so that a phone is sent only the cards that have changed.
            body += f'\n<g data-part="{cell}">{moved(card, x, y, scale)}</g>\n'
            if grid.lit and grid.lit in cell:
                body += _box(
                    x - 2, y - 2, size[0] + 4, size[1] + 4, "none", 4, f' stroke="{GOLD}" stroke-width="6"'
                )
            elif grid.lit:
                body += _box(x - 1, y - 1, size[0] + 2, size[1] + 2, BAIZE, 0, ' opacity=".4"')
    return Drawing(round(width), round(height), body)


def draw_plan(field: Battlefield) -> Drawing:
    """The field with rulers along its edges, and a number on everything that `measurements` lists."""
    card, side = field.laid.face, 34
    face, scale = draw_card(card), scale_of(card)
    marks = ""
    for number, line in enumerate(measurements(card, field.measure), 1):
        if line.mark:
            x, y = (MARGIN + along * scale for along in line.mark)
            x, y = (x + 24, y - 24) if line.what in ("Bridge", "Ford") else (x, y)
            marks += f'<circle cx="{x:.0f}" cy="{y:.0f}" r="14" fill="#fff" stroke="{INK}" stroke-width="2"/>'
            marks += text(str(number), x, y, 17, INK, bold=True)
    body = moved(face.body + marks + _rulers(card, field.measure), side, 20)
    return _between_banners(
        Drawing(face.width + side + 12, face.height + 20, body), field.north, field.south, 36
    )


def _rulers(card: Card, measure: Measure) -> str:
    step, scale, ticks, figures = 12 if measure == "feet" else 20 / CM, scale_of(card), "", ""
    for n in range(1, int(card.width / step + 0.01) + 1):
        x = MARGIN + n * step * scale
        ticks += f"M{x:.0f} {MARGIN}v-10"
        figures += text(str(figure(n * step, measure)), x, -4, 15, INK)
    for n in range(1, int(card.depth / step + 0.01) + 1):
        y = MARGIN + n * step * scale
        ticks += f"M{MARGIN} {y:.0f}h-10"
        figures += text(str(figure(n * step, measure)), 2, y, 15, INK, anchor="end")
    figures += text(unit(measure), 2, -4, 15, INK, anchor="end")
    return f'<path d="{ticks}" stroke="{INK}" stroke-width="2"/>{figures}'
