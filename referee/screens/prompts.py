"""What a viewer may answer just now, and the form for each."""

import logging
from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any

from referee.engine.asks import Ask, Decision, Roll
from referee.engine.blocks import Block, Button, Draft, Text
from referee.engine.forms import Form
from referee.engine.play import Question
from referee.engine.results import REAL_DICE
from referee.engine.step import Errand
from referee.engine.world import CLUB, GM
from referee.kit.steps import DecideErrand
from referee.screens.betrayals import warn_of_betrayal
from referee.screens.keypad import HABITS, draw_and_roll, draw_form, roll_form
from referee.screens.real_board import real_board_choice
from referee.sitting.position import BuiltForm
from referee.sitting.sitting import Sitting
from referee.sitting.solo import is_behind_the_screen
from referee.sitting.waiting import chances_beside, knows_of

_log = logging.getLogger(__name__)


@dataclass(slots=True)
class Prompt:
    id: str
    name: str
    """Like the id, but the same after a rewind, so that a draft outlives one."""
    ask: Ask
    key: str
    question: Question | None = None
    errand: Errand[Any] | None = None
    hidden: bool = False
    """It belongs to a battle that is secret."""
    side_form: Callable[[Draft], Form] | None = None
    """For a roll from the tray, which belongs to no step."""

    @property
    def private(self) -> bool:
        return self.ask.secret or self.ask.sealed or self.hidden

    @property
    def locked(self) -> bool:
        return self.question is not None and self.question.answered


def may_answer(sitting: Sitting, viewer: str, ask: Ask) -> bool:
    """The GM acts for anyone, but takes a player's seat to do it when something is secret.

    Somebody who plays alone against the computer acts for the GM, in whatever isn't secret.
    """
    if ask.seat == GM != viewer:
        return viewer == sitting.solo and not (ask.instead_of or is_behind_the_screen(sitting.game, ask))
    return ask.seat == viewer or (viewer == GM and ask.seat != CLUB and not (ask.secret or ask.sealed))


def _on_the_console(sitting: Sitting, question: Question) -> Question:
    """A short cut takes its question's place, unless it would overrule a seat that answers by itself."""
    cut = question.short_cut
    if cut is None or any(sitting.mode(seat) in ("computer", "caretaker") for seat in cut.ask.instead_of):
        return question
    return cut


def asks_for(sitting: Sitting, viewer: str) -> list[Prompt]:
    """Open asks first, then sealed answers that can still be changed."""
    questions = sitting.questions()
    if viewer == GM:
        questions = [_on_the_console(sitting, question) for question in questions]
    prompts = [
        Prompt(sitting.ask_id(question), question.name, question.ask, question.key, question)
        for question in questions
        if may_answer(sitting, viewer, question.ask) and (question.ask.sealed or not question.answered)
    ]
    for prompt in prompts:
        prompt.hidden = not (prompt.question and knows_of(sitting.world, prompt.question.agenda.title, None))
    if viewer != GM:
        # What a parked battle wants of a player comes first, since their opponent is waiting on it.
        prompts.sort(key=lambda prompt: not (prompt.question and prompt.question.agenda.title))
    return sorted(prompts, key=lambda prompt: prompt.locked)


def errands_for(sitting: Sitting, viewer: str) -> list[Prompt]:
    world = sitting.world
    prompts = []
    if world.winners is not None:
        return []
    for seat in [GM, *world.seats] if viewer == GM else [viewer, GM] if viewer == sitting.solo else [viewer]:
        seen: list[str] = []
        for errand in sitting.game.errands(world, seat):
            ((key, ask),) = errand.asks(world).items()
            seen.append(errand.saved_as)
            ends_game = isinstance(errand, DecideErrand) and errand.ends_game
            if ends_game if seat == GM != viewer else may_answer(sitting, viewer, ask):
                name = f"errand.{seat}.{errand.saved_as}.{seen.count(errand.saved_as)}"
                prompts.append(Prompt(name, name, ask, key, errand=errand))
    return prompts


def draft_for(sitting: Sitting, viewer: str, prompt: Prompt) -> Draft:
    draft = sitting.draft(viewer, prompt.name)
    if isinstance(prompt.ask, Roll):
        return sitting.draft(viewer, HABITS) | draft
    draft = {name: value for name, value in draft.items() if name != REAL_DICE}
    if sitting.row.table_dice and isinstance(prompt.ask, Decision) and prompt.ask.takes_result:
        draft[REAL_DICE] = sitting.draft(viewer, HABITS).get("by", "result")
    return (
        {"paper": True, **draft} if prompt.ask.sealed and sitting.mode(prompt.ask.seat) == "paper" else draft
    )


def form_for(sitting: Sitting, prompt: Prompt, draft: Draft) -> Form:
    """A fault in one form must not take the whole screen away, so it is logged, and the form says so."""
    forms = sitting.position.forms
    about_board = _asks_about_board(sitting, prompt)
    # A tap is looked up in the very form that its screen has just shown.
    last = forms.get(prompt.name)
    if last and last.draft == draft and last.asks_about_board == about_board:
        return last.form
    try:
        form = _form(sitting, prompt, draft).ready(draft, keypad=isinstance(prompt.ask, Roll))
    except Exception:
        _log.exception("A form of %s failed", sitting.game.title)
        form = _failed(draft)
    forms[prompt.name] = BuiltForm(draft, about_board, form)
    return form


def _failed(draft: Draft) -> Form:
    advice = "The GM can undo, or correct the position."
    actions = []
    if draft:
        advice = "Clear what has been chosen so far. If that doesn't help, the GM can undo or correct."
        actions = [Button("Clear and start again", dict.fromkeys(draft))]
    return Form("This step can't be shown.", [Text(advice, "warning")], actions).ready({})


def _asks_about_board(sitting: Sitting, prompt: Prompt) -> bool:
    """A public correction asks whether the real board shows it yet, if there is a real board."""
    if not (prompt.errand and prompt.errand.corrects) or prompt.private:
        return False
    now = sitting.difference
    return bool(now and now.laid.physical and now.position)


def _form(sitting: Sitting, prompt: Prompt, draft: Draft) -> Form:
    if prompt.side_form:
        return prompt.side_form(draft)
    world = sitting.world
    ask = prompt.ask
    question = prompt.question
    step = question.step if question else prompt.errand
    assert step is not None
    if prompt.errand and (hindrance := prompt.errand.hindrance(world)):
        return Form(
            f"{prompt.errand.title}: not just now.", [Text(str(hindrance), "warning")], rule=hindrance.rule
        )
    if not isinstance(ask, Decision):
        if isinstance(ask, Roll):
            form = roll_form(ask, step.outcomes(world, prompt.key), draft)
        else:
            form = draw_form(ask, draft)
        if question and any(type(one.ask) is not type(ask) for one in chances_beside(question)):
            form.blocks.insert(0, draw_and_roll())
        return form
    if question and question.answered:
        receipt = warn_of_betrayal(sitting, question, step.receipt(world, prompt.key, question.given))
        return _skipped(receipt) if prompt.key in question.agenda.absent else receipt
    form = step.form(world, prompt.key, draft)
    if _asks_about_board(sitting, prompt):
        form.blocks = [real_board_choice(draft), *form.blocks]
    return warn_of_betrayal(sitting, question, form) if question else form


def _skipped(receipt: Form) -> Form:
    note = "Whatever you had chosen was not sent, but it is kept. Unlock to answer after all."
    blocks: list[Block] = [Text(note, "warning"), *receipt.blocks]
    return replace(receipt, prompt="You were skipped, and the app stands in for you.", blocks=blocks)
