"""The sheets behind a game's menu button."""

from collections.abc import Callable
from functools import partial

import flet as ft

from referee.console.blocks import Painter
from referee.console.play.mail import show_mail
from referee.console.play.playing import Playing
from referee.console.play.todo import no_board_switch
from referee.console.rules import show_rules
from referee.console.television import show_television
from referee.console.widgets import Action
from referee.engine.narration import Line
from referee.engine.scene import Icon
from referee.engine.world import GM
from referee.history.game_sheets import game_sheets, secret_sheets
from referee.screens.screen import Offer
from referee.table import checking, switches
from referee.table.keepers import Sheets
from referee.table.rule_changes import may_change_rules

_TIMERS = {"Off": 0, "1 min": 60, "2 min": 120, "5 min": 300, "10 min": 600}
_MOST_LISTED = 60


def show_menu(page: Playing) -> None:
    console, ui, table, game = page.console, page.ui, page.table, page.game

    def closing(action: Action) -> Action:
        def chosen() -> None:
            console.close()
            action()

        return chosen

    def item(label: str, icon: Icon | ft.IconData, action: Action, detail: str = "") -> ft.Control:
        return ui.button(label, closing(action), icon=icon, detail=detail, left=True)

    def section(title: str, buttons: list[ft.Control], laid: Callable[..., ft.Control]) -> list[ft.Control]:
        return [ui.column([ui.label(title), laid(buttons)], 4)] if buttons else []

    def errand(offer: Offer) -> ft.Control:
        return item(offer.label, offer.icon, partial(page.open_errand, offer))

    def printing(sheets: Sheets) -> list[ft.Control]:
        return [
            ui.button(
                title, icon=ft.Icons.PRINT_OUTLINED, url=console.printout(f"{game} {title}", make), left=True
            )
            for title, make in sheets.items()
        ]

    def build() -> list[ft.Control]:
        screen, two = page.screen, partial(ui.grid, columns=2 if console.width > 360 else 1)
        unread = f"{screen.unread.count} new" if screen.unread.count else ""
        reading = [
            item("Secret notes", "letter", partial(show_mail, page), unread),
            item("The log", "scroll", partial(show_log, page)),
            item("The rules", "shield", partial(show_rules, console, game, None)),
            *([item("Every place", "flag", partial(_show_places, page))] if screen.board else []),
        ]
        own = [errand(offer) for offer in screen.errands if offer.seat == page.viewer]
        if page.private:
            return [two([*own, *reading, *printing(secret_sheets(table, game, page.viewer))])]
        if may_change_rules(table, game):
            own.append(item("Change the rules", "shield", partial(console.go, f"/change-rules/{game}")))
        skips = [
            ui.button(
                screen.name(awaited.seat),
                closing(partial(table.skip, game, awaited.id)),
                owner=awaited.seat,
                name=f"Go on without {screen.name(awaited.seat)}",
            )
            for awaited in screen.awaited
            if awaited.skippable
        ]
        theirs = [offer for offer in screen.errands if offer.seat != GM]
        check = partial(checking.turn_to, table, game, 0)
        elsewhere = [
            *([item("Check the board", ft.Icons.FACT_CHECK_OUTLINED, check)] if screen.todo else []),
            item("The lobby", ft.Icons.QR_CODE_2, partial(console.go, f"/lobby/{game}")),
            item("The television", ft.Icons.TV, partial(show_television, console, game)),
            item("History", ft.Icons.HISTORY_EDU, partial(console.go, f"/history/{game}")),
            item("Add a note", "pencil", partial(console.go, f"/history/{game}/note")),
            item("The recap", ft.Icons.REPLAY, partial(console.go, f"/history/{game}/resume")),
            item("Pack up", ft.Icons.INVENTORY_2_OUTLINED, partial(console.go, f"/history/{game}/pack")),
            item("The dice tray", "dice", partial(console.go, f"/tray/for/{game}")),
        ]
        printed = printing(
            (secret_sheets(table, game, GM) if page.umpiring else {}) | game_sheets(table, game)
        )

        def players() -> list[ft.Control]:
            screens = [
                ui.button(
                    f"{seat.name}'s own screen", partial(page.hand_to, seat.seat), owner=seat.seat, left=True
                )
                for seat in screen.seats
            ]
            return [two([*screens, *map(errand, theirs)])]

        timer = table.row(game).timer
        timers = [
            ui.button(
                label, partial(switches.set_timer, table, game, seconds), selected=seconds == timer, fill=True
            )
            for label, seconds in _TIMERS.items()
        ]
        fresh, use = (
            partial(switches.grant_fresh_dice, table, game),
            partial(switches.use_table_dice, table, game),
        )
        dice = [
            ui.switch("Table dice", screen.table_dice, use, "Every roll waits for real dice"),
            ui.switch("Show odds", screen.odds, partial(switches.show_odds, table, game)),
            item("Grant fresh dice", "dice", fresh, "Otherwise a roll that is undone repeats."),
        ]
        return [
            two([*reading, *elsewhere]),
            *section("Change the game", own, two),
            *section("Go on without", skips, ui.chips),
            *section("Print", printed, two),
            ui.fold("Act for a player", players),
            *(dice if screen.dice else []),
            *([] if screen.physical is None else [no_board_switch(page, has_board=screen.physical)]),
            ui.label("Turn timer"),
            ui.grid(timers, len(timers)),
        ]

    console.show("More", build)


def show_log(page: Playing) -> None:
    ui, painter = page.ui, Painter(page.console, page.game)

    def drawn(line: Line, undone: bool) -> ft.Control:
        words = painter.line(line, undone=undone)
        if line.kind != "chore":
            return words
        # A chore says "yours", so it must show whose it is.
        return ft.Row([ui.badge(line.seats[0], 18), ft.Container(words, expand=True)], spacing=8)

    def build() -> list[ft.Control]:
        shown: list[ft.Control] = []
        lines = 0
        for logged in page.table.log(
            page.game, page.viewer if page.private else GM, 25, umpiring=page.umpiring
        ):
            if lines < _MOST_LISTED:
                told = logged.lines[-_MOST_LISTED:]
                lines += len(told)
                shown += [
                    ui.column([drawn(line, logged.undone) for line in told], 2),
                    ft.Divider(height=1),
                ]
        if not page.private:
            shown.append(
                ui.button(
                    "The whole chronicle", partial(page.console.go, f"/history/{page.game}"), icon="scroll"
                )
            )
        return shown

    page.console.show("The log", build)


def _show_places(page: Playing) -> None:
    ui, typed = page.ui, {"sought": ""}

    def go_to(place: str) -> Action:
        async def go() -> None:
            page.console.close()
            await page.find_on_map(place)

        return go

    def build() -> list[ft.Control]:
        screen, sought = page.screen, typed["sought"].strip().casefold()
        found = [place for place in screen.places if sought in place[1].casefold()]
        buttons = [
            ui.button(
                name, go_to(place), owner=owner or "", detail=" · ".join(screen.notes_on(place)), left=True
            )
            for place, name, owner in found[:_MOST_LISTED]
        ]
        field = ui.field("Find a place", typed["sought"], partial(typed.__setitem__, "sought"), live=True)
        return [ft.Container(field, padding=ft.Padding.only(top=6)), *buttons]

    page.console.show("Every place", build)
