"""A board as the editor shows it: a plain plan on which every link can be seen and tapped."""

import math
import textwrap
from collections.abc import Sequence
from statistics import median

from referee.boards.editor import Editor, Touch
from referee.boards.edits import places
from referee.boards.geometry import Point, between, dashed, distance_to, heading, inside, step
from referee.drawing.ground import tints
from referee.drawing.icons import icon
from referee.drawing.palette import LAND, MAP_INK, PAPER, SEA, SEA_INK, mix
from referee.drawing.svg import ems, haloed, line, moved, shortened, trace

_DOT = 11
CHOSEN, _SUGGESTED, _ONE_WAY = "#ffd23e", "#c2185b", "#8a2a22"
# How far from a dot or a line a finger may land, in units.
_ON_DOT, _ON_LINE, _NEAR_DOT = 20, 16, 50

Segment = tuple[Point, Point]


class Plan:
    """Drawn in units that shrink as the board fills up, so that dots and names keep clear of each other."""

    def __init__(self, editor: Editor) -> None:
        self.editor, self.board = editor, editor.board
        self.unit = self._unit()
        self.width, self.height = self.board.width / self.unit, self.board.height / self.unit
        self.at = {key: (p.x / self.unit, p.y / self.unit) for key, p in places(self.board).items()}
        self.suggested = editor.suggestions() if editor.tool == "link" and editor.suggesting else []

    def _unit(self) -> float:
        largest = max(self.board.width, self.board.height) / 640
        points = list({(land.x, land.y) for land in self.board.territories})
        if len(points) < 6:
            return largest
        sample = points[:: len(points) // 60 + 1]
        spacing = median(min(math.dist(a, b) for b in points if b != a) for a in sample)
        # In steps, or every new territory would make the whole plan twitch.
        return largest / 1.2 ** min(12, max(0, math.ceil(math.log(largest * 58 / spacing, 1.2))))

    def _rings(self, place: str) -> list[list[Point]]:
        return [[(x / self.unit, y / self.unit) for x, y in ring] for ring in self.board.at[place].outline]

    def _course(self, a: str, b: str) -> list[Segment]:
        """A link's line, or its two halves if it goes round the back of the world."""
        (ax, ay), (bx, by) = self.at[a], self.at[b]
        if not self.board.wraps or abs(ax - bx) <= self.width / 2:
            return [((ax, ay), (bx, by))]
        shift = math.copysign(self.width, ax - bx)
        return [((ax, ay), (bx + shift, by)), ((ax - shift, ay), (bx, by))]

    def touch(self, x: float, y: float) -> Touch:
        """What a tap at a point of the board means to the tool in hand."""
        point, tool = (x / self.unit, y / self.unit), self.editor.tool
        targets = self.at if tool in ("place", "seas") else self.board.at
        far, nearest = min(((math.dist(point, self.at[p]), p) for p in targets), default=(math.inf, ""))
        if far < (_ON_DOT / 3 if tool == "trace" else _ON_DOT - 5):
            return Touch(x, y, nearest)
        if tool == "link" and not self.editor.chosen:
            pairs = self.board.borders + self.suggested
            gap, pair = min(
                ((distance_to(point, self._course(*p)), p) for p in pairs), default=(math.inf, None)
            )
            if gap < _ON_LINE and (far > _ON_DOT or gap < 3):
                return Touch(x, y, line=pair)
        if (far < _ON_DOT and tool != "trace") or (
            nearest not in self.board.at and far < _NEAR_DOT and tool == "seas"
        ):
            return Touch(x, y, nearest)
        # Over a picture, a territory that the tracing has swallowed can still be placed.
        for land in () if tool == "place" and self.board.picture else self.board.territories:
            if any(inside((x, y), ring) for ring in land.outline):
                return Touch(x, y, land.id)
        untraced = self.board.picture and nearest in self.board.at and not self.board.at[nearest].outline
        near_enough = far < _NEAR_DOT or (untraced and tool != "seas")
        return Touch(x, y, nearest if near_enough and tool != "place" else "")

    def layer(self, lit: Sequence[str] = ()) -> str:
        """SVG elements in the board's coordinates. A picture is not among them, so that it is sent once."""
        rings = [
            disc(self.at[place], _DOT + 9, f'fill="{CHOSEN}" stroke="{MAP_INK}"')
            for place in (self.editor.chosen, *lit)
            if place in self.at
        ]
        body = [
            self._paper(),
            self._lands(),
            self._shores(),
            self._links(),
            *rings,
            self._dots(),
            self._names(),
        ]
        return self._scaled("".join(body))

    def _scaled(self, body: str) -> str:
        # Flutter scales text under a matrix, but not under scale().
        return f'<g transform="matrix({self.unit:.6g} 0 0 {self.unit:.6g} 0 0)">{body}</g>'

    def _paper(self) -> str:
        size = f'width="{self.width:.1f}" height="{self.height:.1f}"'
        if self.board.picture:
            return ""
        if any(land.outline for land in self.board.territories):
            return f'<rect {size} fill="{mix(SEA, PAPER, 0.35)}"/>'
        square = max(self.width, self.height) / 24
        ruled = "".join(
            f"M{n * square:.1f} 0v{self.height:.1f}M0 {n * square:.1f}h{self.width:.1f}" for n in range(24)
        )
        return f'<rect {size} fill="{PAPER}"/>' + line(ruled, mix(PAPER, SEA_INK, 0.13), 0.7)

    def _lands(self) -> str:
        colours, body = tints(self.board), []
        for land in self.board.territories:
            tint = colours.get(land.continent)
            strong = self.editor.tool == "group" and land.continent == self.editor.group
            if land.outline:
                path = "".join(trace(ring, closed=True) for ring in self._rings(land.id))
                fill = mix(LAND, tint, 0.85 if strong else 0.35) if tint else PAPER
                paint = f'fill="{fill}" fill-opacity="{0.4 if self.board.picture else 1}"'
                body.append(f'<path d="{path}" {paint} stroke="{MAP_INK}" stroke-opacity="0.35"/>')
            elif tint and self.editor.tool == "group":
                body.append(
                    disc(self.at[land.id], 27, f'fill="{tint}" fill-opacity="{0.85 if strong else 0.4}"')
                )
        return "".join(body)

    def _traced(self, pairs: Sequence[tuple[str, str]]) -> str:
        return "".join(trace(segment) for pair in pairs for segment in self._course(*pair))

    def _dashed(self, pairs: Sequence[tuple[str, str]], on: float, off: float) -> str:
        courses = (segment for pair in pairs for segment in self._course(*pair))
        return "".join(trace(dash) for course in courses for dash in dashed(course, on, off))

    def _shores(self) -> str:
        if self.editor.tool != "seas":
            return ""
        body = []
        for ocean in sorted(self.board.oceans, key=lambda ocean: ocean.id == self.editor.chosen):
            opacity = 1 if ocean.id == self.editor.chosen else 0.22 if self.editor.chosen else 0.6
            body.append(
                line(self._traced([(ocean.id, c) for c in ocean.coasts]), SEA_INK, 2, opacity=opacity)
            )
            body.append(
                line(self._traced([(ocean.id, o) for o in ocean.touches]), SEA_INK, 6, opacity=opacity)
            )
            if ocean.id == self.editor.chosen:
                body += [disc(self.at[coast], _DOT + 7, f'fill="{SEA_INK}"') for coast in ocean.coasts]
        return "".join(body)

    def _links(self) -> str:
        board, linking = self.board, self.editor.tool == "link"
        if self.editor.tool == "seas":
            return ""
        lanes = [pair for pair in board.borders if board.is_lane(*pair)]
        land = self._traced([pair for pair in board.borders if not board.is_lane(*pair)])
        width, opacity = (3, 1.0) if linking else (1.6, 0.6)
        body = line(land + self._traced(lanes + self.suggested), PAPER, width + 3, opacity=0.7 * opacity)
        body += line(land, MAP_INK, width, opacity=opacity)
        body += line(self._dashed(lanes, 7, 8), SEA_INK, width + 1, opacity=opacity)
        body += line(self._dashed(self.suggested, 0.2, 6.8), _SUGGESTED, 3.6)
        for pair in board.one_way:
            start, end = self._course(*pair)[0]
            at, way = between(start, end, 0.55), heading(start, end)
            head = trace((step(at, way, *barb) for barb in [(9, 0), (-7, 8), (-3, 0), (-7, -8)]), closed=True)
            body += f'<path d="{head}" fill="{_ONE_WAY}" stroke="{PAPER}" stroke-width="1.5"/>'
        return body

    def _dots(self) -> str:
        colours, body = tints(self.board), []
        for ocean in self.board.oceans:
            body.append(
                disc(self.at[ocean.id], _DOT + 2, f'fill="{SEA_INK}" stroke="{PAPER}" stroke-width="2"')
            )
            x, y = self.at[ocean.id]
            body.append(
                line("".join(f"M{x - 8:.1f} {y + d:.1f}q2-4 4 0t4 0t4 0t4 0" for d in (-3, 3)), PAPER, 1.6)
            )
        for land in self.board.territories:
            x, y = self.at[land.id]
            fill = colours.get(land.continent, "#ffffff")
            body.append(disc((x, y), _DOT, f'fill="{fill}" stroke="{MAP_INK}" stroke-width="2"'))
            if land.capital:
                body.append(disc((x - 12, y - 11), 9, f'fill="{_ONE_WAY}" stroke="{PAPER}"'))
                body.append(moved(icon("crown", PAPER).body, x - 18, y - 17.5, 0.5))
            if land.arctic:
                body.append(disc((x + 12, y - 11), 9, f'fill="{SEA_INK}" stroke="{PAPER}"'))
                body.append(moved(icon("snow", PAPER).body, x + 5.4, y - 17.6, 0.55))
        return "".join(body)

    def _names(self) -> str:
        body = []
        for place, (x, y) in self.at.items():
            name = self.board.called(place)
            first, *rest = textwrap.wrap(name, max(11, len(name) * 2 // 3), break_long_words=False) or [name]
            lines = [shortened(words, 8) for words in (first, " ".join(rest)) if words]
            widest = max(1, *map(ems, lines))
            size = min(14, max(10.5, 62 / widest))
            x = min(max(x, widest * size / 2), self.width - widest * size / 2)
            y = min(y + 21, self.height - size * (len(lines) - 0.5))
            ink = MAP_INK if place in self.board.at else SEA_INK
            body += [haloed(words, x, y + n * size, size, ink, PAPER) for n, words in enumerate(lines)]
        return "".join(body)


def disc(centre: Point, radius: float, paint: str) -> str:
    return f'<circle cx="{centre[0]:.1f}" cy="{centre[1]:.1f}" r="{radius}" {paint}/>'
