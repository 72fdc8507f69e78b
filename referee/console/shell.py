"""What a page may ask of the console: its widgets, sheets, questions and links."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any
from urllib.parse import urlsplit

import flet as ft

from referee.console.session import Session
from referee.console.venue import Venue
from referee.console.widgets import Widgets


@dataclass(slots=True)
class Sheet:
    title: str
    build: Callable[[], list[ft.Control]]


class Console(Session):
    """`show` and `close` may be called from any thread."""

    def __init__(self, flet_page: ft.Page, venue: Venue) -> None:
        super().__init__(flet_page, venue)
        self.ui = Widgets(self)
        self.sheet: Sheet | None = None
        self.carried: dict[str, Any] = {}
        """What one page leaves for the next."""
        self._detouring = False

    def detour(self, route: str) -> None:
        """Go to a page, and find this one as it was left if the GM comes straight back."""
        self._detouring = True
        self.go(route)

    def go(self, route: str) -> None:
        self.sheet = None
        super().go(route)

    def show(self, title: str, build: Callable[[], list[ft.Control]]) -> None:
        """Lay a sheet over the page. It is built again with the page."""
        self.sheet = Sheet(title, build)

    def close(self) -> None:
        self.sheet = None

    def confirm(
        self, question: str, label: str, action: Callable[[], object], *, danger: bool = False
    ) -> None:
        """Ask first. Only for reveals and deletions."""

        def agreed() -> None:
            self.close()
            action()

        tone = "danger" if danger else "primary"
        self.show(question, lambda: [self.ui.button(label, agreed, tone=tone, id="confirm")])

    def printout(self, name: str, make: Callable[[], str]) -> ft.Url:
        """A link, for a button's `url`, to an HTML page that is made when it is opened."""
        return self.link(self.venue.printouts.offer(name, make))

    def link(self, path: str) -> ft.Url:
        origin = self.venue.local_url
        if self.flet_page.web:
            seen = urlsplit(self.flet_page.url or "")
            origin = f"{seen.scheme.replace('ws', 'http')}://{seen.netloc}"
        return ft.Url(origin + self.venue.root + path, target=ft.UrlTarget.BLANK)

    def _forget_controls(self) -> None:
        self.ui.forget()
