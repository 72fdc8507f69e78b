"""The GM's remote control: putting a game on a television, and running its playback."""

from functools import partial

import flet as ft

from referee.console.shell import Console
from referee.drawing.palette import GOLD, SMALL
from referee.engine.words import counted
from referee.playback.player import PACES, Playback, Showing

_HOLDING = "Phones learn a battle's result once the room has seen it, unless their player asks"


def code_entry(console: Console, game: str, typed: dict[str, str]) -> list[ft.Control]:
    """`typed` keeps the letters from one build to the next."""
    ui = console.ui

    def enter() -> None:
        console.venue.televisions.codes.enter(typed.get("code", ""), game)
        typed["code"] = ""
        console.toast("The game is on its way to the television.")

    address = console.venue.addresses.chosen().removeprefix("http://") or "this host's address"
    keep = partial(typed.__setitem__, "code")
    field = ui.field(
        "Its four letters", typed.get("code", ""), keep, on_submit=enter, verbatim=True, expand=True
    )
    field.capitalization = ft.TextCapitalization.CHARACTERS
    return [
        ui.text(f"On the television, open {address}/tv"),
        ft.Container(
            ft.Row([field, ui.button("Show it", enter, tone="primary")]), padding=ft.Padding.only(top=4)
        ),
    ]


def show_television(console: Console, game: str) -> None:
    ui, typed = console.ui, dict[str, str]()

    def build() -> list[ft.Control]:
        playback = console.venue.televisions.playback(game)
        paces = [
            ui.button(
                pace.title(), partial(playback.set_pace, pace), selected=pace == playback.pace, fill=True
            )
            for pace in PACES
        ]
        entry = partial(code_entry, console, game, typed)
        return [
            *(_transport(console, playback) if playback.screens else entry()),
            ui.label("Pace of playback"),
            ui.grid(paces, len(paces)),
            ui.switch("Hold results back", playback.holds_back, playback.hold_back, _HOLDING),
            *([ui.fold("Add another screen", entry)] if playback.screens else []),
        ]

    console.show("The television", build)


def _transport(console: Console, playback: Playback) -> list[ft.Control]:
    ui, showing = console.ui, playback.now()
    paused, tone = bool(showing and showing.paused), "plain" if showing else "refused"
    pause = "Play on" if paused else "Pause", playback.resume if paused else playback.pause
    running = [
        ui.button(*pause, icon=_pause_icon(paused), tone=tone, fill=True),
        ui.button("Skip", playback.skip, icon=ft.Icons.SKIP_NEXT, tone=tone, fill=True, counter="skip"),
        ui.button("Skip all", playback.skip_all, icon=ft.Icons.FAST_FORWARD, tone=tone, fill=True),
    ]
    replays = [
        ui.button("Replay the last move", playback.replay, icon=ft.Icons.REPLAY, fill=True),
        ui.button(
            "Replay the round", partial(playback.replay, whole_turn=True), icon=ft.Icons.HISTORY, fill=True
        ),
    ]
    state = showing.shot.title if showing else "The game as it stands"
    return [
        ui.text(f"{state}, on {counted(playback.screens, 'screen')}", bold=True),
        ui.grid(running, 3 if console.width >= 480 else 2),
        ui.grid(replays, 2),
    ]


def _pause_icon(paused: bool) -> ft.IconData:
    return ft.Icons.PLAY_ARROW if paused else ft.Icons.PAUSE


def remote(console: Console, game: str) -> list[ft.Control]:
    """Buttons for a dark bar, while a screen is showing the game."""
    ui, playback = console.ui, console.venue.televisions.playback(game)
    showing: Showing | None = playback.now() if playback.screens else None
    if showing is None and not (playback.screens and console.wide):
        return []
    more = ui.bar_button(ft.Icons.TV, "The television", partial(show_television, console, game))
    if showing is None:
        return [more]
    name, action = ("Play on", playback.resume) if showing.paused else ("Pause", playback.pause)
    return [
        *([ui.text(showing.shot.title, SMALL, GOLD, lines=1)] if console.width >= 1000 else []),
        ui.bar_button(_pause_icon(showing.paused), name, action),
        ui.bar_button(ft.Icons.SKIP_NEXT, "Skip", playback.skip, counts=True),
        more,
    ]
