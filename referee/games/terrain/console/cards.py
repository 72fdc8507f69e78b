"""The pool: looking through it, generating more, printing it and tearing cards up."""

from functools import partial

import flet as ft

from referee.drawing.palette import LEAD
from referee.engine.words import counted, listed
from referee.games.terrain.club.card_sheets import STOCKS, Stock, index_cards
from referee.games.terrain.club.easel import LEANINGS
from referee.games.terrain.club.pool import Census
from referee.games.terrain.console.tab import WIDEST, Tab
from referee.games.terrain.drawing.cards import draw_card
from referee.games.terrain.rules.cards import Card
from referee.games.terrain.rules.cupboard import Cupboard
from referee.games.terrain.settings import TerrainSettings

_A_PAGE = 12


class CardsTab(Tab):
    def open(self) -> None:
        self.most = _A_PAGE
        self.telling = self.printing_all = False
        self.torn: Card | None = None

    def build(self, height: float) -> ft.Control:
        ui, census, cupboard = self.ui, self.pool.census(), self.pool.cupboard
        # T12: while hands are out, nobody may learn who drew what or whom it favours.
        self.telling = self.telling and not census.selecting
        newest = census.cards[::-1]
        cards = [
            ui.button(
                f"Card {card.number}",
                partial(self._look_at, card),
                detail=self._remark(card, cupboard),
                picture=draw_card(card),
                tone="refused" if cupboard.lacks(card) else "plain",
                fill=True,
            )
            for card in newest[: self.most]
        ]
        parts = [self._summary(census, cupboard), self.gallery(cards, 300 if self.console.wide else 170)]
        if len(newest) > self.most:
            more = partial(setattr, self, "most", self.most + _A_PAGE)
            parts.append(
                ui.button(f"Show more ({len(newest) - self.most} left)", more, id="Show more", fill=True)
            )
        return ui.page(parts, WIDEST)

    def _summary(self, census: Census, cupboard: Cupboard) -> ft.Control:
        ui = self.ui
        others = [
            (census.held, "out for battles"),
            (census.left_out, "left out for want of scenery"),
            (census.retired, "retired"),
        ]
        lines: list[ft.Control] = [ui.text(f"{counted(census.free, 'card')} ready to deal", LEAD, bold=True)]
        if figures := [f"{count} {what}" for count, what in others if count]:
            lines.append(ui.muted(f"{listed(figures)}."))
        if census.free <= TerrainSettings().warn_at:
            lines.append(ui.text("The pool is running low. Draw or generate more.", colour=ui.theme.danger))
        buttons = [
            ui.button(
                f"Generate {2 * len(cupboard.counts)}",
                self._generate,
                icon="dice",
                tone="primary",
                id="Generate",
            ),
            ui.button(
                "Print", partial(self.console.show, "Print the pool on", self._stocks), icon=ft.Icons.PRINT
            ),
        ]
        if not census.selecting:
            tell = partial(setattr, self, "telling", not self.telling)
            buttons.append(ui.button("Authors and leanings", tell, icon="eye", selected=self.telling))
        if self.torn:
            buttons.append(ui.button(f"Put card {self.torn.number} back", self._put_back, icon=ft.Icons.UNDO))
        if self.console.wide:
            return ui.card(ft.Row([ft.Column(lines, spacing=2, expand=True), *buttons], spacing=6))
        return ui.card(*lines, ui.chips(buttons), spacing=6)

    def _remark(self, card: Card, cupboard: Cupboard) -> str:
        if lacks := cupboard.lacks(card):
            return f"Left out: needs {listed(lacks)}"
        if self.telling:
            return f"{LEANINGS[card.favours or 'fair']} · {card.author or 'generated'}"
        return counted(len(card.pieces), "piece")

    def _generate(self) -> None:
        self.console.toast(f"{counted(len(self.pool.generate()), 'card')} added, in fair and lopsided pairs.")

    def _stocks(self) -> list[ft.Control]:
        def sheet(stock: Stock, every: bool) -> str:
            cards, cupboard = self.pool.cards(), self.pool.cupboard
            return index_cards(cards, self.table.club.photo, stock, cupboard, undealt=every)

        every, asked = self.printing_all, list[ft.Control]()
        if left_out := self.pool.census().left_out:
            label = f"Include the {counted(left_out, 'card')} that can't be dealt"
            switch = partial(setattr, self, "printing_all")
            asked = [self.ui.switch(label, every, switch, "Each is marked with what it needs")]
        return asked + [
            self.ui.button(
                label,
                self.console.close,
                url=self.console.printout(f"cards {stock} {every}", partial(sheet, stock, every)),
                left=True,
            )
            for stock, label in STOCKS.items()
        ]

    def _look_at(self, card: Card) -> None:
        def inside() -> list[ft.Control]:
            ui = self.ui
            make = partial(index_cards, [card], self.table.club.photo, cupboard=self.pool.cupboard)
            alone = self.console.printout(f"card {card.id}", make)
            buttons = [
                ui.button("Print this card", url=alone, icon=ft.Icons.PRINT, expand=1),
                ui.button("Tear it up", partial(self._tear_up, card), tone="danger", expand=1),
            ]
            return [ui.drawing(draw_card(card), card.contents), ui.text(f"{card.contents}."), ft.Row(buttons)]

        self.console.show(f"Card {card.number}", inside)

    def _tear_up(self, card: Card) -> None:
        self.pool.tear_up(card.id)
        self.torn = card
        self.console.close()

    def _put_back(self) -> None:
        if self.torn:
            self.pool.tear_up(self.torn.id, torn=False)
        self.torn = None
