"""An ask's id, which a tap quotes. An undo renews the ids of the asks that it changes, and no others."""

from referee.engine.blocks import Draft
from referee.engine.narration import Say
from referee.engine.play import Play, Question
from referee.engine.state import State
from referee.engine.world import World

KEPT = "table/asks"
"""The draft that holds, for each ask that the last undo left alone, the count of rewinds in its id."""


def rewinds_in(question: Question, rewinds: int, kept: Draft) -> int:
    """A restore counts a rewind too, but writes no draft, and so renews every id."""
    return int(kept["asks"].get(question.name, rewinds)) if kept.get("rewinds") == rewinds else rewinds


def kept_through_undo(before: State[World], after: State[World], rewinds: int, kept: Draft) -> Draft:
    """The next such draft, given the count and the draft before the undo."""
    answers = {question.name: _answers(question) for question in _questions(after)}
    same = [question for question in _questions(before) if answers.get(question.name) == _answers(question)]
    return {"rewinds": rewinds + 1, "asks": {q.name: rewinds_in(q, rewinds, kept) for q in same}}


def _questions(state: State[World]) -> list[Question]:
    questions = Play(state, Say(listening=False)).questions()
    return [*questions, *(cut for question in questions if (cut := question.short_cut))]


def _answers(question: Question) -> tuple[bool, object]:
    return question.answered, question.agenda.answers.get(question.key)
