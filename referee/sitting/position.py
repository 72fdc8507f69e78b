"""One stored position, with everything that has been worked out from it."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

from referee.boards.model import Board
from referee.engine.blocks import Block, Draft
from referee.engine.forms import Form, View
from referee.engine.narration import Say
from referee.engine.play import Play, Question
from referee.engine.settled import settled
from referee.engine.state import State
from referee.engine.world import World
from referee.kit.game import Game
from referee.sitting.todo import Difference
from referee.store.laid import Laid


@dataclass(frozen=True, slots=True)
class BuiltForm:
    """A form, with all that it was built from besides the position."""

    draft: Draft
    asks_about_board: bool
    form: Form


class Position:
    """It holds secrets. Its state never changes: a move makes a new position, so nothing here goes stale.

    What is kept here is shared between viewers, so nobody may change it.
    """

    def __init__(self, game: Game[Any], board: Board | None, state: State[World]) -> None:
        self.game = game
        self.board = board
        self.state = state
        self.world = settled(state.world)
        self.public_view: View | None = None
        self.shows: dict[tuple[int, bool], list[Block]] = {}
        """What each agenda's front step shows everybody, by the agenda's number and whether odds are on."""
        self.forms: dict[str, BuiltForm] = {}
        """The last form of each prompt, by the prompt's name."""
        self._difference: tuple[Laid | None, Difference] | None = None

    @cached_property
    def questions(self) -> tuple[Question, ...]:
        return tuple(Play(self.state, Say(listening=False)).questions())

    def difference_from(self, laid: Laid | None) -> Difference | None:
        """What differs on the real table; None in a game with no pieces."""
        if not (self.game.pieces and self.board):
            return None
        if self._difference is None or self._difference[0] is not laid:
            self._difference = laid, Difference(self.game.pieces, self.world, self.board, laid)
        return self._difference[1]
