"""What a terminal would otherwise be needed for: letting the GM's tablet in, and stopping the host."""

import asyncio
from functools import partial

import flet as ft

from referee.console.shell import Console
from referee.drawing.qr import qr_code

_CODE_SHOWS_FOR = 60


def host_buttons(console: Console) -> list[ft.Control]:
    ui, venue, buttons = console.ui, console.venue, list[ft.Control]()
    if venue.gm_key:
        show = partial(show_console_code, console)
        buttons.append(ui.button("Use a tablet", show, icon=ft.Icons.QR_CODE_2, tone="quiet"))
    if venue.stop:
        ask = partial(_ask_to_stop, console)
        buttons.append(ui.button("Stop Referee", ask, icon=ft.Icons.POWER_SETTINGS_NEW, tone="quiet"))
    return buttons


def show_console_code(console: Console) -> None:
    """The key is not sent until the cover is lifted, and the cover comes back by itself."""
    # Imported here, so that the first page doesn't wait for the lobby.
    from referee.console.lobby import address_choice

    ui, venue, lifted = console.ui, console.venue, False
    size = min(280, console.width - 60, console.height - 240)

    def cover() -> None:
        nonlocal lifted
        lifted = False
        console.wake()

    async def lift() -> None:
        nonlocal lifted
        lifted = True
        asyncio.get_running_loop().call_later(_CODE_SHOWS_FOR, cover)

    def build() -> list[ft.Control]:
        if not (address := venue.addresses.chosen()):
            return [
                ui.text("The host is on no network. Put it on the same Wi-Fi as the tablet."),
                ui.button("Look again", icon=ft.Icons.REFRESH),
            ]
        if not lifted:
            return [
                ui.text("Whoever scans this code gets the console. Turn the screen away from the players."),
                ui.button("Show the code", lift, icon=ft.Icons.VISIBILITY_OUTLINED, tone="primary"),
            ]
        code = ui.drawing(qr_code(f"{address}/gm/?key={venue.gm_key}"), "The console's QR code", width=size)
        return [
            ft.Container(code, alignment=ft.Alignment.CENTER),
            ui.text("Scan it with a tablet on the same Wi-Fi.", centre=True),
            ui.muted("For next time, choose Add to Home Screen there. Leave the laptop's lid open."),
            ui.fold("It doesn't open?", partial(address_choice, console)),
        ]

    console.show("The console on a tablet", build)


def _ask_to_stop(console: Console) -> None:
    ui = console.ui
    words = "Every move is saved. The phones and the room's screen will wait until it starts again."
    console.show(
        "Stop Referee?",
        lambda: [ui.text(words), ui.button("Stop", console.venue.stop, tone="danger", id="confirm")],
    )
