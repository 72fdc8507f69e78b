"""The top of the rules page: the goal, a turn, the counters, and the rules in brief."""

from collections.abc import Sequence

import flet as ft

from referee.console.shell import Console
from referee.drawing.palette import LEAD
from referee.drawing.primers import draw_point
from referee.engine.scene import Token
from referee.kit.primer import Point, Primer
from referee.screens.learning import matches


def primer_card(console: Console, primer: Primer, seat: str | None = None) -> ft.Control:
    ui = console.ui

    def picture(point: Point) -> ft.Control:
        drawn, height = (
            draw_point(point, seat, ui.theme.brass),
            32 if isinstance(point.picture, Token) else 22,
        )
        return ui.drawing(drawn, width=height * drawn.width / drawn.height)

    def points(those: Sequence[Point], *, expand: bool) -> list[ft.Control]:
        return [ft.Row([picture(p), ui.text(p.text, expand=expand)], tight=not expand) for p in those]

    key = ft.Row(points(primer.key, expand=False), wrap=True, spacing=16, run_spacing=4)
    card = [ui.text(primer.goal, LEAD, bold=True), *points(primer.turn, expand=True), key]
    return ft.Container(ui.column(card, 8), bgcolor=ui.theme.well, border_radius=10, padding=12)


def primer_parts(console: Console, primer: Primer, sought: str) -> list[ft.Control]:
    """Those that a search finds, which with no words is all of them."""
    ui = console.ui
    parts: list[ft.Control] = []
    if matches(sought, " ".join([primer.goal, *(point.text for point in (*primer.turn, *primer.key))])):
        parts.append(primer_card(console, primer))
    for heading, text in primer.summary.items():
        if matches(sought, f"{heading} {text}"):
            parts.append(
                ui.column([ui.label(f"In brief · {heading}"), ui.text(text), ft.Divider(height=1)], 4)
            )
    return parts
