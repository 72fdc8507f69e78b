"""The lobby: the QR code, the address in it, and who is seated."""

from collections.abc import Callable
from functools import partial

import flet as ft

from referee.console.cautions import ask_for_fresh_code
from referee.console.from_home import from_home
from referee.console.page import Page
from referee.console.shell import Console
from referee.console.television import code_entry
from referee.drawing.qr import qr_code, wifi_code
from referee.engine.words import counted, listed
from referee.engine.world import GM
from referee.screens.screen import SeatShown
from referee.table import seats, switches
from referee.table.keepers import keepers

_MODES = {
    "phone": ("Phone", "Scans the code and plays on their own phone", ft.Icons.SMARTPHONE),
    "tablet": ("Tablet", "Is handed this device, behind a cover screen", ft.Icons.TABLET),
    "paper": ("Paper", "Writes a slip, which you type in", ft.Icons.DESCRIPTION_OUTLINED),
    "computer": ("Computer", "Played by Referee", ft.Icons.MEMORY),
    "caretaker": ("Caretaker", "Only defends, for a player who has left", ft.Icons.SHIELD_OUTLINED),
}
_REISSUING = (
    "Reissue puts a seat's phone out of the game, so that another can scan the code and take its place."
)
_HELP = (
    "Put the phones on the same Wi-Fi as the host. It needs no internet.",
    "With no Wi-Fi in the hall, switch on a hotspot on any phone or on the host, and join that.",
    "If a phone warns that there is no internet, tell it to stay connected, or switch its mobile data off.",
    "Try another address, below. A VPN on the host or on a phone gets in the way.",
    "Guest and hotel networks often keep devices apart. Use a hotspot instead.",
    "Let Python accept connections in the host's firewall. Windows counts a new hotspot as a public network.",
    "Or play without: set a seat to Tablet or Paper.",
)


def mode_button(console: Console, who: str, mode: str, on_choose: Callable[[str], object]) -> ft.Control:
    ui = console.ui

    def choose(chosen: str) -> None:
        console.close()
        on_choose(chosen)

    def build() -> list[ft.Control]:
        return [
            ui.button(
                label, partial(choose, name), icon=icon, detail=detail, selected=name == mode, left=True
            )
            for name, (label, detail, icon) in _MODES.items()
        ]

    label, _, icon = _MODES[mode]
    show, name = partial(console.show, f"How does {who} play?", build), f"{who} plays by: {label}"
    if console.width < 500:
        return ui.icon_button(icon, name, show)
    return ft.Container(ui.button(label, show, icon=icon, name=name, left=True), width=136)


def address_choice(console: Console) -> list[ft.Control]:
    ui, addresses = console.ui, console.venue.addresses
    chosen = addresses.chosen()
    offered = [
        ui.button(
            a.url, partial(addresses.choose, a.url), detail=a.label, selected=a.url == chosen, left=True
        )
        for a in addresses.offered()
    ]
    return [*offered, ui.button("Look again", icon=ft.Icons.REFRESH, left=True)]


class Lobby(Page):
    game: str
    subtitle = "Lobby"

    def open(self, game: str = "", *_: str) -> None:
        self.game, self.back = game, f"/game/{game}"
        switches.unpack(self.table, game)
        self.typed = dict.fromkeys(("address", "name", "network", "password"), "")

    def build(self) -> ft.Control:
        ui, screen, row = self.ui, self.table.screen(self.game, GM), self.table.row(self.game)
        self.title, address = screen.title, self.console.venue.addresses.chosen()
        size = min(340, self.console.width - 60)
        code: list[ft.Control] = [
            ui.text("This device is on no network, so there is no code to scan yet.", colour=ui.theme.danger)
        ]
        if not row.joining:
            code = [ui.text("Joining is closed. Open it again under “Playing from home”.", centre=True)]
        elif address:
            join = f"{address}/join/{row.join_code}"
            picture = ui.drawing(qr_code(join), "The QR code for joining", width=size)
            code = [ft.Container(picture, alignment=ft.Alignment.CENTER), ui.text(join, centre=True)]
        room = f"/screen/{row.screen_code}"
        fresh = partial(ask_for_fresh_code, self.console, self.game, always=True)
        helps = ui.fold("No phone arrives?", partial(self._helps, size))
        left = [ui.card(*code, helps, title="Scan to join", spacing=6)]
        reissuing = [ui.muted(_REISSUING)] if any(seat.claimed for seat in screen.seats) else []
        right = [
            ui.card(*map(self._seat, screen.seats), *reissuing, title="Seats"),
            ui.card(
                *code_entry(self.console, self.game, self.typed),
                ui.muted("Or open this link on a spare laptop. It shows no secrets."),
                ui.button(
                    f"{address}{room}", icon=ft.Icons.TV, url=self.console.link(room), left=True, id="screen"
                ),
                title="The room's screen",
                spacing=6,
            ),
            ui.fold("Playing from home", partial(from_home, self.console, screen)),
            ui.button("Issue a fresh code", fresh, icon=ft.Icons.REFRESH, tone="quiet", left=True),
        ]
        play = ui.button(
            "To the table",
            partial(self.console.go, f"/game/{self.game}"),
            icon="move",
            tone="primary",
            expand=1,
        )
        return ui.with_foot(ui.page([ui.beside(left, right)], 1040), [play])

    def _helps(self, size: float) -> list[ft.Control]:
        ui = self.ui
        return [
            *(ui.text(f"{n}. {step}") for n, step in enumerate(_HELP, 1)),
            ui.fold("Use another address", self._addresses),
            ui.fold("A code for joining the Wi-Fi", partial(self._wifi, size)),
        ]

    def _seat(self, seat: SeatShown) -> ft.Control:
        ui = self.ui
        state = ("Online" if seat.online else "Seated, but offline") if seat.claimed else "Not seated yet"
        parts = [
            ui.badge(seat.seat, 30),
            ui.named(seat.name, state if seat.mode == "phone" else _MODES[seat.mode][0], bold=True),
        ]
        if seat.online:
            parts.append(ft.Icon(ft.Icons.CHECK_CIRCLE, color=ui.theme.good))
        if seat.claimed:
            reissue = partial(self._reissue, seat)
            parts.append(ui.button("Reissue", reissue, name=f"Reissue {seat.name}'s seat"))
        parts.append(
            mode_button(
                self.console, seat.name, seat.mode, partial(seats.set_mode, self.table, self.game, seat.seat)
            )
        )
        parts.append(
            ui.icon_button(ft.Icons.EDIT_OUTLINED, f"Rename {seat.name}", partial(self._rename, seat))
        )
        return ft.Row(parts, spacing=6, key=seat.seat)

    def _reissue(self, seat: SeatShown) -> None:
        seats.reissue(self.table, self.game, seat.seat)
        self.console.toast(
            f"{seat.name}'s old phone is out of the game. Scanning the code takes the seat again."
        )

    def _rename(self, seat: SeatShown) -> None:
        ui, self.typed["name"] = self.ui, seat.name

        self.keeps_cards = True
        signed = {each.signed_noun: len(each.signed_by(self.table.club, seat.name)) for each in keepers()}
        cards = sum(signed.values())

        def save() -> None:
            seats.rename(self.table, self.game, seat.seat, self.typed["name"], with_cards=self.keeps_cards)
            self.console.close()

        def build() -> list[ft.Control]:
            detail = f"Switch off for a deputy, and {seat.name} keeps {'it' if cards == 1 else 'them'}"
            keep = partial(setattr, self, "keeps_cards")
            label = f"Sign {listed(counted(n, noun) for noun, n in signed.items() if n)} with the new name"
            return [
                ui.muted("To hand the faction to a deputy, give their name here and then reissue the seat."),
                ui.field("Name", self.typed["name"], partial(self.typed.__setitem__, "name"), on_submit=save),
                *([ui.switch(label, self.keeps_cards, keep, detail)] if cards else []),
                ui.button("Save", save, tone="primary"),
            ]

        self.console.show(f"Who plays {seat.seat}?", build)

    def _field(self, label: str, name: str, *, live: bool = False, hint: str = "") -> ft.Control:
        return self.ui.field(
            label,
            self.typed[name],
            partial(self.typed.__setitem__, name),
            live=live,
            hint=hint,
            verbatim=name != "name",
        )

    def _addresses(self) -> list[ft.Control]:
        ui, addresses = self.ui, self.console.venue.addresses
        return [
            *address_choice(self.console),
            self._field("Another address", "address", hint="http://192.168.1.20:8550"),
            ui.button("Use this address", lambda: addresses.choose(self.typed["address"])),
        ]

    def _wifi(self, size: float) -> list[ft.Control]:
        parts = [
            self._field("Network name", "network", live=True),
            self._field("Password", "password", live=True),
        ]
        if network := self.typed["network"][:64]:
            picture = self.ui.drawing(
                wifi_code(network, self.typed["password"][:128]), "The QR code for the Wi-Fi", width=size
            )
            parts.append(ft.Container(picture, alignment=ft.Alignment.CENTER))
        return parts
