"""/data: exports, imports and backups."""

from functools import partial
from io import BytesIO

import flet as ft

from referee.club.losses import lost_by_restoring
from referee.club.restoring import restore
from referee.club.transfer import export_campaigns, import_archive
from referee.club.upkeep import backups_of
from referee.console.cautions import caution
from referee.console.history.tab import WIDEST
from referee.console.page import Page
from referee.engine.words import counted
from referee.history.campaigns import Campaign, all_campaigns, clock_text, date_text, find_campaign
from referee.history.chronicle import Search
from referee.history.gazette import file_name
from referee.history.records import Format, record
from referee.store.archive_format import SUFFIX
from referee.store.backups import Backup

_FORMATS: dict[Format, str] = {
    "html": "Web page",
    "md": "Markdown",
    "csv": "Spreadsheet",
    "jsonl": "JSON Lines",
}
_BACKUPS_SHOWN = 4


class DataPage(Page):
    title = "Your data"

    def open(self, *_: str) -> None:
        self.backups, self.chosen = backups_of(self.table), ""

    def build(self) -> ft.Control:
        ui = self.ui
        bring = ui.card(
            ui.muted("It is added beside what is here. Nothing is overwritten."),
            ui.file_button("Import a campaign", self._import, icon=ft.Icons.FILE_OPEN_OUTLINED, left=True),
            title="Import",
            spacing=6,
        )
        where = ui.card(
            ui.text(str(self.table.folder)),
            ui.muted("Everything is kept in this folder on the host, the players' secrets included."),
            title="The data folder",
            spacing=4,
        )
        return ui.page([ui.beside([*self._exports(), bring], [self._backups(), where])], WIDEST)

    def _exports(self) -> list[ft.Control]:
        ui, campaigns = self.ui, all_campaigns(self.table)
        if not campaigns:
            return []
        campaign = next((one for one in campaigns if one.id == self.chosen), campaigns[0])
        everything = ui.save_button(
            "Export everything",
            partial(self._archive, campaigns),
            icon=ft.Icons.ARCHIVE_OUTLINED,
            detail=f"{counted(len(campaigns), 'campaign')}, with boards, cards, photos and secrets",
            left=True,
        )
        others = [
            ui.button(c.name, partial(setattr, self, "chosen", c.id), selected=c is campaign)
            for c in campaigns
        ]
        alone = ui.save_button(
            f"Export only {campaign.name}",
            partial(self._archive, [campaign]),
            icon=ft.Icons.ARCHIVE_OUTLINED,
            detail="With the club's boards and cards, and its own secrets",
            left=True,
        )
        public = [
            ui.save_button(label, partial(self._record, campaign, form), fill=True)
            for form, label in _FORMATS.items()
        ]
        parts = [
            everything,
            *([ui.label("One campaign"), ui.chips(others), alone] if len(campaigns) > 1 else []),
            ui.muted(f"Or the public record of {campaign.name}, with no unrevealed secret:"),
            ui.grid(public, 2),
        ]
        return [ui.card(*parts, title="Export")]

    def _archive(self, campaigns: list[Campaign]) -> tuple[str, bytes]:
        file = BytesIO()
        export_campaigns(self.table, [campaign.id for campaign in campaigns], file)
        name = campaigns[0].name if len(campaigns) == 1 else "Every campaign"
        return file_name(name, suffix=SUFFIX), file.getvalue()

    def _record(self, campaign: Campaign, form: Format) -> tuple[str, bytes]:
        text = "".join(record(self.table, find_campaign(self.table, campaign.id), form, Search()))
        return file_name(campaign.name, "history", suffix=f".{form}"), text.encode(errors="replace")

    def _import(self, name: str, content: bytes) -> None:
        arrivals = import_archive(self.table, BytesIO(content))
        self.chosen = arrivals[0].campaign.id
        if notes := arrivals[-1].notes:
            told = [*(arrival.headline for arrival in arrivals), *notes]
            done = partial(self.ui.button, "Done", self.console.close, tone="primary")
            self.console.show("What has arrived", lambda: [*map(self.ui.text, told), done()])
        else:
            self.console.toast(" ".join(arrival.news for arrival in arrivals))

    def _backups(self) -> ft.Control:
        ui, backups = self.ui, list(enumerate(self.backups.all(), 1))

        def rows(some: list[tuple[int, Backup]]) -> list[ft.Control]:
            return [self._backup(number, backup) for number, backup in some]

        parts = [
            ui.muted("One is taken every five minutes of play, and when Referee closes."),
            *rows(backups[:_BACKUPS_SHOWN]),
        ]
        if earlier := backups[_BACKUPS_SHOWN:]:
            parts.append(ui.fold("Earlier backups", partial(rows, earlier)))
        now = ui.button("Back up now", self._take, icon=ft.Icons.BACKUP_OUTLINED, left=True)
        return ui.card(*parts, now, title="Backups")

    def _backup(self, number: int, backup: Backup) -> ft.Control:
        ui, when = self.ui, f"{date_text(backup.taken)}, {clock_text(backup.taken)}"
        notes = ["What a restore replaced"] if backup.replaced else []
        notes += [": ".join(game) for game in backup.games()[:1]]
        ask = partial(self._ask_to_restore, backup, when)
        button = ui.button("Restore", ask, name=f"Restore {when}", id=f"restore {number}", key=backup.name)
        return ft.Row([ui.named(when, "\n".join(notes), bold=True), button], key=backup.name)

    def _take(self) -> None:
        backup, new = self.backups.take_unless_held()
        held = f"Everything is in the backup of {clock_text(backup.taken)}. Nothing has changed since."
        self.console.toast("A backup has been taken." if new else held)

    def _ask_to_restore(self, backup: Backup, when: str) -> None:
        losses = [
            *(lost_by_restoring(self.table, backup) or ["Nothing that is here now would be lost."]),
            "Everything as it is now is kept as a backup, which you can restore in turn.",
        ]
        question = f"Take every game, board and card back to {when}?"
        caution(self.console, question, losses, "Restore", partial(self._restore, backup))

    def _restore(self, backup: Backup) -> None:
        restore(self.table, backup.name)
        self.console.toast("The backup is restored, on every device.")
