"""The dice tray: any roll or battle, with no game set up, or in the middle of one."""

from fractions import Fraction
from functools import partial

import flet as ft

from referee.club.dice import library
from referee.club.tray_rules import bring_up_to_date
from referee.console.blocks import Painter
from referee.console.dice.favourites import show_favourite
from referee.console.play.cards import Cards, fitted
from referee.console.play.page import GamePage
from referee.drawing.palette import LEAD
from referee.engine.blocks import Field, walk
from referee.engine.forms import Form
from referee.engine.narration import Line
from referee.engine.world import GM
from referee.games.registry import all_tools, game_named
from referee.games.tray.game import PLAIN_DICE
from referee.kit.dice_tables import chance_text
from referee.screens.screen import Screen
from referee.sitting.log import LogEntry
from referee.table import side_rolls
from referee.table.tray import last_tool, take_up_tool
from referee.table.tray_form import form_in_tray, tap_in_tray

_LOGGED = 8
_FORM = 376
_LARGE_DIE = 72

Controls = list[ft.Control]


class Tray(GamePage):
    """At /tray, or at /tray/for/GAME, where dice and tables are logged in that game."""

    def open(self, *parts: str) -> None:
        self.within = parts[1] if len(parts) > 1 else ""
        self.back = f"/game/{self.within}" if self.within else "/"
        self.use(PLAIN_DICE if self.within else last_tool(self.table))
        self.opened_at = self.table.row(self.game).entries

    def use(self, name: str) -> None:
        self.in_game = bool(self.within) and name == PLAIN_DICE
        super().open(self.within if self.in_game else take_up_tool(self.table, name))
        bring_up_to_date(self.table, self.game, self.within)
        self.tool = game_named(name)
        self.console.close()

    def build(self) -> ft.Control:
        ui = self.ui
        screen = self.screen = self.table.screen(self.game, GM)
        self.title = "Dice tray"
        self.subtitle = f"Logged in {screen.title}" if self.in_game else self.tool.title
        if self.within and not self.in_game:
            self.subtitle += ", apart from the game"
        width = _FORM if self.console.wide else self.console.width
        asked, foot, latest, rest = (self._in_game if self.in_game else self._alone)(screen, width)
        if not self.console.wide:
            choose = partial(self.console.show, "Choose a tool", self._tools)
            tool = ui.button(
                self.tool.title,
                choose,
                icon=self.tool.icon,
                detail="Tap for the games' own rolls",
                left=True,
                id="tools",
            )
            return ui.with_foot(self._scrolled([tool, *latest, *asked, *rest]), foot)

        def column(parts: Controls) -> ft.Control:
            return ui.column([ft.Container(ui.column(parts, 8), padding=8)], scroll=True)

        results = [*latest, *rest] or [ui.card(ui.muted("Rolls show here, and stay in the log."))]
        columns: Controls = [
            ft.Container(column(self._tools()), width=250),
            ft.Container(ui.with_foot(column(asked), foot), width=_FORM),
            ft.Container(column(results), expand=True),
        ]
        return ft.Row(columns, spacing=0, vertical_alignment=ft.CrossAxisAlignment.STRETCH)

    def actions(self) -> Controls:
        screen = self.screen
        if self.in_game:
            return []
        return [*([self.undo_button(screen)] if screen.undo else []), self.dice_button(screen)]

    def _scrolled(self, parts: Controls) -> ft.Control:
        """On a phone, a new roll brings the top of the page, where it is shown, into view."""
        column = self.ui.column([ft.Container(self.ui.column(parts, 12), padding=10)], scroll=True)
        entries = str(self.table.row(self.game).entries)
        if self.tool.name == PLAIN_DICE and self._asked not in (None, entries):
            self.console.after_painting(partial(column.scroll_to, 0))
        self._asked = entries
        return column

    def _alone(self, screen: Screen, width: float) -> tuple[Controls, Controls, Controls, Controls]:
        """The form, its foot, the last roll, and the rest."""
        # A tool's board, if it has one, is only there for its rules.
        screen.board = None
        cards = Cards(self, screen)
        cards.view.die = _LARGE_DIE
        earlier = self._earlier(self.table.log(self.game, GM, _LOGGED + 1)[1:])
        if self.tool.name != PLAIN_DICE:
            latest = (
                [*cards.stage(), *cards.latest()] if self.console.wide else [*cards.latest(), *cards.stage()]
            )
            return cards.asked(), cards.actions(width), latest, [*cards.panels(), *earlier]
        latest = [self._result(line) for line in screen.latest if line.dice] or cards.latest()
        if screen.in_hand and screen.in_hand.keypad:
            return cards.asked(), cards.actions(width), [], earlier
        return *self._chooser(width), latest, earlier

    def _in_game(self, screen: Screen, width: float) -> tuple[Controls, Controls, Controls, Controls]:
        ui = self.ui
        rolls = side_rolls.side_rolls(self.table, self.game)
        # Whoever opens the tray for an open roll may have players looking on.
        covered = [roll for roll in rolls if roll.lines[0].to and roll.number <= self.opened_at]
        rolls = [roll for roll in rolls if roll not in covered]
        latest: Controls = []
        if rolls and not rolls[0].undone:
            last = rolls.pop(0)
            strike = partial(side_rolls.strike_roll, self.table, self.game, last.number)
            button = ui.icon_button(ft.Icons.STRIKETHROUGH_S, "Strike it out", strike)
            latest.append(self._result(last.lines[0], ft.Container(button, key=f"strike {last.number}")))
        earlier = self._earlier(rolls)
        if covered:
            earlier.append(ui.fold("Earlier secret rolls", partial(self._lines, covered)))
        waiting = side_rolls.waiting_rolls(self.table, self.game)
        if theirs := [self._waiting(roll) for roll in waiting if roll.seat != GM]:
            latest.insert(0, ui.card(*theirs, title="Asked to roll", spacing=6, key="asked"))
        for roll in waiting:
            if roll.seat == GM:
                typed = self.typed.setdefault(roll.id, {})
                painter = Painter(self.console, self.game, roll.id, partial(self.press, roll.id), typed)
                card, foot = self._drawn(roll.form, painter, width)
                cancel = partial(side_rolls.call_off_roll, self.table, self.game, roll.id)
                return [card], [ui.button("Cancel", cancel, expand=8), *foot], [], [*latest, *earlier]
        return *self._chooser(width), latest, earlier

    def _waiting(self, roll: side_rolls.WaitingRoll) -> ft.Control:
        ui, name = self.ui, self.screen.name(roll.seat)
        for_them = partial(side_rolls.answer_roll, self.table, self.game, GM, roll.id, {"by": "app"})
        call_off = partial(side_rolls.call_off_roll, self.table, self.game, roll.id)
        parts = [
            ui.badge(roll.seat),
            ui.named(name, roll.what, bold=True),
            ui.button("Roll for them", for_them, name=f"Roll for {name}"),
            ui.icon_button(ft.Icons.CLOSE, f"Call off {name}'s roll", call_off),
        ]
        return ft.Row(parts, spacing=6, key=roll.id)

    def _chooser(self, width: float) -> tuple[Controls, Controls]:
        ui, club = self.ui, self.table.club
        form_id, form = form_in_tray(self.table, self.game, library(club))
        typed = self.typed.setdefault("tray", {})

        def press(key: str) -> None:
            tap_in_tray(self.table, self.game, library(club), form_id, key, dict(typed))
            typed.clear()

        card, foot = self._drawn(form, Painter(self.console, self.game, form_id, press, typed), width)
        route = f"/dice/for/{self.within}" if self.within else "/dice"
        more = [ui.button("The library", partial(self.console.go, route), icon="pencil", fill=True)]
        for field in (block for block in walk(form.blocks) if isinstance(block, Field)):
            keep = partial(self._keep_as_favourite, field)
            more.insert(0, ui.button("Keep these dice", keep, icon=ft.Icons.STAR_OUTLINE, fill=True))
        return [card, ui.grid(more, len(more))], foot

    def _keep_as_favourite(self, field: Field) -> None:
        show_favourite(self.console, self.typed["tray"].get(field.name, field.value))

    def _drawn(self, form: Form, painter: Painter, width: float) -> tuple[ft.Control, Controls]:
        ui = self.ui
        card = ui.card(ui.text(form.prompt, LEAD, bold=True), *painter.all(form.blocks), key="form")
        card.border = ft.Border.all(2, ui.theme.accent)
        actions = fitted(form.actions, width)
        return card, [painter.button(one, expand=16 if one.tone == "primary" else 9) for one in actions]

    def _result(self, line: Line, *beside: ft.Control) -> ft.Control:
        ui, painter = self.ui, Painter(self.console, self.game)
        painter.die = _LARGE_DIE
        working = line.why
        if line.chance is not None:
            working = f"The chance of that result is {chance_text(Fraction(line.chance))}."
        said = ft.Container(ui.text(line.text, LEAD, bold=True), expand=True)
        parts = [ft.Row([said, *beside], spacing=0), painter.throws(line.dice)]
        parts += [ui.muted(working)] if working else []
        return ui.card(*parts, title="Just now", spacing=6, key="latest")

    def _tools(self) -> Controls:
        ui, shown, group = self.ui, list[ft.Control](), "tray"
        for tool in all_tools():
            if (folder := tool.name.partition("/")[0]) != group:
                group = folder
                shown.append(ui.label(game_named(folder).title))
            use = partial(self.use, tool.name)
            shown.append(
                ui.button(
                    tool.title, use, icon=tool.icon, selected=tool is self.tool, left=True, id=tool.name
                )
            )
        return shown

    def _lines(self, entries: list[LogEntry]) -> Controls:
        painter = Painter(self.console, self.game)
        return [painter.line(line, undone=logged.undone) for logged in entries for line in logged.lines]

    def _earlier(self, entries: list[LogEntry]) -> Controls:
        painter = Painter(self.console, self.game)
        told = [(line, logged.undone) for logged in entries[:_LOGGED] for line in reversed(logged.lines)]
        told = [(line, undone) for line, undone in told if line.kind != "chore"][: 2 * _LOGGED]

        def card() -> ft.Control:
            lines = [painter.line(line, undone=undone) for line, undone in told]
            return self.ui.card(*lines, title="Earlier", spacing=6)

        return [self.ui.kept("earlier", (self.game, told), card)] if told else []
