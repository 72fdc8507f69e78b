"""The lobby's choices for a game that goes on between club nights."""

import time
from functools import partial

import flet as ft

from referee.console.shell import Console
from referee.screens.screen import Screen, SeatShown
from referee.table import seats, switches

_DAY = 24 * 3600
_DEADLINES = {"None": 0, "1 day": _DAY, "3 days": 3 * _DAY, "A week": 7 * _DAY, "2 weeks": 14 * _DAY}


def from_home(console: Console, screen: Screen) -> list[ft.Control]:
    ui, table, game = console.ui, console.venue.table, screen.game
    row = table.row(game)
    links = [
        ui.button(
            seat.name, partial(_offer_link, console, game, seat), owner=seat.seat, name=f"Link: {seat.name}"
        )
        for seat in screen.seats
        if seat.mode == "phone"
    ]
    deadlines = [
        ui.button(label, partial(switches.set_timer, table, game, seconds), selected=seconds == row.timer)
        for label, seconds in _DEADLINES.items()
    ]
    due = "A deadline nudges, and decides nothing."
    if screen.deadline:
        due = f"Due {time.strftime('%A %d %B at %H:%M', time.localtime(screen.deadline))}. {due}"
    parts = [
        ui.muted("For a host that players can reach from home. The manual's page on security says how."),
        ui.label("Send a player their link"),
        ui.chips(links),
        ui.switch(
            "Close joining",
            not row.joining,
            lambda closed: switches.allow_joining(table, game, not closed),
            "The code seats nobody new",
        ),
        ui.label("Time to answer"),
        ui.chips(deadlines),
        ui.muted(due),
    ]
    if switches.can_run_unattended(table, game):
        by_itself = partial(switches.run_unattended, table, game)
        detail = "Once everybody has locked, with the app's dice"
        parts.append(ui.switch("Reveal and resolve by itself", row.unattended, by_itself, detail))
    return parts


def _offer_link(console: Console, game: str, seat: SeatShown) -> None:
    if not seat.claimed:
        _show_link(console, game, seat)
        return
    question = f"A new link puts {seat.name}'s present phone out of the game."
    console.confirm(question, "Make a new link", partial(_show_link, console, game, seat))


def _show_link(console: Console, game: str, seat: SeatShown) -> None:
    ui, venue = console.ui, console.venue
    key = seats.key_to_send(venue.table, game, seat.seat)
    link = f"{venue.addresses.chosen() or venue.local_url}/seat/{key}"

    def build() -> list[ft.Control]:
        return [
            ui.muted(
                f"Whoever opens this plays {seat.name}'s seat, so send it to them alone. It is shown once."
            ),
            ui.copyable(link, "the link"),
        ]

    console.show(f"{seat.name}'s link", build)
