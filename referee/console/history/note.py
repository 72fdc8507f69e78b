"""Adding a note, a treaty or a photo to the chronicle."""

from base64 import b64encode
from functools import partial

import flet as ft

from referee.club.records import stored_row
from referee.console.page import Page
from referee.history.campaigns import names_in
from referee.store.photos import Photo, clean_photo
from referee.table.notes import add_note


class NotePage(Page):
    game: str
    subtitle = "For the chronicle"

    def open(self, game: str = "", *_: str) -> None:
        self.game, self.back = game, f"/game/{game}"
        self.words, self.treaty, self.seats = "", False, set[str]()
        self.photo: Photo | None = None

    def build(self) -> ft.Control:
        ui, row = self.ui, stored_row(self.table, self.game)
        self.title = row.title
        kinds = [
            ui.button(
                label, partial(setattr, self, "treaty", treaty), selected=treaty == self.treaty, fill=True
            )
            for label, treaty in (("A note", False), ("A treaty", True))
        ]
        players = [
            ui.button(
                name,
                partial(self.seats.symmetric_difference_update, {seat}),
                owner=seat,
                selected=seat in self.seats,
            )
            for seat, name in names_in(row).items()
        ]
        parts: list[ft.Control] = [
            ui.grid(kinds, 2),
            ui.field(
                "The terms" if self.treaty else "What happened",
                self.words,
                partial(setattr, self, "words"),
                lines=4,
            ),
            ui.label("Who signs" if self.treaty else "Whom it is about, if anybody"),
            ui.chips(players),
        ]
        if self.photo:
            parts.append(
                ft.Image(
                    b64encode(self.photo.jpeg).decode(),
                    height=180,
                    fit=ft.BoxFit.CONTAIN,
                    semantics_label="The photo",
                )
            )
            parts.append(ui.button("Leave the photo out", partial(setattr, self, "photo", None), fill=True))
        else:
            parts.append(
                ui.file_button(
                    "Add a photo", self._take, photo=True, icon=ft.Icons.PHOTO_CAMERA_OUTLINED, fill=True
                )
            )
        parts.append(ui.muted("Everybody can read it, and it goes into the gazette."))
        add = ui.button("Add to the chronicle", self._add, icon="scroll", tone="primary", expand=1)
        return ui.with_foot(ui.page([ui.card(*parts)], 620), [add])

    def _take(self, name: str, content: bytes) -> None:
        self.photo = clean_photo(content)

    def _add(self) -> None:
        # The second of a double tap finds that the first has left this page.
        if self.console.route != self.back:
            add_note(
                self.table,
                self.game,
                self.words,
                treaty=self.treaty,
                seats=sorted(self.seats),
                photo=self.photo,
            )
            self.console.go(f"/game/{self.game}")
