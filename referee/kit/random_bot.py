"""The bot of a game that has none. It taps the game's own forms at random, until the rules take an answer."""

from collections.abc import Iterator
from typing import Any

from referee.engine.blocks import Draft, Field, walk
from referee.engine.dice import RandomSource
from referee.engine.errors import refusal_of
from referee.engine.forms import Form, edited
from referee.engine.play import parse
from referee.engine.results import WithResult
from referee.engine.step import Step, W

_MOST_TAPS = 2_000
_TAPS_A_TRY = 60
"""A draft may lead nowhere, so after this many it is thrown away."""
_WORDS = ("", "1", "2", "3", "Zoë")


def random_answer(world: W, step: Step[W], key: str, rng: RandomSource) -> Any:
    """A legal answer; None if no taps lead to one. Having only the form, it knows no more than its seat."""
    for _ in range(_MOST_TAPS // _TAPS_A_TRY):
        last = None
        for answers in tap_about(world, step, key, {}, rng, _TAPS_A_TRY):
            last = answers or last
            # It dawdles, or it would always hand in the form as it opens.
            if answers and rng.random() < 0.25:
                break
        if last:
            return rng.choice(last)
    return step.stand_in(world, key)


def tap_about(
    world: W, step: Step[W], key: str, draft: Draft, rng: RandomSource, taps: int
) -> Iterator[list[Any]]:
    """Edits a draft at random, and gives the legal answers that are on offer before each edit."""
    kind = step.asks(world)[key].answer
    for _ in range(taps):
        form = step.form(world, key, draft).ready(draft)
        sent = [button.answer for button in form.buttons() if not button.refusal]
        answers = [parse(kind, _bare(answer)) for answer in sent if answer is not None]
        yield [answer for answer in answers if not refusal_of(step.check, world, key, answer)]
        if (edit := _some_edit(form, rng)) is None:
            return
        draft = edited(draft, edit)


def _bare(answer: Any) -> Any:
    return answer.answer if isinstance(answer, WithResult) else answer


def _some_edit(form: Form, rng: RandomSource) -> Draft | None:
    edits = [one.edit for one in form.buttons() if one.edit and one.answer is None and not one.refusal]
    edits += [{one.name: word} for one in walk(form.blocks) if isinstance(one, Field) for word in _WORDS]
    # The buttons at the foot lead on to a form's next page, and would be lost among a map's places.
    main = [button.edit for button in form.actions if button.edit and button.edit in edits]
    return rng.choice(main if main and rng.random() < 0.3 else edits) if edits else None
