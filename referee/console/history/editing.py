"""Editing the gazette: its headlines, and what is left out."""

from base64 import b64encode
from functools import partial

import flet as ft

from referee.console.history.papers import gazette_button, picture_button
from referee.console.page import Page
from referee.drawing.palette import LEAD
from referee.history.atlas import Atlas
from referee.history.campaigns import Campaign, campaign_of, evenings_of, game_titles
from referee.history.chronicle import Passage
from referee.history.items import Item, items_of
from referee.history.poster import item_of_turn
from referee.history.report import Report
from referee.store.tables import GameRow
from referee.table.edits import Edits, set_headline, set_removed
from referee.table.notes import withdraw_note

_LONGEST_SHOWN = 300


class EditPage(Page):
    game: str
    title = "Edit the gazette"

    def open(self, game: str = "", *_: str) -> None:
        self.game, self.back = game, f"/history/{game}/campaign"
        self.evening: int | None = None
        """The latest until another is chosen; 0 for the whole campaign."""
        self.typed = ""

    def build(self) -> ft.Control:
        ui, campaign = self.ui, campaign_of(self.table, self.game)
        row = next(game for game in campaign.games if game.id == self.game)
        self.subtitle = game_titles(campaign)[self.game]
        evenings = {one.number: one for one in evenings_of(self.table, campaign) if row.id in one.entries}
        number = max(evenings) if self.evening is None else self.evening
        evening = evenings.get(number)
        entries = evening.entries[row.id] if evening else range(1, row.entries + 1)
        report = Report(self.table, row, entries, self.subtitle)
        choices = [
            ui.button(
                f"Evening {n}" if n else "Every evening",
                partial(setattr, self, "evening", n),
                selected=n == number,
            )
            for n in [*reversed(evenings), 0]
        ]
        cards = [
            *([ui.chips(choices)] if len(evenings) > 1 else []),
            ui.card(*(self._item(item, report.edits) for item in items_of(report)), spacing=6),
        ]
        if notes := [passage for passage in report.notes.values() if passage.line.kind == "note"]:
            cards.append(ui.card(*map(self._note, notes), title="From the table", spacing=6))
        if turns := range(report.end.turn, max(report.opening.turn, 1) - 1, -1):
            pictures = partial(self._pictures, campaign, row, report, turns)
            cards.append(ui.card(ui.fold("Other pictures to post", pictures)))
        read = gazette_button(self.console, campaign, evening, "Read the gazette")
        cards.append(ui.card(read, picture_button(self.console, row, evening), spacing=6))
        return ui.page(cards, 720)

    def _pictures(self, campaign: Campaign, row: GameRow, report: Report, turns: range) -> list[ft.Control]:
        """Each headline is worked out only when it is asked for."""

        def change(turn: int) -> None:
            item = item_of_turn(self.table, campaign, row, turn)
            self._ask(item, report.edits.headline(item.key, item.headline))

        buttons = [self.ui.button(f"{report.turn_word} {turn}", partial(change, turn)) for turn in turns]
        return [self.ui.muted("Choose one to change its headline."), self.ui.chips(buttons)]

    def _item(self, item: Item, edits: Edits) -> ft.Control:
        ui, kept = self.ui, edits.keeps(item.key)
        headline = edits.headline(item.key, item.headline)
        remove = partial(set_removed, self.table, self.game, item.key, kept)
        if not kept:
            words = ui.muted(f"Left out: {headline or item.what}")
            return self._row(words, ui.button("Put back", remove, id=f"Put back: {item.key}"))
        words = ui.text(headline or item.what, LEAD, bold=True)
        buttons = []
        if headline:
            change = partial(self._ask, item, headline)
            buttons.append(ui.icon_button(ft.Icons.EDIT_OUTLINED, f"Change: {headline}", change))
        if item.removable:
            name = f"Leave out: {headline or item.what}"
            buttons.append(ui.icon_button(ft.Icons.VISIBILITY_OFF_OUTLINED, name, remove))
        return self._row(ui.column([words, ui.muted(item.what)], 0) if headline else words, *buttons)

    def _note(self, note: Passage) -> ft.Control:
        ui, line = self.ui, note.line
        withdraw = partial(withdraw_note, self.table, self.game, note.entry)
        ask = partial(self.console.confirm, "Withdraw this note?", "Withdraw", withdraw, danger=True)
        words = line.text[:_LONGEST_SHOWN] + "…" * (len(line.text) > _LONGEST_SHOWN)
        parts: list[ft.Control] = [ui.text(words)]
        if line.photo:
            photo = b64encode(Atlas(self.table.club).jpeg(line.photo)).decode()
            parts.append(
                ft.Row([ft.Image(photo, height=120, fit=ft.BoxFit.CONTAIN, semantics_label="The photo")])
            )
        bin_ = ui.icon_button(ft.Icons.DELETE_OUTLINE, f"Withdraw: {line.text[:40]}", ask)
        return ft.Container(self._row(ui.column(parts, 4), bin_), key=f"note {note.entry}")

    def _row(self, words: ft.Control, *buttons: ft.Control) -> ft.Control:
        return ft.Row([ft.Container(words, expand=True), *buttons], spacing=2)

    def _ask(self, item: Item, headline: str) -> None:
        ui, self.typed = self.ui, headline

        def keep(words: str | None = None) -> None:
            words = self.typed if words is None else words
            set_headline(self.table, self.game, item.key, "" if words == item.headline else words)
            self.console.close()

        def build() -> list[ft.Control]:
            typing = partial(setattr, self, "typed")
            field = ui.field("The headline", self.typed, typing, on_submit=keep, focus=True)
            parts = [
                ft.Container(field, padding=ft.Padding.only(top=6)),
                ui.button("Print it", keep, tone="primary"),
            ]
            if headline != item.headline:
                parts.append(ui.button("Use the gazette's own", partial(keep, ""), detail=item.headline))
            return parts

        self.console.show(item.what, build)
