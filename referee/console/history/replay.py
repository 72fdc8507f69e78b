"""The replay: slide through the turns on the map, see the charts, and branch a what-if game."""

from functools import partial

import flet as ft

from referee.club.branching import branch
from referee.console.blocks import Painter
from referee.console.frame import BAR
from referee.console.history.figures import totals_table
from referee.console.history.tab import Tab
from referee.console.map_view import MapView
from referee.console.widgets import TARGET
from referee.drawing.hit import place_at
from referee.drawing.palette import LEAD
from referee.engine.scene import Scene, places_in
from referee.history.campaigns import Campaign
from referee.history.chronicle import Search, passages
from referee.history.replay import Frame, Replay, kinds_in
from referee.screens.map_layers import position_layers

_SIDE, _KNOB = 350, 24
_STRIPS = BAR + 56 + 84
_MOST_LINES = 12


class ReplayTab(Tab):
    def open(self) -> None:
        self.map = MapView(self.console)
        self.replay: Replay | None = None
        self.at: int | None = None
        self.kind = self.place = self.side = ""
        self.believed = MapView(self.console, "believed")

    def build(self, campaign: Campaign) -> ft.Control:
        ui, console, row = self.ui, self.console, self.row_in(campaign)
        if self.replay is None or (self.replay.row.entries, self.replay.row.rewinds) != (
            row.entries,
            row.rewinds,
        ):
            self.replay = Replay(self.table, self.game)
        replay, last = self.replay, len(self.replay.entries) - 1
        at = last if self.at is None else min(self.at, last)
        frame = replay.frame(replay.entries[at])
        cards = self._cards(replay, frame, at)
        board, scene = replay.board, frame.view.scene
        if not (board and scene):
            return ui.page([self._slider(at, last, min(620, console.width - 20)), *cards], 620)
        if replay.believers:
            return self._beside_beliefs(
                replay, frame, scene, cards, self._slider(at, last, min(620, console.width - 20))
            )
        if console.wide:
            width, height = console.width - _SIDE - 32, max(200, console.height - _STRIPS)
        else:
            width = console.width
            height = min(width * board.height / board.width, console.height * 0.4)
        slider = self._slider(at, last, width)
        drawn = self.map.build(
            board, position_layers(board, scene), width, height, partial(self._look, scene)
        )
        if not console.wide:
            top = ft.Container(drawn, padding=ft.Padding.only(top=8))
            return ft.Column([top, slider, ft.Container(ui.page(cards), expand=True)], spacing=0)
        left = ft.Container(ft.Column([drawn, slider], spacing=6), width=width)
        right = ft.Container(ui.column(cards, 12, scroll=True), expand=True)
        both = ft.Row([left, right], spacing=12, vertical_alignment=ft.CrossAxisAlignment.STRETCH)
        return ft.Container(both, padding=10)

    def _beside_beliefs(
        self, replay: Replay, frame: Frame, truth: Scene, cards: list[ft.Control], slider: ft.Control
    ) -> ft.Control:
        """After hidden movement: what happened, and what one side believed."""
        ui, console, board = self.ui, self.console, replay.board
        assert board is not None
        side = self.side or replay.believers[0]
        width = (console.width - 32) / 2 if console.wide else console.width - 20
        height = min(width * board.height / board.width, console.height * 0.55)

        def titled(title: str, view: MapView, scene: Scene) -> list[ft.Control]:
            layers, look = position_layers(board, scene), partial(self._look, scene)
            return [ui.column([ui.label(title), view.build(board, layers, width, height, look)], 2)]

        happened = titled(f"What happened · {frame.view.headline}", self.map, truth)
        believed = titled(
            f"What {replay.names[side]} believed", self.believed, replay.believed(frame.entry, side) or truth
        )
        sides = [
            ui.button(
                replay.names[seat], partial(setattr, self, "side", seat), owner=seat, selected=seat == side
            )
            for seat in replay.believers
        ]
        middle = ft.Container(slider, alignment=ft.Alignment.CENTER)
        return ui.page([ui.beside(happened, believed), middle, ui.chips(sides), *cards], int(console.width))

    def _go(self, at: float) -> None:
        self.at = max(0, round(at))

    def _look(self, scene: Scene, x: float, y: float) -> None:
        if self.replay and self.replay.board:
            self.place = place_at(self.replay.board, scene, x, y, ()) or ""

    def _slider(self, at: int, last: int, width: float) -> ft.Control:
        """Flutter's own slider lays its semantics over the whole page, which then takes no taps by name."""
        ui, track = self.ui, width - 2 * TARGET - _KNOB
        x = track * at / last if last else track

        def slide(event: ft.TapEvent[ft.GestureDetector] | ft.DragUpdateEvent[ft.GestureDetector]) -> None:
            if event.local_position:
                self._go(min(last, (event.local_position.x - _KNOB / 2) / track * last))

        def piece(left: float, across: float, down: float, colour: str) -> ft.Control:
            top = (TARGET - down) / 2
            return ft.Container(
                left=left, top=top, width=across, height=down, bgcolor=colour, border_radius=down / 2
            )

        parts = [
            ft.Container(width=track + _KNOB, height=TARGET, bgcolor=ui.theme.page),
            piece(_KNOB / 2, track, 6, ui.theme.line),
            piece(_KNOB / 2, x, 6, ui.theme.accent),
            piece(x, _KNOB, _KNOB, ui.theme.accent),
        ]
        handler = self.console.handler(slide, event=True, tap=False)
        finger = ft.GestureDetector(
            ft.Stack(parts),
            on_tap_up=handler,
            on_horizontal_drag_update=handler,
            drag_interval=60,
            exclude_from_semantics=True,
        )
        return ft.Row(
            [
                ui.icon_button(
                    ft.Icons.SKIP_PREVIOUS, "The turn before", partial(self._go, at - 1), counts=True
                ),
                ft.Semantics(
                    content=finger,
                    identifier="turns",
                    label=f"Position {at + 1} of {last + 1}",
                    container=True,
                ),
                ui.icon_button(ft.Icons.SKIP_NEXT, "The turn after", partial(self._go, at + 1), counts=True),
            ],
            spacing=0,
        )

    def _cards(self, replay: Replay, frame: Frame, at: int) -> list[ft.Control]:
        ui, kinds = self.ui, kinds_in(frame.totals)
        stands: list[ft.Control] = [ui.text(frame.view.headline, LEAD, bold=True)]
        if kinds:
            shown = list(dict.fromkeys([*kinds[:2], self.kind if self.kind in kinds else kinds[-1]]))
            stands.append(totals_table(ui, frame.totals, replay.names, shown))
        if not frame.over and replay.row.campaign:
            start = partial(self._branch, frame.entry)
            stands.append(
                ui.button("Branch a what-if game from here", start, icon=ft.Icons.CALL_SPLIT, fill=True)
            )
        cards: list[ft.Control] = [*self._place(replay, frame), ui.card(*stands)]
        if replay.series:
            kind = self.kind if self.kind in replay.series else next(iter(replay.series))
            chips = [
                ui.button(k, partial(setattr, self, "kind", k), selected=k == kind, fill=True)
                for k in replay.series
            ]
            chart = ui.drawing(replay.chart(kind, ui.theme), f"{kind}, turn by turn")
            cards.append(ui.card(chart, ui.grid(chips, 3), title=kind))
        if at:
            since = range(replay.entries[at - 1] + 1, frame.entry + 1)
            lines = [p.line for p in passages(self.table, replay.row, since, Search("battles"))]
            news = [x for x in lines if x.depth == "headline" or x.kind in ("battle", "captured")] or lines
            painter = Painter(self.console, self.game)
            if news:
                cards.append(
                    ui.card(*map(painter.line, news[-_MOST_LINES:]), title="How it came to this", spacing=6)
                )
        return cards

    def _place(self, replay: Replay, frame: Frame) -> list[ft.Control]:
        ui, scene = self.ui, frame.view.scene
        if not (self.place and scene and replay.board):
            return []
        notes = list(scene.spots[self.place].notes) if self.place in scene.spots else []
        notes += [on.note for on in scene.on_borders if {on.origin, on.target} >= set(places_in(self.place))]
        name = ui.text(replay.board.called(self.place), LEAD, bold=True, expand=True)
        close = ui.icon_button(ft.Icons.CLOSE, "Close the place", partial(setattr, self, "place", ""))
        return [ui.card(ft.Row([name, close]), *map(ui.text, notes or ["Nothing stood here."]), spacing=2)]

    def _branch(self, entry: int) -> None:
        self.console.go(f"/lobby/{branch(self.table, self.game, entry)}")
        self.console.toast("This is a what-if game. The real one is unchanged.")
