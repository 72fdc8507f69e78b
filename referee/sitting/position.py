"""One stored position, with everything that has been worked out from it."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from referee.boards.model import Board
from referee.engine.blocks import Block, Draft
from referee.engine.forms import Form, View
from referee.engine.narration import Say
from referee.engine.play import Play, Question
from referee.engine.settled import settled, shared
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


def _as_json(world: World) -> str:
    return world.model_dump_json()


def room_view(game: Game[Any], world: World) -> View:
    """Worked out once for a settled world, since both its stored summary and its screens need it."""
    return shared(_room_view, world, game.view)


def _room_view(world: World, view: Callable[[Any, None, Draft], View]) -> View:
    return view(world, None, {})


def _put(question: Question) -> tuple[object, ...]:
    """All that a question's form is built from, besides the world and the draft."""
    agenda, key = question.agenda, question.key
    answer = question.answered, agenda.answers.get(key), key in agenda.absent
    return question.name, question.step, question.ask, answer


class Position:
    """It holds secrets. Its state never changes: a move makes a new position, so nothing here goes stale.

    What is kept here is shared between viewers, so nobody may change it. Locking a sealed order leaves the
    world as it was, and then the position `before` hands on all that came of the world alone.
    """

    def __init__(
        self, game: Game[Any], board: Board | None, state: State[World], before: "Position | None" = None
    ) -> None:
        self.game = game
        self.board = board
        self.state = state
        self.world = settled(state.world)
        self.views: dict[str | None, View] = {}
        """Each seat's, and the room's, as they are before any of their buttons is tapped."""
        self.shows: dict[tuple[int, bool], list[Block]] = {}
        """What each agenda's front step shows everybody, by the agenda's number and whether odds are on."""
        self.forms: dict[str, BuiltForm] = {}
        """The last form of each prompt, by the prompt's name."""
        self._difference: tuple[Laid | None, Difference] | None = None
        self._last_difference: Difference | None = before._last_difference if before else None
        if before and before.world is self.world:
            self.views, self._difference = before.views, before._difference
            were = list(map(_put, before.questions))
            same = [question.name for question in self.questions if _put(question) in were]
            self.forms = {name: before.forms[name] for name in same if name in before.forms}

    def world_like(self, world: World) -> World:
        """This position's own world if that one is the same to the byte, and otherwise that one."""
        return self.world if shared(_as_json, settled(world)) == shared(_as_json, self.world) else world

    @cached_property
    def questions(self) -> tuple[Question, ...]:
        return tuple(Play(self.state, Say(listening=False)).questions())

    def difference_from(self, laid: Laid | None) -> Difference | None:
        """What differs on the real table; None in a game with no pieces."""
        if not (self.game.pieces and self.board):
            return None
        if self._difference is None or self._difference[0] is not laid:
            now = Difference(self.game.pieces, self.world, self.board, laid, self._last_difference)
            self._difference, self._last_difference = (laid, now), now
        return self._difference[1]
