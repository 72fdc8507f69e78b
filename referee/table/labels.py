"""What the undo button calls an input: the act itself, and never what came of it. A label is public."""

from collections.abc import Sequence
from itertools import chain, takewhile
from typing import Any

from pydantic_core import to_jsonable_python

from referee.engine.asks import Draw, Roll
from referee.engine.blocks import Choices, walk
from referee.engine.events import BattleEnded, Captured, Exchange, Lost, Moved, Paid, Won
from referee.engine.narration import Line
from referee.engine.play import Play
from referee.engine.results import WithResult
from referee.engine.words import sentence
from referee.engine.world import GM
from referee.screens.prompts import Prompt, draft_for, form_for
from referee.sitting.sitting import Sitting

_NEVER_CHOSEN = ("turn", "elimination", "promotion", "exchange", "standings", "cleared", "chore")


def label_for(sitting: Sitting, actor: str, prompt: Prompt, answer: Any, play: Play[Any]) -> str:
    """`play` has just taken the answer."""
    ask = prompt.ask
    name = sitting.world.name(ask.seat)
    if isinstance(ask, Roll | Draw):
        thing = "dice" if isinstance(ask, Roll) else "draw"
        return f"{sentence(thing)}: {ask.what}" if ask.seat == GM else f"{name}'s {thing}: {ask.what}"
    if isinstance(answer, WithResult) and (rounds := _exchanges(play.say.lines)):
        return rounds[0].text.rstrip(".")
    # Whoever locks last sets off everybody's orders, which are not their act.
    if not ask.sealed and (line := _opening(ask.seat, play.told or [], play.say.lines)):
        return line.text.rstrip(".")
    button = _button(sitting, actor, prompt, answer)
    if button and prompt.errand and ask.seat == GM:
        return f"{prompt.errand.title}: {button}"
    return f"{name}: {button or ask.what}"


def _exchanges(said: Sequence[Line]) -> list[Line]:
    return [line for line in said if line.to is None and isinstance(line.fact, Exchange)]


def _opening(seat: str, told: Sequence[Line], said: Sequence[Line]) -> Line | None:
    public = [line for line in told if line.to is None]
    if acts := list(takewhile(lambda line: _is_done_by(seat, line), public)):
        return next((line for line in acts if line.depth != "detail"), acts[0])
    # A march may be told by the step after it, once its dice are known.
    first = next((line for line in said if line.to is None), None)
    return first if first and isinstance(first.fact, Moved) and first.fact.owner == seat else None


def _is_done_by(seat: str, line: Line) -> bool:
    match line.fact:
        case BattleEnded(winner=winner) | Captured(winner=winner):
            return seat in (winner, GM)
        case Lost(to=cause):
            return cause == seat
        case Paid(purpose=purpose):
            return purpose != "income"
        case Won():
            return seat == GM
    return line.kind not in _NEVER_CHOSEN


def _button(sitting: Sitting, actor: str, prompt: Prompt, answer: Any) -> str:
    """The words on the button that gave this answer, if its form was there for all to see."""
    if prompt.private:
        return ""
    form = form_for(sitting, prompt, draft_for(sitting, actor, prompt))
    # A button under a heading, such as a bare number, says too little by itself.
    alone = [block.buttons for block in walk(form.blocks) if isinstance(block, Choices) and not block.label]
    given = to_jsonable_python(answer)
    buttons = chain(form.actions, *alone)
    return next((button.label for button in buttons if to_jsonable_python(button.answer) == given), "")
