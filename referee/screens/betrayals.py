"""The warning on a form that would break a treaty. It is exactly as private as that form."""

from contextlib import suppress
from typing import Any

from referee.engine.asks import Decision
from referee.engine.blocks import Text
from referee.engine.errors import Refusal
from referee.engine.forms import Form
from referee.engine.play import Question, parse
from referee.engine.results import WithResult
from referee.engine.treaties import betrayed, partners
from referee.engine.words import listed
from referee.sitting.sitting import Sitting


def warn_of_betrayal(sitting: Sitting, question: Question, form: Form) -> Form:
    """Each button that would break a treaty asks first. A locked answer may be older than the treaty."""
    world, ask, rules = sitting.world, question.ask, sitting.game.diplomacy
    if not (world.treaties and isinstance(ask, Decision) and partners(world, ask.seat)):
        return form

    def victims(answer: Any) -> list[str]:
        with suppress(Refusal):
            decided = parse(ask.answer, answer.answer if isinstance(answer, WithResult) else answer)
            return betrayed(world, ask.seat, decided, rules.attacked)
        return []

    def warning(hit: list[str]) -> str:
        return f"To attack {listed(map(world.name, dict.fromkeys(hit)), 'or')} breaks your treaty"

    threatened = victims(question.given) if question.answered else []
    for button in form.buttons():
        if button.answer is not None and not button.refusal and (hit := victims(button.answer)):
            button.confirm = f"{warning(hit)}. Go ahead?"
            threatened += hit
    if threatened:
        when = " once the orders are revealed" if ask.sealed else ""
        text = f"{warning(threatened)}. Everybody will be told{when}."
        form.blocks = [Text(text, "warning", rules.rule), *form.blocks]
    return form
