"""The page on which a game is played."""

import threading
import time
from functools import partial

import flet as ft

from referee.console.frame import BAR
from referee.console.play.cards import Cards
from referee.console.play.flourish import Flourish
from referee.console.play.mail import mail_button, marked
from referee.console.play.menu import show_log, show_menu
from referee.console.play.news import NEWS, SLIM_NEWS, news_strip
from referee.console.play.playing import Playing
from referee.console.play.todo import ToDoList, show_todo
from referee.console.play.umpiring import umpires_banner
from referee.console.television import remote
from referee.drawing.hit import clearer_foot
from referee.drawing.palette import GOLD, SMALL, TITLE
from referee.engine.world import GM
from referee.screens.map_layers import focus, marks_layer, position_layers
from referee.screens.screen import Offer, Screen
from referee.table import seats, switches, taps

_SIDE = 376
_SHORT = 640
_UNDER_MAP = 300
"""The height left for the seats and the to-do list."""


class GamePage(Playing):
    def open(self, game: str = "", sheet: str = "", *_: str) -> None:
        super().open(game)
        if sheet == "todo":
            show_todo(self)
        self._asked: str | None = None
        self._nudge: threading.Timer | None = None
        self._flourish = Flourish(self.console)

    def leave(self) -> None:
        self._flourish.stop()
        if self._nudge:
            self._nudge.cancel()

    def build(self) -> ft.Control:
        viewer = self.viewer if self.private else GM
        screen = self.screen = self.read_screen()
        self.title, self.subtitle = screen.title, screen.headline
        if self.covered:
            return self._cover(screen)
        self._flourish.follow(screen, self.private or self.umpiring)
        cards = Cards(self, screen)
        strips = [*self._banner(screen), *self._timer(screen)]
        height = self.console.height - BAR - 56 * len(strips)
        if not (screen.board and screen.scene):
            strips += news_strip(self, screen, self.console.width)
        body = self._wide(screen, cards, height) if self.console.wide else self._narrow(screen, cards, height)
        body.expand, body.key = True, f"{viewer} {self.private or self.umpiring}"
        return self.ui.column([*strips, body], 0)

    def actions(self) -> list[ft.Control]:
        ui, screen = self.ui, self.screen
        if self.covered:
            return []
        # The remote has its place even when it is empty, so that the others keep theirs.
        wide = self.console.wide and not self.private
        buttons = [ft.Row(remote(self.console, self.game), spacing=0, tight=True)] if wide else []
        undo = [self.undo_button(screen)] if screen.undo else []
        correction = next((errand for errand in screen.errands if errand.seat == GM), None)
        source = self.private, correction, screen.table_dice, screen.unread.count
        return [*buttons, *undo, ui.kept("switches", source, partial(self._switches, screen, correction))]

    def _switches(self, screen: Screen, correction: Offer | None) -> ft.Control:
        ui, console, buttons = self.ui, self.console, list[ft.Control]()
        if correction and not self.private:
            correct = partial(self.open_errand, correction)
            buttons.append(ui.bar_button(ft.Icons.EDIT_OUTLINED, "Correct", correct))
        if console.wide and not self.private:
            lobby = partial(console.go, f"/lobby/{self.game}")
            buttons += [self.dice_button(screen)] if screen.dice else []
            buttons.append(ui.bar_button(ft.Icons.HISTORY_EDU, "The log", partial(show_log, self)))
            buttons.append(ui.bar_button(ft.Icons.QR_CODE_2, "The lobby", lobby))
        more = ui.bar_button(ft.Icons.MENU, "More", partial(show_menu, self))
        # A narrow bar has no room for the notes, so their mark goes on the menu that holds them.
        buttons += [mail_button(self), more] if console.wide or self.private else [marked(self, more)]
        return ft.Row(buttons, spacing=0, tight=True)

    def undo_button(self, screen: Screen) -> ft.Control:
        assert screen.undo is not None
        ui, (entry, label) = self.ui, screen.undo
        wide = self.console.wide
        arrow = ft.Icon(ft.Icons.UNDO, color=ui.theme.on_bar, size=22)
        named = ui.text(
            label, SMALL if wide else 11, ui.theme.on_bar, lines=2 if wide else 1, centre=not wide
        )
        named.semantics_label, named.width = (
            f"Undo: {label}",
            170 if wide else max(48, self.console.width - 312),
        )
        inside: ft.Control = ft.Row([arrow, named], spacing=6, tight=True)
        if not wide:
            inside = ft.Column(
                [arrow, named], spacing=0, tight=True, horizontal_alignment=ft.CrossAxisAlignment.CENTER
            )
        undo = self.console.handler(partial(self.table.undo, self.game, self.viewer, entry))
        button = ft.TextButton(
            inside, on_click=undo, height=48, style=ft.ButtonStyle(padding=ft.Padding(10, 4, 0, 4))
        )
        return ft.Semantics(content=button, identifier="Undo", container=True, key=f"undo {entry}")

    def dice_button(self, screen: Screen) -> ft.Control:
        ui, colour = self.ui, GOLD if screen.table_dice else self.ui.theme.on_bar
        label = ui.text("Table dice" if screen.table_dice else "App rolls", SMALL, colour)
        flip = partial(switches.use_table_dice, self.table, self.game, not screen.table_dice)
        inside = ft.Row([ui.icon("dice", colour), label], spacing=6, tight=True)
        button = ft.TextButton(inside, on_click=self.console.handler(flip), height=48)
        return ft.Semantics(content=button, identifier="Dice", container=True, key="dice")

    def _map(self, screen: Screen, width: float, most_height: float) -> ft.Control:
        board, scene = screen.board, screen.scene
        assert board is not None and scene is not None
        form = screen.in_hand.id if screen.in_hand and not screen.checking else ""
        tap = partial(taps.tap_map, self.table, self.game, self.viewer, form)
        height = min(most_height, max(width * board.height / board.width, most_height * 0.6))
        if news := news_strip(self, screen, width) if self.console.wide else []:
            # It takes its room from the map, so that no button moves when it comes or goes.
            spare = most_height - height if not screen.todo else 0
            height -= max(0, NEWS - spare)
        svgs = [*position_layers(board, scene), marks_layer(screen, board, scene), self._flourish.rings]
        build = partial(self.map.build, board, svgs, width, height, tap, partial(tap, again=True))
        drawn = self.ui.kept("map", (self.map, self.viewer, form, svgs, width, height), build)
        self.map.follow(*focus(screen, board, scene))
        todo = None if self.console.wide else screen.todo
        count = [ToDoList(self, todo).chip(clearer_foot(board))] if todo else []
        layers = [drawn, self._flourish.dice(width), *count, *self._small_remote()]
        return self.ui.column([*news, ft.Stack(layers, key="map")], 0)

    def _small_remote(self) -> list[ft.Control]:
        """A narrow bar has no room for it, so it lies on the map while the room is being shown something."""
        buttons = [] if self.console.wide or self.private else remote(self.console, self.game)
        row = ft.Row(buttons, spacing=0, tight=True)
        return [ft.Container(row, bgcolor="#d822302f", border_radius=10, top=4, right=4)] if buttons else []

    def _wide(self, screen: Screen, cards: Cards, height: float) -> ft.Control:
        ui, width = self.ui, self.console.width - _SIDE - 8
        if screen.board and screen.scene:
            left = [
                cards.seats(width),
                self._map(screen, width, height - (_UNDER_MAP if screen.todo else 80)),
            ]
            left += [ToDoList(self, screen.todo).strip()] if screen.todo else []
            right = [*cards.asked(), *cards.stage(), *cards.latest(), *cards.panels()]
        else:
            left = [
                cards.seats(width),
                ui.column([*cards.stage(), *cards.latest()], 8, scroll=True),
            ]
            right = [*cards.asked(), *cards.panels()]
        board = ui.column(left, 8)
        board.width, board.margin = width, ft.Margin.only(left=8, top=8, bottom=8)
        side = ui.with_foot(self._scrolling(screen, right), cards.actions(_SIDE))
        return ft.Row([board, side], spacing=0, vertical_alignment=ft.CrossAxisAlignment.STRETCH)

    def _narrow(self, screen: Screen, cards: Cards, height: float) -> ft.Control:
        width = self.console.width
        seats, top, rest = cards.seats(width - 16), list[ft.Control](), cards.asked()
        mapped = screen.board and screen.scene and not (screen.in_hand and screen.in_hand.form.roomy)
        news = news_strip(self, screen, width) if mapped else []
        if self.console.height < _SHORT or self.umpiring:
            rest += [*news, seats]
        else:
            top.append(_over(seats, news))
        if mapped:
            top.append(self._map(screen, width, height * (0.5 if height > 850 else 0.36)))
        rest += [*cards.stage(), *cards.latest(), *cards.panels()]
        body = self.ui.column([*top, self._scrolling(screen, rest)], 0)
        return self.ui.with_foot(body, cards.actions(width))

    def _scrolling(self, screen: Screen, cards: list[ft.Control]) -> ft.Control:
        inside = self.ui.column(cards, 8)
        inside.margin = 8
        column = self.ui.column([inside], scroll=True)
        hand = screen.in_hand
        asked = screen.checking.region if screen.checking else (hand.page if hand else "") + screen.place
        asked += f" {self.picks}"
        if self._asked not in (None, asked):
            self.console.after_painting(partial(column.scroll_to, 0))
        self._asked = asked
        return column

    def _cover(self, screen: Screen) -> ft.Control:
        ui, name = self.ui, "the GM" if self.viewer == GM else screen.name(self.viewer)
        mode = next((seat.mode for seat in screen.seats if seat.seat == self.viewer), "tablet")

        def lift() -> None:
            seats.take_seat(self.table, self.game, self.viewer)
            self.covered, self.private = False, True

        if screen.fog and self.viewer == GM:
            heading, note, label = (
                "Look at the umpire's screen?",
                "Everybody will be told that you looked.",
                "Look",
            )
        elif mode == "tablet":
            heading, note, label = (
                f"For {name}'s eyes only",
                "Everybody else, look away.",
                f"I am {name}: show me",
            )
        elif mode == "paper":
            early = any(one.too_soon for one in screen.awaited if one.seat == self.viewer)
            heading, note, label = (
                f"{name}'s paper slip",
                "Type it in once the others have locked." if early else "Keep the screen to yourself.",
                "Type it in",
            )
        else:
            heading, note, label = (
                f"Look at {name}'s screen?",
                "Everybody will be told that you looked.",
                "Look",
            )
            if screen.fog and self.table.screen(self.game, GM).umpiring:
                note = "It shows their map, so keep it from the other sides."
        parts: list[ft.Control] = [
            ui.badge(self.viewer, 96),
            ui.text(heading, TITLE, ui.theme.on_bar, bold=True, centre=True),
            ui.text(note, colour=GOLD, centre=True),
            ft.Container(
                ui.button(label, lift, icon="eye", tone="primary", id="uncover", fill=True), width=280
            ),
            ft.Container(ui.button("Not now", self.hand_back, fill=True), width=280),
        ]
        lesson = self.first_sitting.cards(screen, self.viewer, on_cover=True)
        parts += [ft.Container(card, width=440) for card in lesson]
        column = ft.Column(parts, spacing=16, tight=True, horizontal_alignment=ft.CrossAxisAlignment.CENTER)
        column.scroll = ft.ScrollMode.AUTO if lesson else None
        return ft.Container(column, bgcolor=ui.theme.bar, alignment=ft.Alignment.CENTER, padding=16)

    def _strip(self, key: str, colour: str, *parts: ft.Control) -> ft.Control:
        padding = ft.Padding.symmetric(horizontal=12)
        return ft.Container(ft.Row(list(parts)), bgcolor=colour, height=56, padding=padding, key=key)

    def _banner(self, screen: Screen) -> list[ft.Control]:
        if screen.umpiring:
            return [self._strip("banner", GOLD, *umpires_banner(self, screen))]
        if not self.private:
            return []
        ui = self.ui
        whose = ui.text(
            f"{screen.name(self.viewer)}'s own screen", colour="#201804", bold=True, expand=True, lines=1
        )
        return [
            self._strip(
                "banner",
                GOLD,
                ui.badge(self.viewer),
                whose,
                ui.button("Hand back", self.hand_back, icon="lock"),
            )
        ]

    def _timer(self, screen: Screen) -> list[ft.Control]:
        if self._nudge:
            self._nudge.cancel()
        if screen.deadline is None:
            return []
        if (left := screen.deadline - time.time()) > 0:
            self._nudge = threading.Timer(left + 0.1, self.console.wake)
            self._nudge.daemon = True
            self._nudge.start()
            return []
        nudge = self.ui.text(
            f"Time is up. {screen.waiting}", colour="#ffffff", bold=True, expand=True, lines=2
        )
        return [self._strip("timer", "#a32318", nudge)]


def _over(seats: ft.Control, news: list[ft.Control]) -> ft.Control:
    """On a phone the news takes the place of the seats, so that the map keeps its size and nothing moves."""
    padding = ft.Padding.symmetric(horizontal=8, vertical=6)
    under = ft.Container(seats, padding=padding, opacity=0 if news else 1)
    over = [ft.Container(strip, left=4, right=4, top=3) for strip in news]
    return ft.Stack([ft.Container(height=SLIM_NEWS), under, *over])
