"""The row of players over the map: who is awaited, who has locked, and how each stands."""

from functools import partial

import flet as ft

from referee.console.widgets import Widgets, outline
from referee.drawing.palette import SMALL
from referee.drawing.svg import ems
from referee.screens.screen import SeatShown

_NARROWEST = 70
_GAP = 4
_EDGES = 14
_BADGE = 18


def seat_chips(ui: Widgets, seats: list[SeatShown], width: float) -> ft.Control:
    columns = max(1, len(seats) if width >= _NARROWEST * len(seats) else -(-len(seats) // 2))
    room = (width + _GAP) / columns - _GAP - _EDGES
    notes = fitting([seat.note for seat in seats], room)
    chips = [
        ui.kept(f"seat {seat.seat}", (seat, note), partial(_chip, ui, seat, note))
        for seat, note in zip(seats, notes, strict=True)
    ]
    chips += [ft.Container(expand=True) for _ in range(-len(chips) % columns)]
    rows = [ft.Row(chips[start : start + columns], spacing=_GAP) for start in range(0, len(chips), columns)]
    return rows[0] if len(rows) == 1 else ui.column(rows, _GAP)


def fitting(notes: list[str], room: float) -> list[str]:
    """Everybody's note whole, or else as much of each as makes sense and fits.

    >>> fitting(["9 held · 2 cards", "12 held"], 60)
    ['9 held', '12 held']
    >>> fitting(["Chieftain of Ito", "King"], 70), fitting(["Chieftain of Ito", "King"], 40)
    (['Chieftain', 'King'], ['', ''])
    """
    for cut in ("\n", " · ", " of "):
        notes = [note.partition(cut)[0] for note in notes]
        if all(ems(note) * SMALL * 0.94 <= room for note in notes):
            return notes
    return [""] * len(notes)


def _chip(ui: Widgets, seat: SeatShown, note: str) -> ft.Control:
    name = ui.kept(f"name {seat.seat}", seat.name, partial(_name, ui, seat))
    under = seat.state if seat.state in ("locked", "absent") else note or seat.state
    colour = ui.theme.good if under == "locked" else ui.theme.muted
    waiting = seat.state == "waiting"
    box = ft.Container(
        ft.Column([name, ui.text(under or " ", SMALL, colour, lines=1)], spacing=0, tight=True),
        bgcolor=ui.theme.card,
        border=outline(2, ui.theme.accent) if waiting else outline(1, ui.theme.line),
        border_radius=8,
        padding=ft.Padding.symmetric(horizontal=6 - waiting, vertical=4 - waiting),
    )
    spoken = ", ".join(filter(None, (seat.name, seat.note, seat.state)))
    return ft.Semantics(content=box, label=spoken, container=True, exclude_semantics=True, expand=True)


def _name(ui: Widgets, seat: SeatShown) -> ft.Control:
    name = ui.text(seat.name, SMALL, bold=True, lines=1, expand=True)
    return ft.Row([ui.badge(seat.seat, _BADGE), name], spacing=4)
