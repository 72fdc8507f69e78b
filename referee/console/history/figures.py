"""Small tables of figures, with a row for each player."""

from collections.abc import Mapping, Sequence

import flet as ft

from referee.console.widgets import Widgets
from referee.drawing.palette import SMALL
from referee.history.replay import Totals, kinds_in


def figures(
    ui: Widgets, heads: Sequence[str], rows: Sequence[tuple[str, str, Sequence[object]]]
) -> ft.Control:
    """A small table: for each owner and name, a figure under each heading."""

    def cells(texts: Sequence[ft.Text]) -> list[ft.Control]:
        right = ft.Alignment.CENTER_RIGHT
        return [
            ft.Container(text, width=max(44, 7.2 * len(head) + 10), alignment=right)
            for head, text in zip(heads, texts, strict=True)
        ]

    lines: list[ft.Control] = [
        ft.Row(
            [ft.Container(expand=True), *cells([ui.text(h, SMALL, ui.theme.muted) for h in heads])], spacing=4
        )
    ]
    for owner, name, values in rows:
        said = ", ".join(f"{head} {value}" for head, value in zip(heads, values, strict=True))
        parts = [ui.badge(owner), ui.text(name, expand=True, lines=1)]
        row = ft.Row([*parts, *cells([ui.text(str(value), bold=True) for value in values])], spacing=4)
        lines.append(
            ft.Semantics(content=row, label=f"{name}: {said}", exclude_semantics=True, container=True)
        )
    return ui.column(lines, 6)


def totals_table(
    ui: Widgets, totals: Totals, names: Mapping[str, str], kinds: Sequence[str] = ()
) -> ft.Control:
    kinds = kinds or kinds_in(totals)[:3]
    rows = [(seat, names.get(seat, seat), [mine.get(k, "") for k in kinds]) for seat, mine in totals.items()]
    return figures(ui, kinds, rows)
