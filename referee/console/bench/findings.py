"""A run's findings as cards and charts."""

from collections.abc import Sequence

import flet as ft

from referee.console.widgets import Widgets
from referee.drawing.charts import Bar, bar_chart, histogram
from referee.drawing.palette import LEAD, SMALL, TITLE
from referee.engine.words import counted, listed, sentence
from referee.lab.comparing import length_shift, rate_shift
from referee.lab.findings import Findings, Share
from referee.lab.run import Run

_VERDICTS = {"strong": "Wins more than its share", "weak": "Wins less than its share", "": "Could be fair"}
_WAYS = {1: "up", -1: "down"}


def findings_cards(
    ui: Widgets, run: Run, caption: str, changed: Sequence[str], before: Findings | None
) -> list[ft.Control]:
    """`before` is an earlier run of the same game, players and board, whose figures are set beside these."""
    running, findings = run.running, run.findings()
    head: list[ft.Control] = [ui.text(caption, LEAD, bold=True), *map(ui.muted, changed)]
    if run.trouble:
        head.append(ui.text(run.trouble, colour=ui.theme.danger))
    if unfinished := findings.games - findings.finished:
        words = (
            f"{counted(unfinished, 'game')} didn't finish, and {'is' if unfinished == 1 else 'are'} left out."
        )
        head.append(ui.text(words, colour=ui.theme.danger))
    state = "So far" if running else "Findings" if findings.games == run.experiment.games else "Stopped early"
    if not findings.finished:
        waiting = "The bots are sitting down." if running else "No game was finished."
        return [ui.card(*head, ui.muted(waiting), title=state)]
    before = before if before and before.finished else None
    cards: list[ft.Control] = [ui.card(*head, _figures(ui, findings, before), title=state, spacing=6)]
    if before:
        cards.append(_shifts(ui, findings, before))
    if habits := [share for share in findings.by_habit if share.games]:
        was = {share.name: share for share in before.by_habit if share.games} if before else {}
        rows = [_habit(ui, findings, share, was.get(share.name)) for share in habits]
        chart = _chart(ui, findings, [Bar(sentence(s.name), s.rate, interval=s.interval) for s in habits])
        cards.append(ui.card(chart, *rows, title="Wins by habit"))
    if homes := sorted(findings.by_home, key=lambda share: -share.rate):
        chart = _chart(ui, findings, [Bar(s.title, s.rate, interval=s.interval) for s in homes])
        cards.append(ui.card(chart, _standouts(ui, findings, homes), title="Wins by home"))
    chart = _chart(ui, findings, [Bar(s.title, s.rate, s.name, s.interval) for s in findings.by_seat])
    cards.append(ui.card(chart, _standouts(ui, findings, findings.by_seat), title="Wins by seat"))
    spread = f"From {min(findings.lengths)} to {max(findings.lengths)} turns."
    lengths = ui.drawing(histogram(findings.lengths, ui.theme, across="Turns"), spread)
    return [*cards, ui.card(lengths, title="Length of games")]


def _figures(ui: Widgets, findings: Findings, before: Findings | None) -> ft.Control:
    was = f", was {before.median_turns:g}" if before else ""
    figures = {
        "games": f"{findings.finished:,}",
        f"turns (median){was}": f"{findings.median_turns:g}",
        "drawn": f"{findings.draws / findings.finished:.0%}",
    }
    tiles = [
        ui.column(
            [ui.text(n, TITLE, bold=True, centre=True), ui.text(what, SMALL, ui.theme.muted, centre=True)], 0
        )
        for what, n in figures.items()
    ]
    return ui.grid(tiles, len(tiles))


def _shifts(ui: Widgets, findings: Findings, before: Findings) -> ft.Control:
    """What has changed by more than luck would explain."""
    said = []
    if longer := length_shift(findings.lengths, before.lengths):
        said.append(f"Games are {'longer' if longer > 0 else 'shorter'}.")
    for shares, earlier in zip(_shares(findings), _shares(before), strict=True):
        was = {share.name: share for share in earlier}
        said += [
            f"{share.title}: {_WAYS[shift]} from {was[share.name].rate:.0%} to {share.rate:.0%}."
            for share in shares
            if share.name in was and (shift := rate_shift(share, was[share.name]))
        ]
    if not said:
        luck = "Nothing differs by more than luck would explain. More games would show a smaller difference."
        return ui.card(ui.text(luck), title="Beside the run before")
    caution = ui.muted("Each is more than luck would explain, though one figure in 20 passes by luck alone.")
    return ui.card(*map(ui.text, said), caution, title="Beside the run before", spacing=4)


def _shares(findings: Findings) -> list[list[Share]]:
    draws = Share("draws", "Draws", findings.draws, findings.finished)
    return [findings.by_habit, findings.by_home, findings.by_seat, [draws]]


def _chart(ui: Widgets, findings: Findings, bars: list[Bar]) -> ft.Control:
    drawing = bar_chart(
        bars, ui.theme, reference=findings.fair_share, reference_label="Fair share", form=".0%"
    )
    return ui.drawing(drawing, ", ".join(f"{bar.label} {bar.value:.0%}" for bar in bars))


def _habit(ui: Widgets, findings: Findings, share: Share, was: Share | None) -> ft.Control:
    low, high = share.interval
    verdict = _VERDICTS[findings.verdict(share)]
    detail = f"{verdict}: {low:.0%} to {high:.0%}, from {counted(share.games, 'game')}"
    rate: list[ft.Control] = [ui.text(f"{share.rate:.1%}", bold=True)]
    if was:
        rate.append(ui.muted(f"was {was.rate:.1%}"))
        rate.append(ui.muted("more than luck" if rate_shift(share, was) else "could be luck"))
    figures = ft.Column(rate, spacing=0, horizontal_alignment=ft.CrossAxisAlignment.END)
    return ft.Row([ui.named(share.title, detail), figures])


def _standouts(ui: Widgets, findings: Findings, shares: list[Share]) -> ft.Control:
    said = [
        f"{verdict.title()}: {listed(titles)}."
        for verdict in ("strong", "weak")
        if (titles := [share.title for share in shares if findings.verdict(share) == verdict])
    ]
    luck = "Whiskers are 95% intervals: one in 20 misses by luck."
    return ui.muted(" ".join([*(said or ["All could be fair."]), luck]))
