"""Whom a game is waiting for."""

from collections.abc import Iterable

from referee.engine.play import Question
from referee.engine.words import listed
from referee.engine.world import GM, World


def waiting_seats(questions: Iterable[Question]) -> list[str]:
    return list(dict.fromkeys(question.ask.seat for question in questions if not question.answered))


def waiting_text(world: World, seats: list[str]) -> str:
    names = ["the GM" if seat == GM else world.name(seat) for seat in seats]
    return f"Waiting for {listed(names)}." if names else ""
