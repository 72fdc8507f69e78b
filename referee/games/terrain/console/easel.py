"""Drawing a card with a finger, or making one from a photo."""

from collections.abc import Callable
from functools import partial
from typing import Any

import flet as ft
import flet.canvas as cv

from referee.boards.geometry import Point
from referee.drawing.palette import LIGHT, SMALL
from referee.games.terrain.club.easel import LEANINGS, Easel, OnEasel, Tool
from referee.games.terrain.console.tab import Tab
from referee.games.terrain.drawing.card_face import swatch
from referee.games.terrain.drawing.cards import MARGIN, draw_card, face_size, tool_sign
from referee.table.opening import clean_name

_SIDE = 360
_UMPIRE = "The GM"


class EaselTab(Tab):
    def open(self) -> None:
        self.easel = Easel(self.table.club, _UMPIRE)
        self.tool = ""
        self.stroke: list[Point] = []
        self.shown: OnEasel | None = None
        self.typed = ""

    def build(self, height: float) -> ft.Control:
        ui, width = self.ui, self.console.width
        # Nothing changes under a moving finger, and it needs every redraw that it can get.
        shown = self.shown = self.shown if self.stroke and self.shown else self.easel.look()
        tool = next((tool for tool in shown.tools if tool.id == self.tool), shown.tools[0])
        self.tool = tool.id
        hint = ui.text(
            f"North is at the top. {'' if shown.sketch.photos else tool.hint}",
            SMALL,
            ui.theme.muted,
            centre=True,
        )
        palette = self._counters(shown) if shown.sketch.photos else self._tools(shown)
        foot = [
            ui.button(
                "Undo",
                partial(self.easel.undo, shown.revision),
                tone="plain" if shown.can_undo else "refused",
                expand=1,
            ),
            ui.button("Clear", partial(self.easel.start_again, shown.revision), expand=1),
            ui.button("Add to the pool", partial(self._finish, shown.revision), tone="primary", expand=2),
        ]
        # The card stays out of anything that scrolls, which would take every upward stroke for itself.
        if self.console.wide:
            left = [
                self._pad(shown, width - _SIDE - 24, height * 0.58),
                hint,
                ui.column([palette], scroll=True),
            ]
            right = ui.column([ft.Container(ui.column(self._details(shown), 8), padding=8)], scroll=True)
            columns: list[ft.Control] = [
                ft.Container(ui.column(left, 6), expand=True, padding=8),
                ft.Container(ui.with_foot(right, foot), width=_SIDE),
            ]
            return ft.Row(columns, spacing=0, vertical_alignment=ft.CrossAxisAlignment.STRETCH)
        rest = ui.column(
            [ft.Container(ui.column([palette, *self._details(shown)], 8), padding=8)], scroll=True
        )
        return ui.with_foot(ui.column([self._pad(shown, width - 16, height * 0.42), hint, rest], 4), foot)

    def _pad(self, shown: OnEasel, most_width: float, most_height: float) -> ft.Control:
        card = shown.sketch.card
        drawing, (across, down) = draw_card(card), face_size(card)
        scale = min(most_width / drawing.width, most_height / drawing.height)
        pen = ft.Paint(color=LIGHT.accent, stroke_width=4, stroke_cap=ft.StrokeCap.ROUND)
        trace = cv.Points([ft.Offset(x, y) for x, y in self.stroke], cv.PointMode.POLYGON, pen)
        layers: list[ft.Control] = [self.ui.drawing(drawing, width=drawing.width * scale), cv.Canvas([trace])]

        def touch(event: Any) -> None:
            self.stroke = [(event.local_position.x, event.local_position.y)]

        def drag(event: Any) -> None:
            self.stroke.append((event.local_position.x, event.local_position.y))

        def lift(event: Any) -> None:
            drag(event)
            points = [((x / scale - MARGIN) / across, (y / scale - MARGIN) / down) for x, y in self.stroke]
            self.stroke = []
            self.easel.stroke(self.easel.revision, self.tool, points)

        handler = partial(self.console.handler, event=True)
        pad: ft.Control = ft.Stack(layers)
        if not card.photo:
            pad = ft.GestureDetector(
                pad,
                exclude_from_semantics=True,
                drag_interval=20,
                on_pan_down=handler(touch, tap=False, redraw=False),
                on_pan_update=handler(drag, tap=False),
                on_pan_end=handler(lift),
                on_pan_cancel=self.console.handler(partial(setattr, self, "stroke", []), tap=False),
            )
        named = ft.Semantics(
            content=pad, identifier="card", label=f"The card: {card.contents}", container=True, image=True
        )
        return ft.Row([named], alignment=ft.MainAxisAlignment.CENTER, key="pad")

    def _tools(self, shown: OnEasel) -> ft.Control:
        def button(tool: Tool) -> ft.Control:
            return self.ui.button(
                f"{tool.label} ({tool.used})" if tool.used else tool.label,
                partial(setattr, self, "tool", tool.id),
                picture=swatch(tool.look) if tool.look else tool_sign(tool.icon),
                selected=tool.id == self.tool,
                id=tool.label,
                fill=True,
            )

        room = self.console.width - (_SIDE if self.console.wide else 0)
        return self.ui.grid([button(tool) for tool in shown.tools], max(4, int(room // 94)))

    def _counters(self, shown: OnEasel) -> ft.Control:
        ui, easel, revision = self.ui, self.easel, shown.revision

        def counter(tool: Tool) -> Callable[[int], None]:
            return lambda to: easel.count(revision, tool.id, more=to > tool.used)

        steppers = [ui.stepper(tool.label, tool.used, counter(tool), 0, 20) for tool in shown.counted_tools]
        buttons = [
            ui.button(
                "It has a road",
                partial(easel.tick_road, revision),
                icon="road",
                selected=shown.sketch.shows_road,
                fill=True,
            ),
            ui.button("Whole or trimmed", partial(easel.reframe, revision), fill=True),
        ]
        return ui.card(
            ui.grid(buttons, 2),
            ui.grid(steppers, 2 if self.console.wide else 1, 12),
            title="What does the photo show?",
        )

    def _details(self, shown: OnEasel) -> list[ft.Control]:
        ui, easel = self.ui, self.easel
        leanings = [
            ui.button(
                label,
                partial(easel.lean, shown.revision, leaning),
                selected=leaning == shown.leaning,
                fill=True,
            )
            for leaning, label in LEANINGS.items()
        ]
        warnings = [ui.text(warning, colour=ui.theme.danger) for warning in shown.warnings]
        author = ui.button(
            f"Author: {easel.author}",
            partial(self.console.show, "Whose cards?", self._authors),
            icon="pencil",
            id="Author",
            left=True,
        )
        photo = ui.file_button(
            "Use a photo of an index card",
            lambda name, data: easel.photograph(data),
            photo=True,
            icon="card",
            fill=True,
        )
        return [
            ui.card(ui.text(shown.tally, bold=True), *warnings, ui.grid(leanings, 3)),
            ui.card(author, ui.label(shown.progress), *self._twelve(shown), photo),
        ]

    def _twelve(self, shown: OnEasel) -> list[ft.Control]:
        ui, theme, rows = self.ui, self.ui.theme, list[ft.Control]()
        for fair, label in ((True, "Fair"), (False, "Lopsided")):
            boxes: list[ft.Control] = []
            for count in shown.counts:
                done = (count, fair) not in shown.to_draw
                number = ui.text(str(count), SMALL, theme.card if done else theme.ink, centre=True)
                number.semantics_label = f"{label}, {count} pieces: {'drawn' if done else 'to draw'}"
                edge = ft.Border.all(1, theme.good if done else theme.line)
                boxes.append(
                    ft.Container(
                        number, bgcolor=theme.good if done else None, border=edge, border_radius=6, padding=6
                    )
                )
            grid = ft.Container(ui.grid(boxes, min(7, len(boxes)), 3), expand=True)
            rows.append(ft.Row([ft.Container(ui.text(label, SMALL, bold=True), width=62), grid]))
        return rows

    def _authors(self) -> list[ft.Control]:
        ui = self.ui
        players = [player["name"] for row in self.table.games()[:6] for player in row.summary["players"]]
        names = [
            ui.button(name, partial(self._sign, name), selected=name == self.easel.author)
            for name in dict.fromkeys([_UMPIRE, *players, *self.pool.authors()])
        ]

        def sign_typed() -> None:
            self._sign(self.typed)

        field = ui.field(
            "Somebody else", self.typed, partial(setattr, self, "typed"), on_submit=sign_typed, expand=True
        )
        note = ui.muted(
            "Players can also draw on their own phones, from the menu of any game that they have joined."
        )
        return [ui.chips(names), ft.Row([field, ui.button("Use this name", sign_typed)]), note]

    def _sign(self, author: str) -> None:
        self.easel, self.typed = Easel(self.table.club, clean_name(author)), ""
        self.console.close()

    def _finish(self, revision: int) -> None:
        self.console.toast(f"Card {self.easel.finish(revision).number} is in the pool.")
