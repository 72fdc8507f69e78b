"""The luck ledger, for the player who says that the dice are rigged."""

from itertools import groupby

import flet as ft

from referee.console.blocks import Painter
from referee.console.history.tab import WIDEST, Tab
from referee.drawing.charts import histogram
from referee.drawing.palette import LEAD, LIVERIES
from referee.engine.words import counted, listed
from referee.history.campaigns import Campaign, names_in
from referee.history.chronicle import Search, passages
from referee.history.luck import HANDS, Account, LuckLedger, Tally, luck_ledger, one_in


class LuckTab(Tab):
    def open(self) -> None:
        self.kept: tuple[object, LuckLedger] | None = None

    def build(self, campaign: Campaign) -> ft.Control:
        ui, row = self.ui, self.row_in(campaign)
        if self.kept is None or self.kept[0] != (row.entries, row.rewinds):
            record = passages(self.table, row, range(1, row.entries + 1), Search())
            self.kept = (row.entries, row.rewinds), luck_ledger(record)
        ledger, names, painter = self.kept[1], names_in(row), Painter(self.console, self.game)
        if not (ledger.accounts or ledger.tallies):
            return ui.page([ui.card(ui.muted("No dice have been rolled in the open yet."))], 620)
        results: list[ft.Control] = [
            ui.card(
                *(self._account(a, names.get(a.owner, a.owner.title())) for a in accounts),
                title=f"Luck · {HANDS[hand]}",
            )
            for hand, accounts in groupby(ledger.accounts, lambda account: account.hand)
        ]
        if ledger.flukes:
            rare = [
                ui.column(
                    [
                        ui.text(one_in(line.chance or 0), bold=True),
                        painter.line(line.model_copy(update={"chance": None})),
                    ],
                    2,
                )
                for line in ledger.flukes
            ]
            caveat = ui.muted(f"Among {counted(ledger.rolls, 'roll')}, some are bound to be rare.")
            results.append(ui.card(caveat, *rare, title="The least likely rolls"))
        faces = [self._tally(tally) for tally in ledger.tallies]
        return ui.page([ui.beside(results, faces)] if results else faces, WIDEST if results else 620)

    def _account(self, account: Account, name: str) -> ft.Control:
        ui = self.ui
        detail = f"Got {account.actual:g}, due {account.expected:.1f}, in {counted(account.rolls, 'roll')}"
        detail += f"\n{account.verdict}"
        colour = ui.theme.good if account.balance >= 0 else ui.theme.danger
        balance = ui.text(f"{account.balance:+.1f}".replace("-", "−"), LEAD, colour, bold=True)
        return ft.Row([ui.badge(account.owner), ui.named(name, detail, bold=True), balance], spacing=8)

    def _tally(self, tally: Tally) -> ft.Control:
        ui, die, classes = self.ui, tally.die, tally.classes()
        counts = {face: tally.faces[face] for face in die.faces}
        due = None if die.marks else tally.rolled / die.sides
        chart = histogram(counts, ui.theme, owner=die.colour if die.colour in LIVERIES else "", expected=due)
        listing = "; ".join(f"{face}: {seen} of {share:.0f} due" for face, (seen, share) in classes.items())
        parts = [ui.drawing(chart, listing), ui.text(f"{tally.rolled} thrown. {tally.verdict}")]
        if die.marks:
            shares = listed(f"{share:.0f}" for _, share in classes.values())
            parts.append(ui.muted(f"Its numbers are not equally likely. From the left, {shares} were due."))
        return ui.card(*parts, title=f"{die.name} · {HANDS[tally.hand]}", spacing=4)
