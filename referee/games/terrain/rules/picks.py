"""The second secret step: a column against a row (rules 15 and 16)."""

from typing import Any

from referee.engine.asks import Answers, Decision
from referee.engine.dice import RandomSource
from referee.engine.errors import RuleError
from referee.engine.events import Turned
from referee.engine.narration import Say
from referee.engine.world import World
from referee.games.terrain.rulebook import cite
from referee.games.terrain.rules.balance import lean
from referee.games.terrain.rules.field import CELLS, COLUMNS, ROLES, ROWS, Battlefield, Laid
from referee.games.terrain.rules.selection import Selecting
from referee.kit.steps import DecideEach, Steps

LINES = {"invader": list(COLUMNS), "defender": list(ROWS)}
LINE_WORD = {"invader": "column", "defender": "row"}


class PickLines(Selecting, DecideEach[Any, str], saved_as="terrain.PickLines"):
    grid: dict[str, Laid]

    def ask(self, world: World) -> dict[str, Decision]:
        seat = self.selection.seat
        return {role: self.decision(seat(world, role), LINE_WORD[role], sealed=True) for role in ROLES}

    def if_absent(self, world: World, key: str) -> str:
        return LINES[key][1]

    def improvise(self, world: World, key: str, rng: RandomSource) -> str:
        """Lean to the line whose worst card is least bad, but not so surely as to be read."""
        own = 1 if key == "defender" else -1

        def promise(line: str) -> float:
            return (
                min(own * lean(laid.face) for cell, laid in self.grid.items() if line in cell) + rng.random()
            )

        return max(LINES[key], key=promise)

    def check_answer(self, world: World, key: str, answer: str) -> None:
        if answer not in LINES[key]:
            first, second, third = LINES[key]
            raise RuleError(cite("15"), f"The {key} picks {LINE_WORD[key]} {first}, {second} or {third}.")

    def carry_out(self, world: World, answers: Answers[str], say: Say) -> Steps[Any]:
        selection = self.selection
        north, south = selection.edges(world)
        cell = answers["invader"] + answers["defender"]
        laid = self.grid[cell]
        selection.keep(world, [laid.card.id])
        filled_by = {"invader": south.name, "defender": north.name, "deck": "the deck"}
        source = next(filled_by[filler] for filler, cells in CELLS.items() if cell in cells)
        picks = f"{south.name} marches by column {cell[0]}, and {north.name} stands on row {cell[1]}."
        selection.tell(
            say,
            f"{picks} They meet on {cell}, a card from {source}: {laid.card.contents}.",
            cite("16"),
            event=Turned(cards=[cell]),
        )
        leeway = selection.settings.leeway
        return selection.fight(
            Battlefield(
                laid=laid, north=north, south=south, measure=selection.measure, leeway=leeway, cell=cell
            )
        )
