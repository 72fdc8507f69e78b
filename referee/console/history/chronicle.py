"""The chronicle: three depths, sifted by player, place and evening, and searched."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from itertools import groupby, islice
from typing import Any

import flet as ft

from referee.club.records import stored_board
from referee.console.blocks import Painter
from referee.console.history.tab import Tab
from referee.console.widgets import TARGET
from referee.engine.words import folded
from referee.history.campaigns import (
    Campaign,
    Evening,
    clock_text,
    date_text,
    evenings_of,
    game_titles,
    turn_text,
)
from referee.history.chronicle import REACHES, Passage, Search, chronicle
from referee.table.notes import BY_HAND, withdraw_note

_PAGE, _WIDTH = 30, 760
_MOST_PLACES = 24
_THIS_GAME, _EVERY_GAME = "This game", "Whole campaign"


class ChronicleTab(Tab):
    def open(self) -> None:
        self.search, self.span, self.place_name = Search("battles"), _THIS_GAME, ""
        self.evening = self.page = 0
        self.newest_first, self.sought_place = True, ""

    def build(self, campaign: Campaign) -> ft.Control:
        ui = self.ui
        found = list(islice(self._read(campaign), self.page * _PAGE, (self.page + 1) * _PAGE + 1))
        titles = game_titles(campaign)
        turns = groupby(found[:_PAGE], lambda passage: (passage.game.id, passage.line.turn))
        cards: list[ft.Control] = [self._turn(list(told), titles) for _, told in turns]
        cards = cards or [ui.card(ui.muted("Nothing in the chronicle matches that."))]
        on, back = ("Earlier", "Later") if self.newest_first else ("Later", "Earlier")
        steps = [(back, -1)] if self.page > 0 else []
        if len(found) > _PAGE:
            steps.append((on, 1))
        if steps:
            buttons = [
                ui.button(label, partial(setattr, self, "page", self.page + step), expand=1)
                for label, step in steps
            ]
            cards.append(ft.Row(buttons, spacing=6))
        # A new key takes each page back to its top.
        lines = ft.Container(ui.page(cards, _WIDTH), expand=True, key=f"page {self.page}")
        side = max(10.0, (self.console.width - _WIDTH) / 2)
        controls = ft.Container(
            self._controls(campaign), padding=ft.Padding.only(left=side, right=side, top=12), key="controls"
        )
        return ft.Column([controls, lines], spacing=0, horizontal_alignment=ft.CrossAxisAlignment.STRETCH)

    def _read(self, campaign: Campaign) -> Iterator[Passage]:
        evening: Evening | None = None
        if self.evening:
            evening = next((e for e in evenings_of(self.table, campaign) if e.number == self.evening), None)
        elif self.span == _THIS_GAME:
            campaign = replace(campaign, games=[self.row_in(campaign)])
        told = chronicle(self.table, campaign, self.search, evening, newest_first=self.newest_first)
        # Each card's heading says which turn it is.
        return (passage for passage in told if passage.line.kind != "turn" or self.search.words)

    def _narrow(self, **changes: Any) -> None:
        self.search, self.page = replace(self.search, **changes), 0
        self.console.close()

    def _controls(self, campaign: Campaign) -> ft.Control:
        ui, search, show = self.ui, self.search, self.console.show
        depths = [
            ui.button(label, partial(self._narrow, reach=reach), selected=reach == search.reach, fill=True)
            for reach, label in REACHES.items()
        ]

        def chooser(
            label: str, title: str, build: Callable[[], list[ft.Control]], *, chosen: bool
        ) -> ft.Control:
            return ui.button(label, partial(show, title, build), selected=chosen, id=title, fill=True)

        choosers = [
            chooser(
                search.player or "Anybody",
                "Player",
                partial(self._players, campaign),
                chosen=bool(search.player),
            ),
            chooser(self.place_name or "Anywhere", "Place", self._places, chosen=bool(search.place)),
            chooser(self.span, "When", partial(self._spans, campaign), chosen=self.span != _THIS_GAME),
        ]
        field = ui.field("Search", search.words, self._search, live=True, expand=True)
        order = "Start from the beginning" if self.newest_first else "Start from the latest"
        flip = ui.icon_button(ft.Icons.SWAP_VERT, order, self._flip)
        return ui.column(
            [ft.Row([field, flip], spacing=2), ui.grid([*depths, *choosers], 6 if self.console.wide else 3)],
            6,
        )

    def _search(self, words: str) -> None:
        self.search, self.page = replace(self.search, words=words[:200]), 0

    def _flip(self) -> None:
        self.newest_first, self.page = not self.newest_first, 0

    def _choices(self, choices: Sequence[tuple[str, Callable[[], None]]]) -> list[ft.Control]:
        return [self.ui.grid([self.ui.button(label, choose, fill=True) for label, choose in choices], 2)]

    def _players(self, campaign: Campaign) -> list[ft.Control]:
        return self._choices(
            [(name or "Anybody", partial(self._narrow, player=name)) for name in ("", *campaign.players)]
        )

    def _places(self) -> list[ft.Control]:
        def choose(place: str, name: str) -> None:
            self.place_name = name
            self._narrow(place=place)

        board = stored_board(self.table, self.game)
        if board is None:
            return [self.ui.text("This game has no map.")]
        named = sorted((board.called(place), place) for place in [*board.at, *(o.id for o in board.oceans)])
        found = [(name, place) for name, place in named if folded(self.sought_place) in folded(name)]
        choices = [
            (name or "Anywhere", partial(choose, place, name))
            for name, place in [("", ""), *found[:_MOST_PLACES]]
        ]
        more = [self.ui.muted(f"And {len(found) - _MOST_PLACES} more. Type part of a name.")]
        field = self.ui.field(
            "Find a place", self.sought_place, partial(setattr, self, "sought_place"), live=True
        )
        return [
            ft.Container(field, padding=ft.Padding.only(top=6)),
            *self._choices(choices),
            *more * (len(found) > _MOST_PLACES),
        ]

    def _spans(self, campaign: Campaign) -> list[ft.Control]:
        def choose(span: str, evening: int = 0) -> None:
            self.span, self.evening = span, evening
            self._narrow()

        evenings = reversed(evenings_of(self.table, campaign))
        return self._choices(
            [(span, partial(choose, span)) for span in (_THIS_GAME, _EVERY_GAME)]
            + [(e.title, partial(choose, f"Evening {e.number}", e.number)) for e in evenings]
        )

    def _turn(self, told: list[Passage], titles: dict[str, str]) -> ft.Control:
        ui, first = self.ui, told[0]
        turn = turn_text(first.game, first.line.turn)
        title = turn if self.span == _THIS_GAME else f"{titles[first.game.id]} · {turn}"
        when = ui.muted(f"{date_text(first.at)}, {clock_text(first.at)}")
        head = ft.Row([ft.Container(ui.label(title), expand=True), when])
        return ui.card(head, *map(self._line, told), spacing=2)

    def _line(self, passage: Passage) -> ft.Control:
        ui, line = self.ui, passage.line
        if self.search.reach != "dice":
            line = line.model_copy(update={"dice": [], "chance": None})
        drawn = Painter(self.console, passage.game.id).line(line, undone=passage.undone)
        badge = ui.badge(line.seats[0], 18) if line.seats else None
        first_line = TARGET if line.rule or line.why else 32
        mark = ft.Container(badge, width=18, height=first_line, alignment=ft.Alignment.CENTER)
        parts: list[ft.Control] = [mark, ft.Container(drawn, expand=True)]
        # A treaty that cites a rule was signed as a move, and only an undo takes it back.
        if line.kind in BY_HAND and not (passage.undone or line.rule):
            withdraw = partial(withdraw_note, self.table, passage.game.id, passage.entry)
            ask = partial(
                self.console.confirm, f"Withdraw this {line.kind}?", "Withdraw", withdraw, danger=True
            )
            parts.append(ui.icon_button(ft.Icons.DELETE_OUTLINE, f"Withdraw this {line.kind}", ask))
        return ft.Row(parts, spacing=8, vertical_alignment=ft.CrossAxisAlignment.START)
