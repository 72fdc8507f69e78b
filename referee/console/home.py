"""The first page: resume, start something new, or pick up the dice."""

from datetime import date
from functools import partial

import flet as ft

from referee.console.hosting import host_buttons
from referee.console.page import Page
from referee.console.widgets import TARGET
from referee.drawing.palette import GOLD, LEAD, SMALL, TITLE
from referee.engine.scene import Icon
from referee.engine.words import listed
from referee.games import extras
from referee.games.registry import broken_games, listings
from referee.screens.titles import title_of
from referee.sitting.log import is_over
from referee.store.tables import GameRow
from referee.table.demo import start_demo

_ELSEWHERE: list[tuple[str, str, Icon, str]] = [
    ("Dice tray", "Any roll or battle, with no game", "dice", "/tray"),
    ("Boards", "Draw, photograph or import one", "flag", "/boards"),
    *((extra.title, extra.blurb, extra.icon, f"/{route}") for route, extra in extras.PAGES.items()),
    ("House rules", "How this club plays", "shield", "/rules"),
    ("Balance bench", "Try a setting on bot games", "gold", "/bench"),
    ("Campaigns", "Gazettes and standings", "crown", "/history"),
    ("Your data", "Export, import and backups", "scroll", "/data"),
]


def _when(moment: float) -> str:
    day = date.fromtimestamp(moment)
    ago = (date.today() - day).days
    return {0: "today", 1: "yesterday"}.get(ago, f"{day.day} {day:%B %Y}")


def _standing(row: GameRow) -> str:
    names = {player["seat"]: player["name"] for player in row.summary["players"]}
    if not is_over(row):
        return f"{row.summary['headline']} · {_when(row.updated)}"
    winners = [names.get(seat, seat) for seat in row.summary["winners"]]
    return f"{f'Won by {listed(winners)}' if winners else 'Finished'} · {_when(row.updated)}"


def _heading(label: ft.Control, *beside: ft.Control) -> ft.Control:
    return ft.Row([label, *beside], alignment=ft.MainAxisAlignment.SPACE_BETWEEN, height=TARGET)


class Home(Page):
    title = "Referee"
    subtitle = "For whoever umpires the table"
    back = None

    def open(self, *_: str) -> None:
        self.most = 8 if self.console.wide else 4

    def build(self) -> ft.Control:
        ui, rows, wide = self.ui, self.table.games(), self.console.wide
        current = next((row for row in rows if not is_over(row) and row.rules in listings()), None)
        games = [
            self._tile(game.title, game.blurb, game.icon, f"/new/{name}") for name, game in listings().items()
        ]
        tools = [
            ui.button(title, partial(self.console.go, route), icon=icon, detail=blurb, left=True)
            for title, blurb, icon, route in _ELSEWHERE
        ]
        demos = partial(self.console.show, "Try a demo", self._demos)
        demo = ui.button("Try a demo", demos, icon=ft.Icons.PLAY_CIRCLE_OUTLINE, tone="quiet")
        start = [_heading(ui.label("New game"), demo), *games, *map(ui.muted, broken_games())]
        if rows and not wide:
            # The dice tray is wanted in a hurry, so it comes before the past games.
            start.append(tools.pop(0))
        rest: list[ft.Control] = [_heading(ui.label("At hand")), ui.grid(tools, 2 if wide else 1)]
        if buttons := host_buttons(self.console):
            rest.append(ft.Row(buttons, alignment=ft.MainAxisAlignment.SPACE_AROUND, spacing=0, wrap=True))
        past = [ui.label("Past games"), *self._past(rows)] if rows else []
        if not rows:
            rest.append(
                ui.card(ui.muted("Games that you start are kept here. Every move is saved as it is made."))
            )
        resume = [self._resume(current)] if current else []
        if wide:
            return ui.page([*resume, ui.beside(start, [*rest, *past])], 1040)
        # A list paints only what is in sight, which a phone's first load is glad of.
        return ft.ListView(
            [*resume, *start, *past, *rest], spacing=12, padding=10, cache_extent=0, expand=True
        )

    def _resume(self, row: GameRow) -> ft.Control:
        ui = self.ui
        players: list[ft.Control] = [
            ft.Row(
                [ui.badge(p["seat"], 20), ui.text(p["name"], colour=ui.theme.on_bar)], spacing=4, tight=True
            )
            for p in row.summary["players"]
        ]
        words: list[ft.Control] = [
            ui.text(row.title, TITLE, ui.theme.on_bar, bold=True),
            ui.text(_standing(row), colour=GOLD),
            ft.Row(players, wrap=True, spacing=14, run_spacing=4),
        ]
        button = ui.button("Resume", partial(self._open, row), icon="move", tone="primary", fill=True)
        inside: ft.Control = ui.column([ui.column(words, 6), button], 14)
        if self.console.wide:
            inside = ft.Row([ft.Column(words, spacing=6, expand=True), ft.Container(button, width=200)])
        return ft.Container(
            inside, bgcolor=ui.theme.bar, border=ft.Border.all(1, GOLD), border_radius=12, padding=16
        )

    def _open(self, row: GameRow) -> None:
        self.console.go(f"/game/{row.id}")

    def _ask_to_delete(self, row: GameRow) -> None:
        # Imported here, since it brings in every reader of boards.
        from referee.console.cautions import ask_to_delete

        ask_to_delete(self.console, row.id)

    def _demos(self) -> list[ft.Control]:
        ui = self.ui
        buttons = [
            ui.button(game.title, partial(self._demo, name), icon=game.icon, left=True, id=f"demo {name}")
            for name, game in listings().items()
        ]
        return [
            ui.muted("Each is set up and ready to play. You can take every turn on this device."),
            *buttons,
        ]

    def _demo(self, rules: str) -> None:
        self.console.go(f"/game/{start_demo(self.table, rules)}")

    def _tile(self, title: str, blurb: str, icon: Icon, route: str) -> ft.Control:
        ui = self.ui
        seal = ft.Container(ui.icon(icon, GOLD, 34), bgcolor=ui.theme.bar, border_radius=28, padding=11)
        words = ft.Column(
            [ui.text(title, LEAD, bold=True), ui.text(blurb, SMALL, ui.theme.muted)], spacing=2, expand=True
        )
        row = ft.Row([seal, words, ft.Icon(ft.Icons.CHEVRON_RIGHT, color=ui.theme.brass)], spacing=14)
        style = ft.ButtonStyle(
            bgcolor=ui.theme.card,
            elevation=0,
            shadow_color=ft.Colors.TRANSPARENT,
            side=ft.BorderSide(1, ui.theme.line),
            shape=ft.RoundedRectangleBorder(radius=12),
            padding=14,
        )
        button = ft.Button(row, style=style, on_click=self.console.handler(partial(self.console.go, route)))
        return ft.Semantics(content=button, identifier=title, container=True)

    def _past(self, rows: list[GameRow]) -> list[ft.Control]:
        ui, cards = self.ui, list[ft.Control]()
        for campaign in self.table.campaigns():
            if lines := [self._game(row) for row in rows[: self.most] if row.campaign == campaign.id]:
                cards.append(ui.card(ui.text(campaign.name, bold=True), *lines, spacing=6))
        if len(rows) > self.most:
            cards.append(
                ui.button("Earlier games", partial(setattr, self, "most", self.most + 20), tone="quiet")
            )
        return cards

    def _game(self, row: GameRow) -> ft.Control:
        ui, console = self.ui, self.console
        game = listings().get(row.rules)
        title, delete = title_of(row), partial(self._ask_to_delete, row)
        parts = [
            ui.button(
                title,
                partial(self._open, row),
                icon=game.icon if game else "scroll",
                detail=_standing(row) if game else f"Its game isn't installed · {_when(row.updated)}",
                left=True,
                expand=1,
                id=f"open {row.id}",
            ),
            ui.icon_button(
                ft.Icons.HISTORY_EDU, f"History of {title}", partial(console.go, f"/history/{row.id}")
            ),
            ui.icon_button(ft.Icons.DELETE_OUTLINE, f"Delete {title}", delete),
        ]
        return ft.Row(parts, spacing=0, key=row.id)
