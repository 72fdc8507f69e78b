"""Playing a state forward: take an answer, then run steps until somebody must be asked."""

from dataclasses import dataclass
from functools import cache
from typing import Any, Generic

from pydantic import TypeAdapter, ValidationError
from pydantic_core import to_json

from referee.engine.asks import Answers, Ask, Decision, Draw, Roll
from referee.engine.dice import Chance, Rolled, Source, Throw
from referee.engine.errors import Refusal, first_fault
from referee.engine.events import Noted
from referee.engine.narration import Line, Say
from referee.engine.pieces import Pieces, PieceSet
from referee.engine.state import Agenda, State
from referee.engine.step import Errand, Park, Step, W
from referee.engine.treaties import Attacked, betrayed, break_treaties

_MOST_STEPS = 200_000


@dataclass(slots=True)
class Question:
    """One ask of a front step."""

    agenda: Agenda
    step: Step[Any]
    key: str
    ask: Ask

    @property
    def answered(self) -> bool:
        return self.key in self.agenda.answers

    @property
    def given(self) -> Any:
        return _adapter(self.ask.answer).validate_python(self.agenda.answers[self.key])

    @property
    def name(self) -> str:
        """Differs from that of every other question in the game's history."""
        return f"{self.agenda.opened}.{self.agenda.number}.{self.key}"

    @property
    def short_cut(self) -> "Question | None":
        """What the GM may answer in its place."""
        for key, ask in (self.agenda.asks or {}).items():
            if self.ask.seat in ask.instead_of:
                return Question(self.agenda, self.step, key, ask)
        return None


@cache
def _adapter(kind: Any) -> TypeAdapter[Any]:
    return TypeAdapter(kind)


def parse(kind: Any, sent: Any) -> Any:
    """Check an answer's shape strictly, as JSON: true is no number, and "3" is none either."""
    try:
        return _adapter(kind).validate_json(to_json(sent), strict=True)
    except ValidationError as error:
        raise Refusal(f"That answer is not in the right form ({first_fault(error)}).") from None


def asks_of(step: Step[W], world: W) -> dict[str, Ask]:
    return step.asks(world) if step.applies(world) else {}


def keep_to(audience: list[str] | None, lines: list[Line]) -> None:
    """What would be public is only for these seats, until the game is over."""
    for line in lines if audience is not None else ():
        if line.to is None:
            line.to, line.until_end = audience, True


class Play(Generic[W]):
    """Changes a state in place. Whoever needs all or nothing hands it a copy."""

    def __init__(
        self,
        state: State[W],
        say: Say,
        entry: int = 0,
        pieces: PieceSet[W] | None = None,
        attacked: Attacked | None = None,
    ) -> None:
        self.state = state
        self.say = say
        self.entry = entry
        self.revealed = False
        """Whether anything has been rolled, drawn or unsealed, which no player may take back."""
        self.corrections: list[tuple[Pieces, Pieces]] = []
        """The pieces before and after each step that `corrects`, without whatever play it set off."""
        self._pieces = pieces
        self._attacked = attacked
        self.told: list[Line] | None = None
        """What the step or errand last answered said itself; None while it waits for other answers."""

    def questions(self) -> list[Question]:
        """Every ask that is open or holds an answer, the main agenda's first. Short cuts are left out."""
        found = []
        for agenda in self.state.agendas:
            asks = {key: ask for key, ask in self._asks(agenda).items() if not ask.instead_of}
            for key, ask in asks.items():
                if not ask.last or all(k in agenda.answers or a.last for k, a in asks.items()):
                    found.append(Question(agenda, agenda.steps[0], key, ask))
        return found

    def decide(self, question: Question, answer: Any) -> None:
        """Take a decision, already of its ask's type."""
        question.step.check(self.state.world, question.key, answer)
        self._take(question, answer)

    def stand_in(self, question: Question) -> None:
        """Answer for a missing player."""
        answer = question.step.stand_in(self.state.world, question.key)
        if answer is None or question.ask.instead_of:
            raise Refusal("This can't be skipped. Answer it for the missing player instead.")
        question.step.check(self.state.world, question.key, answer)
        self._take(question, answer, absent=True)

    def unlock(self, question: Question) -> None:
        if not question.ask.sealed or not question.answered:
            raise Refusal("There is nothing locked to change.")
        self._drop(question.agenda, question.key)

    def roll(self, question: Question, chance: Chance, source: Source = "app") -> None:
        """Answer a roll or a draw from `chance`."""
        ask, key_for = question.ask, self.state.next_roll
        self.revealed = True
        if isinstance(ask, Draw):
            deck = self._left(question, ask) if source == "app" else list(ask.deck)
            self._take(question, chance.draw(key_for(ask.meaning), deck, ask.count))
            return
        assert isinstance(ask, Roll)
        throws = [
            Throw(
                owner=pool.owner,
                label=pool.label,
                die=pool.die,
                faces=chance.roll(key_for(pool.meaning), pool),
                scores=pool.scores,
                source=source,
            )
            for pool in ask.pools
        ]
        self._take(question, Rolled(throws=throws))

    def run_errand(self, errand: Errand[W], answer: Any) -> None:
        world = self.state.world
        (key,) = errand.asks(world)
        if hindrance := errand.hindrance(world):
            raise hindrance
        errand.check(world, key, answer)
        self.say.turn = world.turn
        said = len(self.say.lines)
        successors = self._carry_out(errand, Answers({key: answer}))
        self.told = self.say.lines[said:]
        if successors:
            self._open_agenda("", successors)
        for main in self.state.agendas[:1]:
            front, main.steps = main.steps[0], errand.reschedule(world, answer, main.steps, self.say)
            if main.steps[0] is not front:
                self._turn_to_front(main)
        self.recheck()
        self.settle()

    def recheck(self) -> None:
        """After the world has changed under waiting steps, hand back each answer that no longer passes."""
        world = self.state.world
        for agenda in self.state.agendas:
            before, agenda.asks = agenda.asks or {}, None
            if not agenda.answers or agenda.steps[0].answers_stand:
                continue
            asks = asks_of(agenda.steps[0], world)
            for key in list(agenda.answers):
                ask = asks.get(key)
                if isinstance(ask, Decision):
                    try:
                        agenda.steps[0].check(world, key, Question(agenda, agenda.steps[0], key, ask).given)
                    except Refusal as refusal:
                        self._drop(agenda, key)
                        text = f"The position has changed, so look at your {ask.what} again. {refusal}"
                        self.say(text, to=ask.seat, rule=refusal.rule, event=Noted(kind="returned"))
                elif ask is None or ask != before.get(key, ask):
                    self._drop(agenda, key)

    def settle(self) -> None:
        """Run every step that has all that it asked for."""
        state = self.state
        for _ in range(_MOST_STEPS):
            if state.world.winners is not None:
                state.agendas.clear()
                state.world.parked.clear()
                return
            for agenda in state.agendas:
                if self._is_ready(agenda):
                    self._resolve(agenda)
                    break
            else:
                return
        raise RuntimeError("The rules keep running without asking anybody anything")

    def _asks(self, agenda: Agenda) -> dict[str, Ask]:
        if agenda.steps[0].waits(self.state.world):
            return {}
        if agenda.asks is None:
            agenda.asks = asks_of(agenda.steps[0], self.state.world)
        return agenda.asks

    def _left(self, question: Question, draw: Draw) -> list[str]:
        gone, answers = set(draw.held), question.agenda.answers
        for key, ask in self._asks(question.agenda).items():
            if isinstance(ask, Draw):
                gone.update(answers.get(key, ()))
        return [card for card in draw.deck if card not in gone]

    def _is_ready(self, agenda: Agenda) -> bool:
        step, world = agenda.steps[0], self.state.world
        if step.waits(world):
            return False
        ready = True
        for key, ask in self._asks(agenda).items():
            if ask.instead_of:
                if key in agenda.answers:
                    return True
            elif key not in agenda.answers:
                routine = step.routine(world, key) if isinstance(ask, Decision) else None
                if routine is None:
                    ready = False
                else:
                    agenda.answers[key] = routine
        return ready

    def _take(self, question: Question, answer: Any, *, absent: bool = False) -> None:
        self._drop(question.agenda, question.key)
        question.agenda.answers[question.key] = answer
        if absent:
            question.agenda.absent.append(question.key)
        self.told = None
        self.settle()

    @staticmethod
    def _drop(agenda: Agenda, key: str) -> None:
        agenda.answers.pop(key, None)
        if key in agenda.absent:
            agenda.absent.remove(key)

    def _resolve(self, agenda: Agenda) -> None:
        state, say, step = self.state, self.say, agenda.steps[0]
        # In the order asked, so that the order of arrival can never matter.
        answers = Answers()
        for key, ask in self._asks(agenda).items():
            if key in agenda.answers:
                answers[key] = _adapter(ask.answer).validate_python(agenda.answers[key])
                self.revealed = self.revealed or ask.sealed
        if agenda.absent:
            answers.absent = tuple(key for key in answers if key in agenda.absent)
        if isinstance(step, Park):
            state.world.parked[self._open_agenda(step.title, step.steps).title] = step.places
            successors: list[Step[W]] = []
        else:
            said, audience = len(say.lines), state.world.audience(agenda.title)
            applies = bool(answers) or step.applies(state.world)
            betrayals = self._betrayals(agenda, answers) if state.world.treaties else {}
            successors = self._carry_out(step, answers) if applies else step.instead(state.world, say)
            if betrayals:
                break_treaties(state.world, betrayals, say)
            say.turn = state.world.turn
            for line in say.lines[said:]:
                line.turn = say.turn
            keep_to(audience, say.lines[said:])
            if self.told is None:
                self.told = say.lines[said:]
        agenda.steps[:1] = successors
        self._turn_to_front(agenda)
        if not agenda.steps:
            state.agendas[:] = [other for other in state.agendas if other is not agenda]
            state.world.parked.pop(agenda.title, None)
        if len(state.agendas) > 1 or not agenda.steps:
            self.recheck()

    def _betrayals(self, agenda: Agenda, answers: Answers) -> dict[str, list[str]]:
        """Found only as a step resolves, so a sealed order breaks nothing until it is revealed."""
        world, attacked = self.state.world, self._attacked
        return {
            ask.seat: victims
            for key, ask in self._asks(agenda).items()
            if attacked and key in answers and (victims := betrayed(world, ask.seat, answers[key], attacked))
        }

    def _carry_out(self, step: Step[W], answers: Answers) -> list[Step[W]]:
        world = self.state.world
        if not (step.corrects and self._pieces):
            return step.resolve(world, answers, self.say)
        before = self._pieces.on_the_table(world)
        successors = step.resolve(world, answers, self.say)
        self.corrections.append((before, self._pieces.on_the_table(world)))
        return successors

    def _turn_to_front(self, agenda: Agenda) -> None:
        agenda.answers, agenda.absent, agenda.asks, agenda.opened = {}, [], None, self.entry

    def _open_agenda(self, title: str, steps: list[Step[W]]) -> Agenda:
        agendas = self.state.agendas
        number = max((agenda.number for agenda in agendas), default=0) + 1
        if title in self.state.world.parked:
            title = f"{title} ({number})"
        agendas.append(Agenda(list(steps), title, number, opened=self.entry))
        return agendas[-1]
