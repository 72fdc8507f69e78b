"""One input, played out on a copy of the game and made into one journal entry."""

import time
from collections.abc import Mapping
from random import Random
from typing import Any

from pydantic import ValidationError
from pydantic_core import to_json, to_jsonable_python

from referee.boards.model import Board
from referee.engine.asks import Decision, Draw, Roll
from referee.engine.errors import Refusal, first_fault
from referee.engine.events import Corrected
from referee.engine.narration import Line, Say
from referee.engine.play import Play, Question, keep_to, parse
from referee.engine.results import WithResult
from referee.engine.settled import settled
from referee.engine.state import State
from referee.engine.world import CLUB, GM, World
from referee.kit.game import Game
from referee.screens.entered import Entered
from referee.sitting.position import Position, room_view
from referee.sitting.solo import is_behind_the_screen, solo_seat
from referee.sitting.waiting import chances_beside, waiting_as_known
from referee.store.club import Club
from referee.store.journal import ChangeSet, Journal
from referee.store.tables import EntryRow, GameRow
from referee.table.keepers import lend
from referee.table.ledger import Ledger
from referee.table.real_dice import RealDice, cards_entered, faces_entered, faces_of_result
from referee.table.stills import Still, take_still
from referee.table.turn_totals import TurnTotals, totals_of, with_turn_totals

_MOST_COMPUTER_ANSWERS = 1_500
_NO_NEWS = ("reminder", "returned")
"""Private lines of these kinds hold nothing that their reader didn't know."""


def row_changes(game: Game[Any], row: GameRow, state: State[World]) -> dict[str, Any]:
    """The changes to a game's row when it reaches this state."""
    world = settled(state.world)
    now = time.time()
    waiting = waiting_as_known(world, Play(state, Say(listening=False)).questions())
    summary = {
        "players": [player.model_dump() for player in world.players],
        "headline": room_view(game, world).headline,
        "turn": world.turn,
        "waiting": waiting,
        "winners": world.winners,
    }
    if game.void(world):
        summary["void"] = True
    changes = {"summary": summary, "claims": to_jsonable_python(world.claims), "updated": now}
    if world.turn != row.summary.get("turn") or not set(waiting) <= set(row.summary.get("waiting", ())):
        changes["waiting_since"] = now
    return changes


def stored(lines: list[Line]) -> list[dict[str, Any]]:
    return [line.model_dump(mode="json", exclude_defaults=True) for line in lines]


class PendingEntry:
    def __init__(
        self,
        game: Game[Any],
        row: GameRow,
        state: State[World],
        modes: Mapping[str, str],
        journal: Journal,
        club: Club,
        random: Random,
    ) -> None:
        self.game = game
        self.row = row
        self.modes = dict(modes)
        self._club = club
        self._random = random
        self.table_dice = row.table_dice
        self.say = Say()
        self.say.turn = state.world.turn
        self.play = Play(state, self.say, row.entries + 1, game.pieces, game.diplomacy.attacked)
        self.ledger = Ledger(journal, row, random, row.fresh_dice)
        # Worked out now, so that an errand can tell which asks it has changed.
        self.questions = self.play.questions()
        self.questions += [cut for question in self.questions if (cut := question.short_cut)]
        self.stills: list[Still] = []
        self._first_turn = state.world.turn
        self._turn_totals: dict[int, TurnTotals] = {}
        self._own_lines: int | None = None
        """How many lines came of the input alone, once others' play has followed it."""

    @property
    def world(self) -> World:
        return self.play.state.world

    def answer(self, question: Question, sent: Any, actor: str) -> None:
        ask = question.ask
        if isinstance(sent, WithResult):
            self.answer(question, sent.answer, actor)
            (roll,) = (later for later in self.play.questions() if later.agenda is question.agenda)
            self.answer(roll, Entered(by="result", picks=sent.picks), actor)
            return
        if isinstance(ask, Decision):
            self.play.decide(question, parse(ask.answer, sent))
            self._own_lines = 0 if ask.sealed else None
            return
        entered: Entered = parse(Entered, sent)
        if entered.by == "app":
            for one in [question, *(chances_beside(question) if entered.rest else ())]:
                assert not isinstance(one.ask, Decision)
                self._roll(one, one.ask)
            return
        if isinstance(ask, Draw):
            dice = RealDice(self.ledger, "table", [], cards_entered(ask, entered))
        elif entered.by == "table":
            dice = RealDice(self.ledger, "table", faces_entered(ask, entered), [])
        else:
            outcomes = question.step.outcomes(self.world, question.key)
            dice = RealDice(self.ledger, "result", faces_of_result(ask, outcomes, entered.picks), [])
        said = len(self.say.lines)
        self.play.roll(question, dice, entered.by)
        if dice.overruled:
            if actor != GM and not ask.secret:
                raise Refusal(
                    "This was rolled before the undo, and that roll stands. Only the GM can mend it."
                )
            text = f"{self.world.name(actor)} mends what was rolled or drawn for {ask.what} before the undo."
            self.say.lines.insert(said, Line(text=text, event=Corrected(), turn=self.say.turn))
            keep_to([] if self.game.fog else None, self.say.lines[said : said + 1])

    def carry_on(self) -> None:
        """Let the app's dice, the club, the computer and caretakers answer until a person is needed."""
        turn = self.world.turn
        by_computer = 0
        while question := next((q for q in self.play.questions() if self.is_automatic(q)), None):
            take_still(self.stills, self.play.state, self.say.lines)
            ask, world = question.ask, self.world
            if not isinstance(ask, Decision):
                self._roll(question, ask)
            elif ask.seat == CLUB:
                loan = lend(self._club, self.row.id, world, question.step, self._random)
                self.play.decide(question, parse(ask.answer, loan))
            elif ask.seat == GM:
                if self._own_lines is None:
                    self._own_lines = len(self.say.lines)
                answer = ask.unattended
                if answer is None:
                    answer = self.game.bot_answer(world, question.step, question.key, self._random, "umpire")
                self.play.decide(question, answer)
            elif by_computer >= _MOST_COMPUTER_ANSWERS or (by_computer and world.turn > turn + 1):
                return
            else:
                by_computer += 1
                if world.turn > self._first_turn and world.turn not in self._turn_totals:
                    self._turn_totals[world.turn] = totals_of(self.game, world)
                self.play.revealed = True
                said = len(self.say.lines)
                if (
                    self.modes[ask.seat] == "caretaker"
                    and question.step.stand_in(world, question.key) is not None
                ):
                    self.play.stand_in(question)
                else:
                    answer = self.game.bot_answer(world, question.step, question.key, self._random)
                    self.play.decide(question, answer)
                # A computer that only stands its ground says nothing, and the act is still its attacker's.
                if self._own_lines is None and (self.play.told or ask.sealed):
                    self._own_lines = said

    def is_automatic(self, question: Question) -> bool:
        if question.answered:
            return False
        ask = question.ask
        if ask.seat == CLUB or self.modes.get(ask.seat) in ("computer", "caretaker"):
            return True
        if isinstance(ask, Decision) and ask.unattended is not None:
            return self.row.unattended
        if ask.seat == GM and self.row.unattended and is_behind_the_screen(self.game, ask):
            return solo_seat(self.world, self.modes) is not None or not isinstance(ask, Decision)
        if isinstance(ask, Draw) and ask.by_app:
            return True
        return not isinstance(ask, Decision) and not self.table_dice

    def go_on_without(self, question: Question) -> None:
        """The app rolls or draws for a missing player, and the step's stand-in decides for them."""
        if isinstance(question.ask, Decision):
            self.play.stand_in(question)
        else:
            self._roll(question, question.ask)

    def _shows_a_secret(self) -> bool:
        """A game that ends lays its hidden figures open, and a private line tells somebody something."""
        if self.world.winners is not None and self.game.hidden_totals(self.world):
            return True
        return any(line.to is not None and line.kind not in _NO_NEWS for line in self.say.lines)

    def _roll(self, question: Question, ask: Roll | Draw) -> None:
        self.play.roll(question, self.ledger, self.ledger.source(self.play.state, ask))

    def finish(
        self,
        actor: str,
        kind: str,
        label: str,
        sent: dict[str, Any],
        before: int,
        board: Board | None,
        last: Position | None = None,
    ) -> tuple[ChangeSet, State[World]]:
        """The entry to store, and the state that it holds. With no label, its first public line is one."""
        saved = self.play.state.dump()
        try:
            state = self.game.load(saved, board)
        except ValidationError as error:
            raise Refusal(f"That would leave an impossible position ({first_fault(error)}).") from None
        if last:
            state.world = last.world_like(state.world)
        if not state.agendas and state.world.winners is None:
            raise RuntimeError(f"{self.game.title} has run out of steps")
        number = self.row.entries + 1
        if self._own_lines is not None:
            for line in self.say.lines[self._own_lines :]:
                line.unbidden = True
        entry = EntryRow(
            game=self.row.id,
            number=number,
            at=time.time(),
            actor=actor,
            kind=kind,
            label=label or next((line.text.rstrip(".") for line in self.say.lines if line.to is None), ""),
            turn=state.world.turn,
            live=number,
            before=before,
            revealed=self.play.revealed or self._shows_a_secret(),
            input=to_jsonable_python(with_turn_totals(sent, self._turn_totals)),
            lines=stored(self.say.lines),
            snapshot=to_json(saved),
        )
        changes = row_changes(self.game, self.row, state) | {"entries": number}
        return ChangeSet(entry, changes, ledger=self.ledger.written), state
