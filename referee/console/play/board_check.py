"""The card with which the GM checks the real board, a region at a time."""

from functools import partial

import flet as ft

from referee.console.play.playing import Playing
from referee.console.play.todo import tick_row
from referee.drawing.palette import LEAD
from referee.screens.board_check import BoardCheck, PlaceToCheck
from referee.table import checking


def check_card(page: Playing, check: BoardCheck) -> ft.Control:
    ui = page.ui
    titles = [
        ui.label(f"Check the board · {check.number + 1} of {check.regions}"),
        ui.text(check.region, LEAD, bold=True),
    ]
    stop = ui.icon_button(ft.Icons.CLOSE, "Stop checking", partial(checking.finish, page.table, page.game))
    head = ft.Row([ft.Column(list(titles), spacing=0, tight=True, expand=True), stop])
    progress = ft.ProgressBar(check.seen / check.total, color=ui.theme.good, bgcolor=ui.theme.well)
    hint = ui.muted("Tick each place that matches. If not, mend the board and tick, or correct the app.")
    card = ui.card(
        head, progress, hint, *(_row(page, place) for place in check.places), spacing=6, key="check"
    )
    card.border = ft.Border.all(2, ui.theme.accent)
    return card


def _row(page: Playing, place: PlaceToCheck) -> ft.Control:
    ui, table, game = page.ui, page.table, page.game
    if place.seen:
        back = partial(checking.take_back, table, game, place.id)
        tick, beside = None, ui.icon_button(ft.Icons.UNDO, f"Take back: {place.name}", back)
    else:
        correct = partial(checking.correct, table, game, place.place)
        tick = partial(checking.confirm, table, game, [place.id])
        beside = ui.icon_button(ft.Icons.EDIT_OUTLINED, f"Correct the app: {place.name}", correct)
    return tick_row(ui, place.id, f"{place.name}: {place.holding}", "", tick, beside, place.owner)


def check_actions(page: Playing, check: BoardCheck) -> list[ft.Control]:
    ui, table, game = page.ui, page.table, page.game
    left, last = [place.id for place in check.places if not place.seen], check.number + 1 == check.regions

    def go_on() -> None:
        if last:
            checking.finish(table, game)
        else:
            checking.turn_to(table, game, check.number + 1)

    def all_match() -> None:
        checking.confirm(table, game, left)
        go_on()

    back = partial(checking.turn_to, table, game, check.number - 1)
    buttons = [ui.button("Previous", back, expand=2, key=f"previous {check.number}")] if check.number else []
    if left:
        buttons.append(ui.button("Skip", go_on, expand=2, key=f"skip {check.number}"))
    label = "All match" if left else "Finish" if last else "Next"
    return [*buttons, ui.button(label, all_match, tone="primary", expand=3, key=f"match {check.number}")]
