"""Packing up for the month, and picking the game up again."""

from functools import partial

import flet as ft

from referee.club.upkeep import backups_of
from referee.console.blocks import Painter
from referee.console.cautions import ask_for_fresh_code
from referee.console.history.figures import totals_table
from referee.console.history.papers import edit_button, gazette_button, paper, picture_button
from referee.console.history.tab import WIDEST
from referee.console.page import Page
from referee.console.shell import Console
from referee.drawing.palette import GOLD, TITLE
from referee.engine.errors import Refusal
from referee.engine.words import counted, listed
from referee.engine.world import GM
from referee.history.campaigns import campaign_of, evenings_of
from referee.history.gazette import file_name
from referee.history.packing_sheet import packing_sheet
from referee.history.recap import Recap, awaits_recap, recap_of
from referee.sitting.log import is_over
from referee.store.photos import clean_photo
from referee.table import switches, taps, ticks
from referee.table.notes import add_note


def recap_cards(console: Console, game: str) -> list[ft.Control]:
    """For the game's own page: a short recap, from when it is opened on a new evening to the first move."""
    ui, table = console.ui, console.venue.table
    if not awaits_recap(table, game):
        return []
    recap, more = recap_of(table, game), partial(console.go, f"/history/{game}/resume")
    parts: list[ft.Control] = [ui.text(line.text) for line in recap.story[-2:]]
    parts.append(ui.button("Recap, and set out the board", more, icon="scroll", left=True, id="recap"))
    return [ui.card(*parts, title=f"Last played {recap.when}", spacing=6, key="recap")]


class _Pause(Page):
    game: str

    def open(self, game: str = "", *_: str) -> None:
        self.game, self.back = game, f"/game/{game}"

    def banner(self, recap: Recap, *notes: str) -> ft.Control:
        ui = self.ui
        self.title, lines = recap.title, [recap.waiting]
        if recap.locked:
            lines.append(f"Orders are locked in by {listed(recap.locked)}.")
        if recap.parked:
            lines.append(f"Still to be fought on the table: {listed(recap.parked)}.")
        words = [
            ui.text(recap.headline, TITLE, ui.theme.on_bar, bold=True),
            *(ui.text(line, colour=GOLD) for line in lines if line),
            *(ui.text(note, colour=ui.theme.on_bar) for note in notes),
        ]
        return ft.Container(ui.column(words, 4), bgcolor=ui.theme.bar, border_radius=12, padding=16)

    def sheet(self, recap: Recap) -> ft.Control:
        make = partial(packing_sheet, self.table, self.game)
        name = file_name(recap.title, "packing up")
        return paper(self.console, "The packing-up sheet", name, make, "Every piece and where it stands")


class PackPage(_Pause):
    subtitle = "Packing up"

    def build(self) -> ft.Control:
        ui, recap, campaign = self.ui, recap_of(self.table, self.game), campaign_of(self.table, self.game)
        photo = ui.file_button(
            "Add a photo of the table",
            self._photo,
            photo=True,
            icon=ft.Icons.PHOTO_CAMERA_OUTLINED,
            left=True,
        )
        tonight = evenings_of(self.table, campaign)[-1]
        over = is_over(self.table.row(self.game))
        keep = [
            *([] if over else [self.sheet(recap)]),
            gazette_button(self.console, campaign, tonight, "Tonight's gazette"),
            edit_button(self.console, self.game),
            picture_button(self.console, self.table.row(self.game)),
            photo,
            *([self.sheet(recap)] if over else []),
        ]
        check = [
            ui.muted("Count the board against these before it goes in the box."),
            totals_table(ui, recap.totals, recap.names),
        ]
        if (todo := ticks.whole_list(self.table, self.game)[1]) and todo.left:
            behind = f"The to-do list still has {counted(len(todo.left), 'line')}, so the board may differ."
            check.append(ui.muted(f"{behind} Next time, Referee can list the whole position to set out."))
        cards = ui.beside(
            [ui.card(*keep, title="To take home", spacing=6)],
            [ui.card(*check, title="Check the board")] if recap.totals and not over else [],
        )
        banner = self.banner(
            recap, f"Everything is saved already{'' if over else ', even in the middle of a battle'}."
        )
        return ui.with_foot(
            ui.page([banner, cards], WIDEST),
            [ui.button("Done for tonight", self._done, tone="primary", expand=1)],
        )

    def _photo(self, name: str, content: bytes) -> None:
        add_note(self.table, self.game, "The table, before packing up.", photo=clean_photo(content))
        self.console.toast("The photo is in the chronicle.")

    def _done(self) -> None:
        switches.pack_up(self.table, self.game)
        backups_of(self.table).take_if_due(force=True)
        self.console.go("/")


class ResumePage(_Pause):
    subtitle = "Where you left off"

    def build(self) -> ft.Control:
        ui, recap = self.ui, recap_of(self.table, self.game)
        painter = Painter(self.console, self.game)
        story = [painter.line(line) for line in recap.story] or [ui.muted("Nothing has happened yet.")]
        check = [totals_table(ui, recap.totals, recap.names)] if recap.totals else []
        if ticks.whole_list(self.table, self.game)[1]:
            detail = "Lists every piece to put on a bare board"
            set_out = ui.button("Set out the board", self._set_out, icon="flag", detail=detail, left=True)
            check.insert(0, set_out)
        check += [
            self.sheet(recap),
            ui.button(
                "Set the position",
                self._correct,
                icon="pencil",
                detail="If play went on without Referee",
                left=True,
            ),
        ]
        cards = ui.beside(
            [ui.card(*check, title="Check the board")], [ui.card(*story, title="The story so far", spacing=6)]
        )
        foot = [
            ui.button(
                "Fresh QR code",
                partial(ask_for_fresh_code, self.console, self.game),
                icon=ft.Icons.QR_CODE,
                expand=1,
            ),
            ui.button(
                "To the table",
                partial(self.console.go, f"/game/{self.game}"),
                icon="move",
                tone="primary",
                expand=1,
            ),
        ]
        return ui.with_foot(ui.page([self.banner(recap, f"Last played {recap.when}."), cards], WIDEST), foot)

    def _set_out(self) -> None:
        ticks.set_out(self.table, self.game)
        self.console.go(f"/game/{self.game}/todo")

    def _correct(self) -> None:
        errands = self.table.screen(self.game, GM).errands
        if not errands:
            raise Refusal("This game is over. Undo its last move to change the position.")
        taps.take_up(self.table, self.game, GM, errands[0].id)
        self.console.go(f"/game/{self.game}")
