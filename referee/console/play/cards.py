"""The cards around the map: the seats, the form in hand, and what just happened."""

from dataclasses import replace
from functools import partial
from itertools import groupby
from operator import itemgetter

import flet as ft

from referee.console.blocks import Painter
from referee.console.history.packing import recap_cards
from referee.console.play.board_check import check_actions, check_card
from referee.console.play.menu import show_log
from referee.console.play.playing import Playing
from referee.console.play.seats import seat_chips
from referee.console.widgets import TARGET, outline
from referee.drawing.palette import GOLD, LEAD, TITLE
from referee.engine.blocks import Block, Button
from referee.engine.words import sentence
from referee.engine.world import GM
from referee.games.registry import game_named
from referee.history.chronicle import last_changes
from referee.screens.screen import VIEW, Awaited, InHand, Screen
from referee.table import taps

_MOST_LISTED = 48
_LETTER = 7
_LIST = "Choose from a list"
_OPENING = {"tablet": "Hand over", "paper": "Type in", "phone": "Act for them"}


class Cards:
    """Each method gives the cards that there is something to show in, which may be none."""

    def __init__(self, page: Playing, screen: Screen) -> None:
        self.page, self.screen, self.ui, self.table = page, screen, page.ui, page.table
        self.view = self._painter(VIEW)

    def _painter(self, form: str) -> Painter:
        page = self.page
        return Painter(
            page.console, page.game, form, partial(page.press, form), page.typed.setdefault(form, {})
        )

    def seats(self, width: float) -> ft.Control:
        seats = self.screen.seats
        return self.ui.kept("seats", (seats, width), partial(seat_chips, self.ui, seats, width))

    def asked(self) -> list[ft.Control]:
        ui, screen, cards = self.ui, self.screen, list[ft.Control]()
        if screen.checking:
            return [check_card(self.page, screen.checking)]
        if not self.page.private:
            cards += recap_cards(self.page.console, screen.game)
        if screen.verdict:
            words = ui.text(screen.verdict, TITLE, "#201804", bold=True, expand=True)
            row = ft.Row([ui.icon("crown", "#201804", 32), words])
            cards.append(ft.Container(row, bgcolor=GOLD, border_radius=12, padding=12, key="verdict"))
            story = partial(self.page.console.go, f"/history/{screen.game}")
            pack = partial(self.page.console.go, f"/history/{screen.game}/pack")
            after = [
                ui.button("The gazette", pack, icon="scroll", fill=True),
                ui.button("Read the history", story, fill=True),
            ]
            cards.append(ft.Container(ui.grid(after, 2), key="story"))
        if screen.place and screen.board:
            cards.append(self._place(screen.board.called(screen.place)))
        own_screen = self.page.private and not (screen.fog and screen.viewer == GM)
        covered = [] if own_screen else [awaited for awaited in screen.awaited if awaited.covered]
        hidden = [awaited.seat for awaited in covered]
        if screen.in_hand:
            cards += [self._form(screen.in_hand), *self.page.first_sitting.cards(screen, screen.in_hand.seat)]
        elif screen.waiting:
            shows = self.view.all(screen.shows) if screen.board else []
            waiting = ui.text(screen.waiting, LEAD, bold=True)
            cards.append(ui.card(waiting, *shows, *map(self._kept_awaited, covered), key="waiting"))
            covered = []
        if screen.in_hand and screen.in_hand.errand:
            covered, hidden = [], []
        if covered:
            cards.append(ui.card(*map(self._kept_awaited, covered), title="In secret", key="awaited"))
        if any(seat.mode == "phone" and not seat.claimed for seat in screen.seats if seat.seat in hidden):
            lobby = partial(self.page.console.go, f"/lobby/{screen.game}")
            cards.append(
                ui.button("Show the code for phones", lobby, icon=ft.Icons.QR_CODE_2, fill=True, key="code")
            )
        if screen.stalled:
            go_on = partial(self.table.carry_on, screen.game)
            cards.append(
                ui.button("Let the computer play on", go_on, tone="primary", fill=True, key="stalled")
            )
        if screen.offers:
            take = partial(taps.take_up, self.table, screen.game, self.page.viewer)
            buttons = [ui.button(o.label, partial(take, o.id), left=True, key=o.id) for o in screen.offers]
            cards.append(ui.card(*buttons, title="Also waiting", spacing=6, key="offers"))
        return cards + self._errands()

    def _errands(self) -> list[ft.Control]:
        """Those that show secrets wait until the cover is off."""
        page, uncovered = self.page, self.page.private or self.page.umpiring
        shown = [one for one in self.screen.errands if one.upfront and (uncovered or not one.announced)]
        buttons = [
            self.ui.button(
                one.label, partial(page.open_errand, one), icon=one.icon if len(shown) < 3 else "", fill=True
            )
            for one in shown
        ]
        return [ft.Container(self.ui.grid(buttons, min(3, len(shown))), key="errands")] if shown else []

    def _form(self, hand: InHand) -> ft.Control:
        ui, screen, form, painter = self.ui, self.screen, hand.form, self._painter(hand.id)
        prompt = ui.text(form.prompt, LEAD, bold=True, expand=True)
        head = ft.Row([ui.badge(hand.seat, 26), prompt] if hand.seat != GM else [prompt], spacing=8)
        parts = [painter.explained(head, form.rule, "", "The rules for this step")]
        if hand.about:
            parts.insert(0, ui.label(hand.about))
        if screen.last_exchange:
            parts.append(self.view.throws(screen.last_exchange))
        shows, own = (
            self.view.kept("shows", screen.shows if screen.board and not hand.errand else []),
            painter.all(form.blocks),
        )
        parts += [*own, *shows] if hand.keypad else [*shows, *own]
        if (places := hand.listed) and not hand.locked:
            fold = partial(ui.fold, _LIST, partial(self._listed, painter, places))
            parts.append(ui.kept("list", object() if _LIST in ui.unfolded else None, fold))
        card = ui.card(*parts, key="form")
        card.border = outline(2, ui.theme.accent)
        return card

    def _listed(self, painter: Painter, places: list[tuple[str, Button]]) -> list[ft.Control]:
        ui, typed, found = self.ui, self.page.typed.setdefault("list", {}), list[ft.Control]()
        if len(places) > 16:
            sought = typed.get("sought", "")
            found.append(ui.field("Find a place", sought, partial(typed.__setitem__, "sought"), live=True))
            places = [one for one in places if sought.strip().casefold() in one[1].label.casefold()]
        for heading, under in groupby(places[:_MOST_LISTED], itemgetter(0)):
            found += [ui.label(heading)] if heading else []
            found.append(ui.chips([painter.button(place) for _, place in under]))
        if len(places) > _MOST_LISTED:
            found.append(ui.muted(f"Type a name to find the other {len(places) - _MOST_LISTED}."))
        return found

    def _kept_awaited(self, awaited: Awaited) -> ft.Control:
        seat = [seat for seat in self.screen.seats if seat.seat == awaited.seat]
        key = f"awaited {awaited.id.split('.', 2)[2]}"
        return self.ui.kept(key, (awaited, seat), partial(self._awaited, awaited))

    def _awaited(self, awaited: Awaited) -> ft.Control:
        ui, screen = self.ui, self.screen
        seat = next((seat for seat in screen.seats if seat.seat == awaited.seat), None)
        mode, name = seat.mode if seat else "tablet", screen.name(awaited.seat)
        state: str = (
            (seat.state if seat and seat.state == "absent" else "locked") if awaited.locked else "waiting"
        )
        if not awaited.locked and awaited.too_soon:
            state = "after the others"
        elif not awaited.locked and seat and mode == "phone" and not seat.online:
            state = "offline" if seat.claimed else "not seated"
        parts = [
            ui.badge(awaited.seat),
            ui.named(name, f"{sentence(awaited.what)}: {state}", bold=True),
        ]
        if awaited.locked:
            parts.append(ui.icon("lock", ui.theme.good))
        if not awaited.locked or mode != "phone":
            ready = mode != "phone" and not awaited.locked and not awaited.too_soon
            label = "Change" if awaited.locked else _OPENING.get(mode, "Open")
            label = "Open" if awaited.seat == GM else label
            hand = partial(self.page.hand_to, awaited.seat)
            parts.append(
                ui.button(
                    label,
                    hand,
                    tone="primary" if ready else "plain",
                    name=f"{label}: {name}",
                    id=f"hand {awaited.seat}",
                )
            )
        # A row keeps its height when its button goes, so that the next doesn't move under a finger.
        return ft.Stack(
            [ft.Container(height=TARGET), ft.Row(parts, spacing=8)], alignment=ft.Alignment.CENTER
        )

    def _place(self, name: str) -> ft.Control:
        ui, screen = self.ui, self.screen
        close = partial(taps.look_at, self.table, screen.game, self.page.viewer, "")
        head = ft.Row(
            [
                ui.text(name, LEAD, bold=True, expand=True),
                ui.icon_button(ft.Icons.CLOSE, f"Close {name}", close),
            ]
        )
        notes = [ui.text(note) for note in screen.notes_on(screen.place)]
        changes = ui.fold("Its last changes", partial(self._last_changes, screen.place))
        return ui.card(head, *notes, changes, spacing=2, key="place")

    def _last_changes(self, place: str) -> list[ft.Control]:
        lines = last_changes(self.table, self.screen.game, place)
        return [self.view.line(line) for line in lines] or [
            self.ui.muted("Nothing has happened here lately.")
        ]

    def actions(self, width: float) -> list[ft.Control]:
        hand, ui, page = self.screen.in_hand, self.ui, self.page
        if self.screen.checking:
            return check_actions(page, self.screen.checking)
        if hand is None:
            return self._rematch()
        if hand.locked:
            unlock = partial(self.table.unlock, page.game, page.viewer, hand.id)
            # Words take the place of the button that locked, so that no late tap on it can unlock.
            words = ui.text("Waiting for the others", colour=ui.theme.good, bold=True)
            settled = ft.Container(words, height=TARGET + 8, alignment=ft.Alignment.CENTER)
            change = ui.button("Unlock and change", unlock, icon="pencil", fill=True, key="unlock")
            return [ft.Container(ui.column([change, settled], 6), expand=True)]
        painter = self._painter(hand.id)
        actions = fitted(hand.form.actions, width - 100 * hand.errand)
        buttons = [painter.button(button, expand=_room(button)) for button in actions]
        if hand.errand:
            done = partial(page.take_up, "")
            back = "Back to the check" if self.screen.check else "Back to the game"
            buttons.insert(0, ui.button(back, done, expand=14, key="done"))
        return buttons

    def _rematch(self) -> list[ft.Control]:
        """A scenario names its own sides, so a game that has one begins from its own page."""
        screen = self.screen
        if not screen.verdict or self.page.private or game_named(screen.rules).scenarios:
            return []
        again = partial(self.page.console.go, f"/new/{screen.rules}/again/{screen.game}")
        return [self.ui.button("Play again", again, icon="flag", expand=1, key="again")]

    def stage(self) -> list[ft.Control]:
        screen = self.screen
        return self._blocks("stage", [*screen.stage, *([] if screen.board else screen.shows)])

    def panels(self) -> list[ft.Control]:
        return self._blocks("panels", self.screen.panels)

    def _blocks(self, key: str, blocks: list[Block]) -> list[ft.Control]:
        source = self.screen.game, blocks
        return (
            [self.ui.kept(key, source, lambda: self.ui.card(*self.view.kept(key, blocks)))] if blocks else []
        )

    def latest(self) -> list[ft.Control]:
        ui, lines, unshown = self.ui, self.screen.latest, self.screen.unshown

        def card() -> ft.Control:
            parts = [self.view.line(line) for line in reversed(lines)]
            if unshown:
                log = partial(show_log, self.page)
                parts.append(ui.button(f"{unshown} more in the log", log, icon="scroll", fill=True))
            return ui.card(*parts, title="Just now", spacing=2)

        return [ui.kept("latest", (self.screen.game, lines, unshown), card)] if lines else []


def fitted(actions: list[Button], width: float) -> list[Button]:
    """Where a row of buttons is tight, their icons go, so that no word is broken."""
    if sum(map(_room, actions)) * _LETTER <= width:
        return actions
    return [replace(button, icon="") for button in actions]


def _room(button: Button) -> int:
    """In letters: its share of the row."""
    longest = max(map(len, f"{button.label} {button.detail}".split()), default=1)
    return (
        max(longest, min(len(button.label), 10), len(button.label) // 2)
        + (4 if button.icon or button.owner else 0)
        + (5 if button.tone == "primary" else 3)
    )
