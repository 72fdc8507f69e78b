"""The sheets behind a game's menu button."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import partial
from itertools import starmap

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
from referee.engine.words import listed, sentence
from referee.engine.world import GM
from referee.history.game_sheets import game_sheets, secret_sheets
from referee.screens.screen import Offer
from referee.table import checking, switches
from referee.table.keepers import Sheets
from referee.table.rule_changes import may_change_rules

_TIMERS = {"Off": 0, "1 min": 60, "2 min": 120, "5 min": 300, "10 min": 600}
_MOST_LISTED = 60


@dataclass(frozen=True, slots=True)
class _Group:
    """A line of the menu that opens a sheet of its own."""

    title: str
    icon: Icon | ft.IconData
    holds: str
    build: Callable[[], list[ft.Control]]


def show_menu(page: Playing) -> None:
    _Menu(page).show()


class _Menu:
    """What every evening needs is on the first sheet, and the rest is in groups."""

    def __init__(self, page: Playing) -> None:
        self.page, self.console, self.ui = page, page.console, page.ui
        self.table, self.game = page.table, page.game

    def show(self, group: str = "") -> None:
        self.console.show(group or "More", partial(self._build, group))

    def _build(self, chosen: str) -> list[ft.Control]:
        page, ui = self.page, self.ui
        if page.private:
            own = [self._errand(offer) for offer in page.screen.errands if offer.seat == page.viewer]
            return [self._two([*own, *self._reading(), *self._places(), *self._printing()])]
        groups = list(self._groups())
        if group := next((group for group in groups if group.title == chosen), None):
            back = ui.button("The whole menu", self.show, icon=ft.Icons.CHEVRON_LEFT, tone="quiet", left=True)
            return [*group.build(), back]
        lines = [
            ui.button(g.title, partial(self.show, g.title), icon=g.icon, detail=g.holds, left=True)
            for g in groups
        ]
        # A wide console has this switch in its bar.
        dice = [self._table_dice()] if page.screen.dice and not self.console.wide else []
        return [self._two(self._first()), *dice, ft.Divider(height=1), ui.column(lines, 6)]

    def _first(self) -> list[ft.Control]:
        game, item = self.game, self._item
        check = partial(checking.turn_to, self.table, game, 0)
        return [
            self._link("The lobby", ft.Icons.QR_CODE_2, f"/lobby/{game}"),
            item("The television", ft.Icons.TV, partial(show_television, self.console, game)),
            *self._reading(),
            self._link("The dice tray", "dice", f"/tray/for/{game}"),
            *(
                [item("Check the board", ft.Icons.FACT_CHECK_OUTLINED, check)]
                if self.page.screen.todo
                else []
            ),
            self._link("Pack up", ft.Icons.INVENTORY_2_OUTLINED, f"/history/{game}/pack"),
        ]

    def _groups(self) -> Iterator[_Group]:
        page, screen, table, game = self.page, self.page.screen, self.table, self.game
        skippable = any(awaited.skippable for awaited in screen.awaited)
        holds = "Open their screen" + ", or go on without them" * skippable
        yield _Group("Act for a player", ft.Icons.PEOPLE_OUTLINE, holds, self._players)
        changes: list[tuple[str, Icon, Action]] = [
            (offer.label, offer.icon, partial(page.open_errand, offer))
            for offer in screen.errands
            if offer.seat == page.viewer
        ]
        if may_change_rules(table, game):
            changes.append(("Change the rules", "shield", partial(self.console.go, f"/change-rules/{game}")))
        if changes:
            holds = " · ".join(label for label, _, _ in changes)
            yield _Group(
                "Change the game", "pencil", holds, lambda: [self._two(starmap(self._item, changes))]
            )
        holds = "History, notes and the recap" + ", and every place" * bool(screen.board)
        yield _Group("The story so far", ft.Icons.HISTORY_EDU, holds, self._story)
        if sheets := self._sheets():
            holds = " · ".join(sheets)
            yield _Group("Print", ft.Icons.PRINT_OUTLINED, holds, lambda: [self._two(self._printing())])
        settings = ["dice", "odds"] * screen.dice + ["the real board"] * (screen.physical is not None)
        yield _Group(
            "Settings", ft.Icons.TUNE, sentence(listed([*settings, "the turn timer"])), self._settings
        )

    def _reading(self) -> list[ft.Control]:
        page, unread = self.page, self.page.screen.unread.count
        return [
            self._item("The rules", "shield", partial(show_rules, self.console, self.game, None)),
            self._item("The log", "scroll", partial(show_log, page)),
            self._item("Secret notes", "letter", partial(show_mail, page), f"{unread} new" if unread else ""),
        ]

    def _places(self) -> list[ft.Control]:
        show = partial(_show_places, self.page)
        return [self._item("Every place", "flag", show)] if self.page.screen.board else []

    def _players(self) -> list[ft.Control]:
        page, ui, screen = self.page, self.ui, self.page.screen
        screens = [
            ui.button(
                f"{seat.name}'s own screen", partial(page.hand_to, seat.seat), owner=seat.seat, left=True
            )
            for seat in screen.seats
        ]
        theirs = [self._errand(offer) for offer in screen.errands if offer.seat != GM]
        skips = [
            ui.button(
                screen.name(awaited.seat),
                self._closing(partial(self.table.skip, self.game, awaited.id)),
                owner=awaited.seat,
                name=f"Go on without {screen.name(awaited.seat)}",
            )
            for awaited in screen.awaited
            if awaited.skippable
        ]
        without = [ui.column([ui.label("Go on without"), ui.chips(skips)], 4)] if skips else []
        return [self._two([*screens, *theirs]), *without]

    def _story(self) -> list[ft.Control]:
        history = f"/history/{self.game}"
        links = [
            self._link("History", ft.Icons.HISTORY_EDU, history),
            self._link("Add a note", "pencil", f"{history}/note"),
            self._link("The recap", ft.Icons.REPLAY, f"{history}/resume"),
        ]
        return [self._two([*links, *self._places()])]

    def _settings(self) -> list[ft.Control]:
        ui, screen, table, game = self.ui, self.page.screen, self.table, self.game
        timer = table.row(game).timer
        timers = [
            ui.button(
                label, partial(switches.set_timer, table, game, seconds), selected=seconds == timer, fill=True
            )
            for label, seconds in _TIMERS.items()
        ]
        fresh = partial(switches.grant_fresh_dice, table, game)
        dice = [
            self._table_dice(),
            ui.switch("Show odds", screen.odds, partial(switches.show_odds, table, game)),
            self._item("Grant fresh dice", "dice", fresh, "Otherwise a roll that is undone repeats."),
        ]
        return [
            *(dice if screen.dice else []),
            *([] if screen.physical is None else [no_board_switch(self.page, has_board=screen.physical)]),
            ui.label("Turn timer"),
            ui.grid(timers, len(timers)),
        ]

    def _table_dice(self) -> ft.Control:
        use = partial(switches.use_table_dice, self.table, self.game)
        return self.ui.switch(
            "Table dice", self.page.screen.table_dice, use, "Every roll waits for real dice"
        )

    def _sheets(self) -> Sheets:
        page, table, game = self.page, self.table, self.game
        if page.private:
            return secret_sheets(table, game, page.viewer)
        return (secret_sheets(table, game, GM) if page.umpiring else {}) | game_sheets(table, game)

    def _printing(self) -> list[ft.Control]:
        """A link needs no key, so each names one moment of the game, and never shows a later one."""
        with self.table.paused(self.game):
            row, sheets = self.table.row(self.game), self._sheets()
        moment = f"{row.id} {row.entries} {row.updated}"
        urls = {title: self.console.printout(f"{moment} {title}", make) for title, make in sheets.items()}
        return [
            self.ui.button(title, icon=ft.Icons.PRINT_OUTLINED, url=url, left=True)
            for title, url in urls.items()
        ]

    def _two(self, controls: Iterable[ft.Control]) -> ft.Control:
        return self.ui.grid(list(controls), 2 if self.console.width > 360 else 1)

    def _closing(self, action: Action) -> Action:
        def chosen() -> None:
            self.console.close()
            action()

        return chosen

    def _item(self, label: str, icon: Icon | ft.IconData, action: Action, detail: str = "") -> ft.Control:
        return self.ui.button(label, self._closing(action), icon=icon, detail=detail, left=True)

    def _link(self, label: str, icon: Icon | ft.IconData, route: str) -> ft.Control:
        return self._item(label, icon, partial(self.console.go, route))

    def _errand(self, offer: Offer) -> ft.Control:
        return self._item(offer.label, offer.icon, partial(self.page.open_errand, offer))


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
