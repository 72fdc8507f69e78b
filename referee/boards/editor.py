"""The board editor without its screen: the tool in hand, what a tap does with it, and undo."""

import re
from dataclasses import dataclass
from typing import Any, Literal

from referee.boards import edits
from referee.boards.changes import Change
from referee.boards.geometry import Point
from referee.boards.grid import Grid
from referee.boards.misspelling import Misspelling
from referee.boards.model import LONGEST_CREDIT, Board, Continent
from referee.boards.suggest import suggested_links
from referee.boards.text import tidy
from referee.engine.errors import Refusal, StaleError
from referee.engine.scene import border_id, places_in
from referee.engine.words import counted
from referee.engine.world import LONGEST_NAME, Model

Tool = Literal["place", "link", "group", "mark", "seas", "check", "board", "trace", "grid", "photo"]
Awaiting = Literal["", "move", "ocean", "crop", "square", "fit"]
MOST_UNDOS = 200
_MOST_BULK = 40_000
"""Outlines are large, and every tap stores all the undos, so the oldest go once they weigh this much."""


@dataclass(frozen=True, slots=True)
class Touch:
    """A tap on the map, in the board's units, and what lay under the finger."""

    x: float
    y: float
    place: str = ""
    line: tuple[str, str] | None = None


class Editor(Model):
    """All of it is stored after every tap, so a reload loses nothing."""

    board: Board
    undos: list[Change] = []
    redos: list[Change] = []
    tool: Tool = "place"
    chosen: str = ""
    """A territory, or with the seas tool an ocean."""
    awaiting: Awaiting = ""
    """What the next tap gives a position to."""
    corners: list[Point] = []
    """Those tapped so far, of the several that a crop, a squaring up or a grid's fitting awaits."""
    grid: Grid | None = None
    sea_taps: list[Point] = []
    brush: Literal["tap", "stroke", "rub"] = "tap"
    """Whether a finger on the map taps and drags it, or draws on it. On a grid, it can rub cells out."""
    sea_in_hand: bool = False
    link_kind: Literal["border", "lane", "one-way"] = "border"
    suggesting: bool = False
    declined: list[str] = []
    """Links that were taken away, and so aren't suggested again."""
    group: str = ""
    mark: Literal["capital", "arctic"] = "capital"
    names: list[str] = []
    """Names waiting for the next territories to be placed."""
    notes: list[str] = []
    """What the import had to mend."""
    misspelt: list[Misspelling] = []
    picture_name: str = ""
    """The picture that an imported map goes with."""
    shapes_name: str = ""
    run: str = ""
    on_trial: bool = False
    """It was opened blank, or as a copy, and has never been changed, so it needn't be kept."""

    def apply(self, label: str, board: Board, run: str = "") -> None:
        """Every change comes through here. Those of one `run`, like the letters of a name, undo as one."""
        if board == self.board:
            return
        before, grid = self.board, self.grid
        if run and run == self.run:
            earlier = self.undos.pop()
            before, label = earlier.undone(before), earlier.label
            grid = earlier.grid
        self.undos = [*self.undos, Change.between(before, board, label, grid)][-MOST_UNDOS:]
        while len(self.undos) > 3 and sum(change.bulk for change in self.undos) > _MOST_BULK:
            self.undos.pop(0)
        self.redos = []
        self._become(board)
        self.run, self.on_trial = run, False

    def drop_run(self) -> None:
        """Take back the run in progress as though it had never been, such as a name that came to nothing."""
        if self.run:
            self._become(self.undos.pop().undone(self.board))

    def undo(self) -> None:
        before = self.board
        self._step(self.undos, self.redos, "undo")
        if self.names and self.redos[-1].label.startswith("Place "):
            self.names = [t.name for t in before.territories if t.id not in self.board.at] + self.names

    def redo(self) -> None:
        self._step(self.redos, self.undos, "redo")
        if self.names and self.undos[-1].label == f"Place {self.names[0]}":
            self.names = self.names[1:]

    def _step(self, source: list[Change], target: list[Change], verb: str) -> None:
        if not source:
            raise Refusal(f"There is nothing to {verb}.")
        change = source.pop()
        board = change.undone(self.board)
        target.append(Change.between(self.board, board, change.label, self.grid))
        self.grid = change.grid
        self._become(board)

    def _become(self, board: Board) -> None:
        if board.picture != self.board.picture:
            self.sea_taps = []
        self.board, self.awaiting, self.run = board, "", ""
        if self.chosen not in edits.places(board):
            self.chosen = ""
        if self.group not in board.members:
            self.group = ""

    def take(self, tool: Tool) -> None:
        self.tool, self.chosen, self.awaiting = tool, "", ""
        self.brush, self.sea_in_hand = "tap", False
        if tool == "link":
            self.suggesting = not all(self.board.touching.values())
        if tool == "group" and not self.group and self.board.continents:
            self.group = self.board.continents[0].id

    def await_corners(self, purpose: Awaiting) -> None:
        self.awaiting, self.corners = purpose, []

    def choose(self, place: str) -> None:
        self.chosen, self.awaiting = self._still(place) if place else "", ""

    def _still(self, place: str) -> str:
        """A second console may have changed the board under this one."""
        if place not in edits.places(self.board):
            raise StaleError("That place is no longer on the board.")
        return place

    def change_board(self, label: str, **fields: Any) -> None:
        if "name" in fields:
            fields["name"] = edits.proper_name(fields["name"])
        if len(fields.get("credit", "")) > LONGEST_CREDIT:
            raise Refusal(f"A credit can have {LONGEST_CREDIT} characters at most.")
        self.apply(label, self.board.changed(**fields), run=label)

    def tap(self, touch: Touch) -> None:
        for place in filter(None, (touch.place, *(touch.line or ()))):
            self._still(place)
        board = self.board
        if self.awaiting == "move" and self.chosen:
            self.apply(f"Move {board.called(self.chosen)}", edits.move(board, self.chosen, touch.x, touch.y))
        elif self.awaiting == "ocean":
            self.apply("Add an ocean", edits.add_ocean(board, touch.x, touch.y))
            self.chosen = self.board.oceans[-1].id
        elif self.tool == "place":
            self._place(touch)
        elif self.tool == "link":
            self._link(touch)
        elif self.tool == "seas":
            self._shore(touch.place)
        elif self.tool == "group" and touch.place in board.at:
            self._paint(touch.place)
        elif self.tool == "mark" and touch.place in board.at:
            self._mark(touch.place)
        else:
            self.chosen = touch.place if self.tool == "check" else ""

    # Placing and naming

    def _place(self, touch: Touch) -> None:
        if touch.place:
            self.chosen = "" if touch.place == self.chosen else touch.place
            return
        board = edits.add_territory(self.board, touch.x, touch.y, "".join(self.names[:1]))
        self.apply(f"Place {board.territories[-1].name}", board)
        self.chosen, self.names = board.territories[-1].id, self.names[1:]

    def unnamed(self) -> list[str]:
        """The territories that still have only a number. A grid's cells need no more."""
        least = 4 if self.grid else LONGEST_NAME + 1
        return [
            land.id for land in self.board.territories if land.name.isdecimal() and len(land.name) < least
        ]

    def rename(self, place: str, name: str) -> None:
        label = f"Rename {self.board.called(self._still(place))}"
        self.apply(label, edits.rename(self.board, {place: name}), run=f"name {place}")

    def choose_next_unnamed(self) -> None:
        order = list(self.board.at)
        start = order.index(self.chosen) if self.chosen in order else -1
        waiting = set(self.unnamed()) - {self.chosen}
        self.choose(next((place for place in order[start + 1 :] + order if place in waiting), ""))

    def name_from_list(self, typed: str) -> None:
        """Name the numbered territories in order, and keep the other names for those yet to be placed."""
        lines = [line for line in typed.splitlines() if tidy(line)]
        words = re.split("[,;\t]", lines[0]) if len(lines) == 1 else [line.strip(",; ") for line in lines]
        names = [edits.proper_name(word) for word in words if tidy(word)]
        given = dict(zip(self.unnamed(), names, strict=False))
        self.apply(f"Name {counted(len(given), 'territory', 'territories')}", edits.rename(self.board, given))
        self.names, self.chosen = names[len(given) :], ""

    def remove(self, place: str) -> None:
        self.apply(f"Delete {self.board.called(self._still(place))}", edits.remove(self.board, place))
        self.declined = [border for border in self.declined if place not in places_in(border)]

    # Linking

    def suggestions(self) -> list[tuple[str, str]]:
        return suggested_links(self.board, set(self.declined))

    def accept_suggestions(self) -> None:
        pairs = self.suggestions()
        self.apply(f"Accept {counted(len(pairs), 'link')}", edits.link(self.board, pairs, "border"))
        self.chosen = ""

    def open_misspellings(self) -> list[Misspelling]:
        """Those whose links are still missing."""
        links = self.board.neighbours
        both_here = [slip for slip in self.misspelt if slip.place in links and slip.meant in links]
        return [slip for slip in both_here if slip.meant not in links[slip.place]]

    def mend_misspelling(self, slip: Misspelling) -> None:
        place, meant = self._still(slip.place), self._still(slip.meant)
        label = f"Link {self.board.called(place)} to {self.board.called(meant)}"
        self.apply(label, edits.mend_link(self.board, place, meant))

    def _link(self, touch: Touch) -> None:
        place = touch.place if touch.place in self.board.at else ""
        first, self.chosen = self.chosen, ""
        if place and first not in self.board.at:
            self.chosen = place
        elif place and place != first:
            self._toggle_link(first, place)
        elif touch.line and not first:
            a, b = touch.line
            if self.link_kind == "one-way" and edits.link_between(self.board, a, b) == "one-way":
                a, b = (b, a) if b in self.board.neighbours[a] else (a, b)  # A tap turns it round.
            self._toggle_link(a, b)

    def _toggle_link(self, a: str, b: str) -> None:
        board, kind = self.board, self.link_kind
        pair = f"{board.called(a)} and {board.called(b)}"
        if edits.link_between(board, a, b) == kind and b in board.neighbours[a]:
            self.apply(f"Unlink {pair}", edits.link(board, [(a, b)], "none"))
            self.declined = list(dict.fromkeys([*self.declined, border_id(a, b)]))
        else:
            self.apply(f"Link {pair}", edits.link(board, [(a, b)], kind))

    # Grouping and marking

    @property
    def group_in_hand(self) -> Continent | None:
        return next((group for group in self.board.continents if group.id == self.group), None)

    def _held(self) -> Continent:
        if self.group_in_hand is None:
            raise Refusal("Choose a continent or kingdom first, or add one.")
        return self.group_in_hand

    def add_group(self) -> None:
        self.apply("Add a group", edits.add_group(self.board))
        self.group = self.board.continents[-1].id

    def change_group(self, **fields: Any) -> None:
        label, run = f"Change {self._held().name}", f"{' '.join(fields)} of {self.group}"
        self.apply(label, edits.change_group(self.board, self.group, **fields), run)

    def remove_group(self) -> None:
        self.apply(f"Delete {self._held().name}", edits.remove_group(self.board, self.group))

    def _paint(self, place: str) -> None:
        if not self.board.continents:
            self.add_group()
        group, name = self._held(), self.board.called(place)
        if self.board.at[place].continent == group.id:
            self.apply(f"Take {name} out of {group.name}", edits.paint(self.board, place, ""))
        else:
            self.apply(f"Put {name} in {group.name}", edits.paint(self.board, place, group.id))

    def _mark(self, place: str) -> None:
        toggle = edits.toggle_capital if self.mark == "capital" else edits.toggle_arctic
        verb = "Unmark" if getattr(self.board.at[place], self.mark) else "Mark"
        self.apply(f"{verb} {self.board.called(place)}", toggle(self.board, place))

    def _shore(self, place: str) -> None:
        board = self.board
        ocean = self.chosen if self.chosen not in board.at else ""
        if ocean and place and place != ocean:
            label = f"{board.called(place)} by {board.called(ocean)}"
            self.apply(label, edits.toggle_shore(board, ocean, place))
        elif place in board.at:
            raise Refusal("Choose an ocean first, or add one. Then tap its coasts.")
        elif place:
            self.chosen = "" if place == ocean else place
