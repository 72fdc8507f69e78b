"""What each of the editor's tools shows beside the plan."""

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING, Any

import flet as ft

from referee.boards import edits
from referee.boards.checks import oddities
from referee.boards.editor import Editor
from referee.boards.layout import spread_out
from referee.boards.model import Board
from referee.boards.text import tidy
from referee.console.kit import TARGET, Action
from referee.drawing.ground import tints
from referee.drawing.palette import MAP_INK
from referee.engine.words import counted, listed
from referee.table import boards

if TYPE_CHECKING:
    from referee.console.boards.editor import EditorPage
    from referee.console.shell import Console

_MOST_LISTED = 30
_LINK_KINDS = {
    "border": ("Border", "Tap two territories to link them, or a link to take it away."),
    "lane": ("Sea lane", "Tap two territories, or a link, to make a sea lane."),
    "one-way": ("One-way", "Tap where it starts, then where it leads. Tap one to turn it round."),
}

Controls = list[ft.Control]
Fill = Callable[[Board], Board]


def game_rows(
    console: "Console", key: str, board: Board, mend: Callable[[str, Fill], Action] | None = None
) -> Controls:
    """Each board game, with what the board lacks for it. `mend` gives the action that fills a lack in."""
    ui, rows = console.ui, Controls()
    for game, lacks in boards.suitability(board):
        if not lacks:
            detail = "The board suits it"
        else:
            detail = f"The board isn't ready for {game.usual_players} players" if mend else lacks[0].text
        play = partial(console.go, f"/new/{game.name}/{key}")
        start = play if board.territories else partial(console.toast, "Place some territories first.")
        rows.append(
            ui.button(game.title, start, icon=game.icon, detail=detail, id=f"Play {game.name}", left=True)
        )
        for number, lack in enumerate(lacks if mend else []):
            aside = "Or play without it: the game's set-up offers that." if lack.switch_off else ""
            row = [ui.icon("cross", ui.theme.danger, 14), ui.named(lack.text, aside)]
            if lack.fill and mend:
                row.append(ui.button("Fill in", mend(game.title, lack.fill), id=f"Fill {game.name} {number}"))
            rows.append(ft.Container(ft.Row(row, spacing=8), padding=ft.Padding.only(left=10)))
    return rows


class Panels:
    def __init__(self, page: "EditorPage") -> None:
        self.page, self.ui, self.console = page, page.ui, page.console
        self.editor, self.board = page.editor, page.editor.board

    def build(self) -> Controls:
        if self.editor.awaiting:
            what = (
                self.board.called(self.editor.chosen) if self.editor.awaiting == "move" else "the new ocean"
            )
            return [
                self._prompt(f"Tap where {what} belongs."),
                self.ui.button("Cancel", self._set(awaiting="")),
            ]
        return {
            "place": self._place,
            "link": self._link,
            "group": self._group,
            "mark": self._mark,
            "seas": self._seas,
            "check": self._check,
            "board": self._board,
        }[self.editor.tool]()

    def _prompt(self, words: str) -> ft.Control:
        return self.ui.text(words, bold=True)

    def _set(self, **state: Any) -> Action:
        def change(editor: Editor) -> None:
            for name, value in state.items():
                setattr(editor, name, value)

        return self.page.doing(change)

    def _apply(self, label: str, change: Fill) -> Action:
        return self.page.doing(lambda editor: editor.apply(label, change(editor.board)))

    def _place(self) -> Controls:
        ui, editor, unnamed = self.ui, self.editor, self.editor.unnamed()
        if editor.names:
            parts = [self._prompt(f"Tap where {editor.names[0]} lies.")]
            if later := editor.names[1:]:
                parts.append(ui.muted(f"Then {', '.join(later[:4])}{'…' if later[4:] else '.'}"))
        elif editor.chosen:
            parts = [self._prompt("Name it, or tap the next territory.")]
        else:
            parts = [self._prompt("Tap the middle of each territory.")]
            parts.append(ui.muted("Pinch to zoom. Tap a dot to name, move or delete it."))
        if editor.chosen:
            parts += self._chosen(editor.chosen in unnamed, self._next_name)
        buttons = [ui.button("Name from a list", self._ask_for_names, fill=True)]
        if unnamed:
            label = "Next unnamed" if editor.chosen else "Name one by one"
            buttons.insert(
                0, ui.button(label, self._next_name, detail=f"{len(unnamed)} to go", id="Name", fill=True)
            )
        return [*parts, ui.grid(buttons, len(buttons))]

    def _chosen(self, unnamed: bool = False, then: Action | None = None) -> Controls:
        ui, place = self.ui, self.editor.chosen
        name = edits.places(self.board)[place].name
        field = self.page.field(
            f"name {place}",
            f"Name for number {name}" if unnamed else "Name",
            "" if unnamed else name,
            lambda editor, words: editor.rename(place, words),
            then=then,
        )
        field.expand = True
        buttons = [
            ui.button("Move", self._set(awaiting="move")),
            ui.icon_button(
                ft.Icons.DELETE_OUTLINE,
                "Delete it",
                self.page.doing(lambda e: e.remove(place)),
                ui.theme.danger,
            ),
        ]
        return [ft.Row([field, *buttons], spacing=6, key="chosen")]

    def _next_name(self) -> None:
        page = self.page
        page.edit(Editor.choose_next_unnamed)
        if place := page.editor.chosen:
            page.focus(f"name {place}")
            page.bring(place)

    def _ask_for_names(self) -> None:
        ui, typed = self.ui, {"names": "\n".join(self.editor.names)}
        numbered = len(self.editor.unnamed())
        first = f"The first {numbered} go to the numbered territories, in order. " if numbered > 1 else ""
        hint = f"One name a line, or with commas between. {first}Each new tap on the map takes the next name."

        def use() -> None:
            self.page.edit(lambda editor: editor.name_from_list(typed["names"]))
            self.console.close()

        def build() -> Controls:
            field = ui.field(
                "Names", typed["names"], partial(typed.__setitem__, "names"), lines=5, focus=True
            )
            field.max_lines = 8
            return [ui.muted(hint), field, ui.button("Use these names", use, tone="primary")]

        self.console.show("Name from a list", build)

    def _link(self) -> Controls:
        ui, editor, board = self.ui, self.editor, self.board
        prompt = _LINK_KINDS[editor.link_kind][1]
        if editor.chosen:
            prompt = f"Now tap the territory to link {board.called(editor.chosen)} to."
        kinds = [
            ui.button(label, self._set(link_kind=kind), selected=kind == editor.link_kind, fill=True)
            for kind, (label, _) in _LINK_KINDS.items()
        ]
        parts = [ui.grid(kinds, 3), self._prompt(prompt)]
        if editor.chosen in board.at:
            others = [board.called(other) for other in board.neighbours[editor.chosen]]
            return [*parts, ui.muted(f"It leads to {listed(others)}." if others else "It leads nowhere yet.")]
        suggested = len(editor.suggestions())
        if suggested and editor.suggesting:
            accept = ui.button(
                f"Accept {counted(suggested, 'suggested link')}",
                self.page.doing(Editor.accept_suggestions),
                tone="primary",
                id="Accept",
                expand=1,
            )
            parts.append(ft.Row([accept, ui.button("Hide", self._set(suggesting=False))], spacing=6))
            parts.append(ui.muted("They are dotted. Tap one to accept it alone."))
        elif suggested:
            parts.append(
                ui.button("Suggest links between near neighbours", self._set(suggesting=True), id="Suggest")
            )
        return parts

    def _swatch(self, colour: str, name: str, on_tap: Action, *, held: bool) -> ft.Control:
        tick = self.ui.icon("tick", MAP_INK, 18) if held else None
        disc = ft.Container(
            tick, bgcolor=colour, width=34, height=34, border_radius=17, alignment=ft.Alignment.CENTER
        )
        button = ft.IconButton(
            disc, on_click=self.console.handler(on_tap), width=TARGET, height=TARGET, padding=0
        )
        return ft.Semantics(content=button, label=name, identifier=name, container=True, selected=held)

    def _group(self) -> Controls:
        ui, page, board, held = self.ui, self.page, self.board, self.editor.group_in_hand
        add = ui.button("New group", page.doing(Editor.add_group), icon=ft.Icons.ADD, expand=1)
        if not board.continents:
            return [self._prompt("Tap the territories of the first continent or kingdom."), ft.Row([add])]
        choices = [
            ui.button(
                f"{group.name} · {len(board.members[group.id])}",
                self._set(group=group.id),
                selected=group == held,
                id=f"Paint {group.name}",
                key=group.id,
            )
            for group in board.continents
        ]
        if held is None:
            return [self._prompt("Choose a continent or kingdom."), ft.Row([add]), ui.chips(choices)]
        name = page.field(
            f"group {held.id}",
            "Continent or kingdom",
            "" if held.name.removeprefix("Group ").isdecimal() else held.name,
            lambda editor, words: editor.change_group(name=words),
            hint=held.name,
        )
        name.expand = True
        colour = tints(board)[held.id]
        loose = sum(not land.continent for land in board.territories)
        bonus = ui.stepper(
            "Bonus",
            held.bonus,
            lambda bonus: page.edit(lambda editor: editor.change_group(bonus=bonus)),
            -999,
            999,
            "For holding all of it",
        )
        delete = ui.icon_button(
            ft.Icons.DELETE_OUTLINE, "Delete the group", page.doing(Editor.remove_group), ui.theme.danger
        )
        left = ui.text(
            f"{loose} in no group" if loose else "All are in a group", colour=ui.theme.muted, expand=True
        )
        return [
            self._prompt(f"Tap the territories of {held.name}."),
            ft.Row(
                [self._swatch(colour, "Colour", self._ask_for_colour, held=False), name, delete], spacing=4
            ),
            ft.Row([left, add]),
            bonus,
            ui.chips(choices),
        ]

    def _ask_for_colour(self) -> None:
        held = tints(self.board)[self.editor.group]

        def choose(colour: str) -> None:
            self.console.close()
            self.page.edit(lambda editor: editor.change_group(colour=colour))

        def build() -> Controls:
            colours = edits.GROUP_COLOURS.items()
            return [
                self.ui.chips(
                    [self._swatch(c, name, partial(choose, c), held=c == held) for name, c in colours]
                )
            ]

        self.console.show("Choose a colour", build)

    def _marks(self) -> ft.Control:
        held = "seas" if self.editor.tool == "seas" else self.editor.mark
        choices = [
            ("Capitals", "capital", self._set(tool="mark", mark="capital", chosen="")),
            ("Arctic", "arctic", self._set(tool="mark", mark="arctic", chosen="")),
            ("Oceans", "seas", self._set(tool="seas", chosen="")),
        ]
        buttons = [
            self.ui.button(label, act, selected=kind == held, fill=True) for label, kind, act in choices
        ]
        return self.ui.grid(buttons, 3)

    def _mark(self) -> Controls:
        prompt, use = {
            "capital": ("Tap each kingdom's capital.", "AYLA needs one in each kingdom."),
            "arctic": ("Tap each territory that lies in the Arctic.", "Revised Risk uses the Arctic."),
        }[self.editor.mark]
        marked = sum(getattr(land, self.editor.mark) for land in self.board.territories)
        return [
            self._marks(),
            self._prompt(prompt),
            self.ui.muted(f"{marked} marked. {use} Tap again to unmark."),
        ]

    def _seas(self) -> Controls:
        ui, chosen, oceans = self.ui, self.editor.chosen, self.board.oceans
        choices = [
            ui.button(ocean.name, self._set(chosen=ocean.id), selected=ocean.id == chosen, key=ocean.id)
            for ocean in oceans
        ]
        add = ui.button("New ocean", self._set(awaiting="ocean"), icon=ft.Icons.ADD, key="add")
        if chosen and chosen not in self.board.at:
            prompt = f"Tap the coasts of {self.board.called(chosen)}, and the oceans that it touches."
            return [self._marks(), self._prompt(prompt), *self._chosen(), ui.chips([add, *choices])]
        prompt = "Choose an ocean, or add one." if oceans else "Add an ocean, then tap its coasts."
        return [self._marks(), self._prompt(prompt), ui.chips([add, *choices])]

    def _picture_button(self, label: str, detail: str = "") -> ft.Control:
        add = partial(boards.add_picture, self.page.club, self.page.key)
        return self.ui.file_button(label, add, icon=ft.Icons.IMAGE_OUTLINED, detail=detail, left=True)

    def _check(self) -> Controls:
        ui, page, board, editor = self.ui, self.page, self.board, self.editor
        parts: Controls = []
        if editor.picture_name and not board.picture:
            parts.append(self._picture_button("Add its picture", f"If you have {editor.picture_name}"))
        found = oddities(board)
        parts += [ui.label("Warnings")] if found or editor.notes else []
        parts += [ui.muted(note) for note in editor.notes[:_MOST_LISTED]]
        if editor.notes:
            parts.append(ui.button("Clear the import's notes", self._set(notes=[]), tone="quiet", left=True))

        def warnings(start: int, stop: int) -> Controls:
            return [
                ui.button(
                    odd.text, partial(page.point_out, odd.places), icon=ft.Icons.WARNING_AMBER, left=True
                )
                for odd in found[start:stop]
            ]

        parts += warnings(0, 3)
        if found[3:]:
            parts.append(
                ui.fold(f"{len(found) - 3} more", partial(warnings, 3, 3 + _MOST_LISTED), "warnings")
            )
        if board.one_way:
            mend = self._apply("Make links two-way", edits.make_two_way)
            parts.append(ui.button("Make every link two-way", mend))
        if board.territories and not found:
            good = ui.text("Every territory can be reached, and no name is repeated.", expand=True)
            parts.append(ft.Row([ui.icon("tick", ui.theme.good), good]))
        games = game_rows(
            self.console, page.key, board, lambda title, fill: self._apply(f"Fill in for {title}", fill)
        )
        return [*parts, ui.label("Play on it"), *games]

    def _board(self) -> Controls:
        ui, page, board = self.ui, self.page, self.board

        def switch(label: str, name: str, detail: str) -> ft.Control:
            def flip(on: bool) -> None:
                page.edit(lambda editor: editor.change_board(label, **{name: on}))

            return ui.switch(label, getattr(board, name), flip, detail)

        def button(label: str, detail: str, change: Fill) -> ft.Control:
            return ui.button(label, self._apply(label, change), detail=detail, left=True)

        parts: Controls = [
            page.field(
                "board", "The board's name", board.name, lambda e, w: e.change_board("Rename it", name=w)
            ),
            page.field(
                "credit", "Credit", board.credit, lambda e, w: e.change_board("Credit", credit=tidy(w))
            ),
            self._picture_button("Change the picture" if board.picture else "Lay a picture under it"),
        ]
        outlined = any(land.outline for land in board.territories)
        if board.picture:
            parts.append(button("Take the picture away", "", lambda board: board.changed(picture="")))
        elif len(board.borders) > 1 and not outlined and not board.oceans:
            parts.append(button("Lay it out afresh", "Evenly, going by the links", spread_out))
        parts.append(switch("Round the world", "wraps", "The left edge meets the right"))
        if outlined:
            parts.append(switch("Wide borders", "bands", "Room for pieces to stand on them"))
            parts.append(button("Drop the outlines", "Keep only the centre points", edits.drop_outlines))
        export = partial(boards.export_board, page.club, page.key)
        detail = "One file to share, with any picture inside"
        return [*parts, ui.save_button("Export", export, icon=ft.Icons.SAVE_ALT, detail=detail, left=True)]
