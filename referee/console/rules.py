"""Rules help: why a number is what it is, whose rule that is, and the GM's own precedents."""

from dataclasses import dataclass
from functools import partial

import flet as ft

from referee.club.precedents import Explained, club_rules, drop_precedent, explain, note_precedent
from referee.console.primer import primer_parts
from referee.console.shell import Console
from referee.screens.learning import matches, primer_of

_MOST_SHOWN = 30


@dataclass(slots=True)
class _Reading:
    sought: str = ""
    noting: str = ""
    note: str = ""


def show_rules(console: Console, game: str, numbers: str | None, why: str = "") -> None:
    """With no numbers, the whole rule book and a search box."""
    ui, table, reading = console.ui, console.venue.table, _Reading()

    def save(rule: Explained) -> None:
        note_precedent(table.club, rule.rules, rule.number, reading.note)
        reading.noting = reading.note = ""

    def one(rule: Explained) -> ft.Control:
        parts: list[ft.Control] = [
            ui.label(f"Rule {rule.number} · {rule.section}".rstrip(" ·")),
            *(ui.text(f"At this club: {change}", colour=ui.theme.good, bold=True) for change in rule.changes),
            *(ui.text(row, colour=ui.theme.good) for row in rule.table),
            ui.text(rule.text),
        ]
        for precedent in rule.precedents:
            drop = partial(drop_precedent, table.club, rule.rules, rule.number, precedent)
            ask = partial(console.confirm, "Delete this precedent?", "Delete", drop, danger=True)
            text = ui.text(f"Precedent: {precedent}", colour=ui.theme.good, expand=True)
            parts.append(ft.Row([text, ui.icon_button(ft.Icons.DELETE_OUTLINE, "Delete the precedent", ask)]))
        origin = ft.Container(ui.muted(f"{rule.origin}."), expand=True)
        if reading.noting == rule.number:
            field = ui.field(
                "Your ruling", reading.note, partial(setattr, reading, "note"), lines=2, focus=True
            )
            parts += [
                origin.content or origin,
                field,
                ui.button("Keep this ruling", partial(save, rule), tone="primary"),
            ]
        else:
            begin = partial(setattr, reading, "noting", rule.number)
            parts.append(
                ft.Row([origin, ui.button("Note a ruling", begin, tone="quiet", id=f"note {rule.number}")])
            )
        return ui.column([*parts, ft.Divider(height=1)], 4)

    def build() -> list[ft.Control]:
        found, top = explain(table, game, numbers), list[ft.Control]()
        if why:
            top.append(ft.Container(ui.text(why), bgcolor=ui.theme.well, border_radius=10, padding=12))
        if numbers is None:
            top.append(
                ft.Container(
                    ui.field("Find a rule", reading.sought, partial(setattr, reading, "sought"), live=True),
                    padding=ft.Padding.only(top=6),
                )
            )
            sought = reading.sought.strip().casefold()
            numbered = [rule for rule in found if rule.number.casefold() == sought]
            found = numbered or [rule for rule in found if matches(sought, f"{rule.section} {rule.text}")]
            primer = None if numbered else primer_of(table.position(game))
            brief = primer_parts(console, primer, sought) if primer else []
            top += brief if brief or found else [ui.muted("Nothing in the rules has all of those words.")]
        club, foot = club_rules(table, game), list[ft.Control]()
        own = [ui.text(change, colour=ui.theme.good) for change in club.changes]
        if own and numbers is not None:
            foot.append(ui.fold(club.title, lambda: own))
        elif own and not reading.sought.strip():
            top.append(ui.column([ui.label(club.title), *own, ft.Divider(height=1)], 4))
        more = len(found) - _MOST_SHOWN
        rest = [ui.muted(f"There are {more} more. Search by a word or a number.")] if more > 0 else []
        return [*top, *map(one, found[:_MOST_SHOWN]), *rest, *foot]

    console.show("Why" if why else "The rules", build)
