"""The second secret step: a column against a row (rules 15 and 16)."""

from typing import Any

from referee.engine.asks import Answers, Ask, Decision
from referee.engine.blocks import Block, Button, Choices, Draft, Picture
from referee.engine.dice import RandomSource
from referee.engine.errors import RuleError
from referee.engine.forms import Form
from referee.engine.narration import Say
from referee.engine.step import Step
from referee.engine.world import World
from referee.games.terrain.rulebook import cite
from referee.games.terrain.rules.balance import lean
from referee.games.terrain.rules.field import CELLS, COLUMNS, ROLES, ROWS, Battlefield, Edged, Grid, Laid
from referee.games.terrain.rules.selection import Selection

_LINES = {"invader": list(COLUMNS), "defender": list(ROWS)}
_WORD = {"invader": "column", "defender": "row"}


class PickLines(Step[Any], saved_as="terrain.PickLines"):
    selection: Selection
    grid: dict[str, Laid]

    def asks(self, world: World) -> dict[str, Ask]:
        return {
            role: Decision(self.selection.seat(world, role), _WORD[role], str, sealed=True) for role in ROLES
        }

    def stand_in(self, world: World, key: str) -> str:
        return _LINES[key][1]

    def improvise(self, world: World, key: str, rng: RandomSource) -> str:
        """Lean to the line whose worst card is least bad, but not so surely as to be read."""
        own = 1 if key == "defender" else -1

        def promise(line: str) -> float:
            return (
                min(own * lean(laid.face) for cell, laid in self.grid.items() if line in cell) + rng.random()
            )

        return max(_LINES[key], key=promise)

    def check(self, world: World, key: str, answer: str) -> None:
        if answer not in _LINES[key]:
            first, second, third = _LINES[key]
            raise RuleError(cite("15"), f"The {key} picks {_WORD[key]} {first}, {second} or {third}.")

    def resolve(self, world: World, answers: Answers, say: Say) -> list[Step[Any]]:
        selection, (north, south) = self.selection, self.selection.edges(world)
        cell = answers["invader"] + answers["defender"]
        laid = self.grid[cell]
        selection.keep(world, [laid.card.id])
        source = (
            south.name
            if cell in CELLS["invader"]
            else north.name
            if cell in CELLS["defender"]
            else "the deck"
        )
        picks = f"{south.name} marches by column {cell[0]}, and {north.name} stands on row {cell[1]}."
        selection.tell(
            say, f"{picks} They meet on {cell}, a card from {source}: {laid.card.contents}.", cite("16")
        )
        leeway = selection.settings.leeway
        return selection.fight(
            Battlefield(
                laid=laid, north=north, south=south, measure=selection.measure, leeway=leeway, cell=cell
            )
        )

    def shows(self, world: World) -> list[Block]:
        return [self._picture(world, ""), *self.selection.background(world)]

    def form(self, world: World, key: str, draft: Draft) -> Form:
        word, line = _WORD[key], draft.get("line")
        line = line if line in _LINES[key] else ""
        buttons = [
            Button(f"{word.title()} {each}", {"line": each}, selected=each == line) for each in _LINES[key]
        ]
        blocks: list[Block] = [
            self._picture(world, line),
            Choices("", buttons, 3),
            *self._close_up(world, line),
        ]
        lock = Button("Lock in", icon="lock", tone="primary")
        if line:
            lock.answer = line
        else:
            lock.refusal = RuleError(cite("15"), f"Pick a {word} first.")
        other = "defender picks a row" if key == "invader" else "invader picks a column"
        return Form(
            f"Pick a {word}. The {other}, and you fight where they meet.",
            blocks + self.selection.background(world),
            [lock],
            rule=cite("15 16"),
            whole=True,
        )

    def receipt(self, world: World, key: str, answer: str) -> Form:
        return Form(f"You have locked in {_WORD[key]} {answer}.", [self._picture(world, answer)], whole=True)

    def _close_up(self, world: World, line: str) -> list[Block]:
        edges = self.selection.edges(world)
        cells = sorted(cell for cell in self.grid if line and line in cell)
        return [
            Picture(Edged(self.grid[c].face, *edges), f"{c}: {self.grid[c].card.contents}") for c in cells
        ]

    def _picture(self, world: World, lit: str) -> Picture:
        faces = {cell: laid.face for cell, laid in self.grid.items()}
        grid = Grid(faces, *self.selection.edges(world), (faces["AX"].width, faces["AX"].depth), lit)
        return Picture(grid, "The nine cards, with north at the top.")
