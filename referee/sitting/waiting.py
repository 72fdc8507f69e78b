"""Whom a game is waiting for, as far as a viewer may know."""

from collections.abc import Iterable, Sequence

from referee.engine.asks import Decision
from referee.engine.play import Question
from referee.engine.words import listed
from referee.engine.world import GM, World


def waiting_seats(questions: Iterable[Question]) -> list[str]:
    return list(dict.fromkeys(question.ask.seat for question in questions if not question.answered))


def chances_beside(question: Question) -> list[Question]:
    """The other rolls and draws that the same step still awaits from the same seat."""
    agenda = question.agenda
    return [
        Question(agenda, question.step, key, ask)
        for key, ask in (agenda.asks or {}).items()
        if key != question.key and key not in agenda.answers
        if ask.seat == question.ask.seat and not isinstance(ask, Decision)
    ]


def knows_of(world: World, parked: str, viewer: str | None) -> bool:
    audience = world.audience(parked)
    return audience is None or viewer in audience


def known_questions(world: World, questions: Iterable[Question], viewer: str | None) -> list[Question]:
    return [question for question in questions if knows_of(world, question.agenda.title, viewer)]


def waiting_as_known(world: World, questions: Sequence[Question], viewer: str | None = None) -> list[str]:
    """While any battle is secret everybody waits for the GM, whoever is really being asked."""
    seats = waiting_seats(known_questions(world, questions, viewer))
    if all(knows_of(world, title, None) for title in world.parked):
        return seats
    return [*(seat for seat in seats if seat != GM), GM]


def waiting_text(world: World, seats: list[str]) -> str:
    names = ["the GM" if seat == GM else world.name(seat) for seat in seats]
    return f"Waiting for {listed(names)}." if names else ""
