"""The plan under the Shape tools: outlines over the picture, a grid's cells, and tapped corners."""

from collections.abc import Sequence

from referee.boards.geometry import Point, area
from referee.boards.grid import Lattice, painted_out
from referee.console.boards.plan import CHOSEN, Plan, disc
from referee.drawing.palette import MAP_INK, PAPER, SEA, SEA_INK
from referee.drawing.svg import haloed, line, text, trace

_PATCHWORK = ["#e4572e", "#2e86ab", "#f2c14e", "#5fad56", "#a053b8", "#1fb5a8", "#f08cae", "#8c6239"]
_MARK = "#c2185b"


class ShapingPlan(Plan):
    def layer(self, lit: Sequence[str] = ()) -> str:
        tool = self.editor.tool
        if tool == "grid" and self.editor.grid:
            body = self._cells()
        elif tool == "trace":
            body = self._patchwork() + self._sea_taps() + self._points()
        else:
            body = self._edges(0.8)
        return self._scaled(self._paper() + body + self._corners())

    def _near(self, points: Sequence[Point]) -> list[Point]:
        return [(x / self.unit, y / self.unit) for x, y in points]

    def _outline(self, place: str) -> str:
        return "".join(trace(ring, closed=True) for ring in self._rings(place))

    def _edges(self, width: float) -> str:
        path = "".join(map(self._outline, self.board.at))
        return line(path, PAPER, width * 2.4, opacity=0.8) + line(path, MAP_INK, width)

    def _patchwork(self) -> str:
        """Each territory in a colour unlike those near it, so that a part in the wrong one stands out."""
        colours: dict[str, str] = {}
        body = []
        in_hand = self.editor.chosen or self.editor.sea_in_hand
        for land in self.board.territories:
            x, y = self.at[land.id]
            nearest = sorted(colours, key=lambda other: abs(complex(*self.at[other]) - complex(x, y)))
            used = [colours[other] for other in nearest] + _PATCHWORK
            colours[land.id] = max(_PATCHWORK, key=used.index)
            held = land.id == self.editor.chosen
            colour, opacity = (CHOSEN, 0.8) if held else (colours[land.id], 0.25 if in_hand else 0.42)
            paint = f'fill="{colour}" fill-opacity="{opacity}"'
            body += [f'<path d="{self._outline(land.id)}" {paint}/>'] if land.outline else []
        chosen = self._outline(self.editor.chosen) if self.editor.chosen in self.board.at else ""
        return "".join(body) + self._edges(1.1) + line(chosen, MAP_INK, 2.8)

    def _points(self) -> str:
        paint = f'fill="{PAPER}" stroke="{MAP_INK}" stroke-width="1.5"'
        return "".join(disc(self.at[place], 5, paint) for place in self.board.at)

    def _sea_taps(self) -> str:
        body = []
        for x, y in self._near(self.editor.sea_taps):
            body.append(disc((x, y), 11, f'fill="{SEA_INK}" stroke="{PAPER}" stroke-width="2"'))
            body.append(
                line("".join(f"M{x - 6:.1f} {y + d:.1f}q2-4 4 0t4 0t4 0" for d in (-3, 3)), PAPER, 1.5)
            )
        return "".join(body)

    def _cells(self) -> str:
        board, grid = self.board, self.editor.grid
        if grid is None:
            return ""
        lattice, out = Lattice(grid, board), painted_out(board, grid)
        paths = {cell: trace(self._near(lattice.outline(cell)), closed=True) for cell in grid.cells}
        gone = "".join(paths[cell] for cell in sorted(out))
        kept = "".join(path for cell, path in paths.items() if cell not in out)
        body = (
            [f'<path d="{gone}" fill="{MAP_INK if board.picture else SEA}" fill-opacity="0.55"/>']
            if gone
            else []
        )
        if not board.picture and kept:
            body.append(f'<path d="{kept}" fill="{PAPER}"/>')
        size = area(self._near(lattice.outline((0, 0)))) ** 0.5 / 3.6
        body.append(line(gone, PAPER, size / 20, opacity=0.6))
        body += [
            line(kept, PAPER, size / 5, opacity=0.7),
            line(kept, _MARK if board.picture else MAP_INK, size / 11),
        ]
        for land in board.territories:
            at = (land.name[:6], *self.at[land.id], size)
            body.append(haloed(*at, MAP_INK, PAPER) if board.picture else text(*at, MAP_INK))
        return "".join(body)

    def _corners(self) -> str:
        corners = self._near(self.editor.corners if self.editor.awaiting else [])
        arm = self.width / 45
        crosses = "".join(
            f"M{x - arm:.1f} {y:.1f}h{2 * arm:.1f}m{-arm:.1f} {-arm:.1f}v{2 * arm:.1f}" for x, y in corners
        )
        joined = trace(corners) if len(corners) > 1 else ""
        return line(crosses + joined, PAPER, arm / 2.6) + line(crosses + joined, _MARK, arm / 5)
