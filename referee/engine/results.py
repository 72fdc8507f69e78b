"""Real dice entered as just their result: on a roll's own form, or on the form that orders the roll."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

from referee.engine.blocks import Block, Button, Choices, Draft
from referee.engine.dice import Outcomes

REAL_DICE = "real dice"
"""With table dice, this key is in the draft of a decision that `takes_result`: "result", or else "table"."""


@dataclass(frozen=True, slots=True)
class WithResult:
    """A button's answer that also gives the result of the roll that it leads straight to."""

    answer: Any
    picks: list[str]
    """A choice for each of that roll's `outcomes`."""


def distinct(names: Sequence[str]) -> list[str]:
    """
    >>> distinct(["Ural", "Siam", "Ural"])
    ['Ural', 'Siam', 'Ural#2']
    """
    counts = (names[: index + 1].count(name) for index, name in enumerate(names))
    return [name if count == 1 else f"{name}#{count}" for name, count in zip(names, counts, strict=True)]


def result_blocks(questions: list[Outcomes], draft: Draft, answer: Callable[[list[str]], Any]) -> list[Block]:
    """A row of buttons for each question. The tap that completes them submits `answer(picks)`."""
    # By name and not by position, so that a pick stays with its side if a correction removes another.
    names = [f"pick {name}" for name in distinct([question.question for question in questions])]
    picks = [
        draft[name] if draft.get(name) in question.choices else None
        for name, question in zip(names, questions, strict=True)
    ]
    blocks: list[Block] = []
    for index, question in enumerate(questions):
        buttons = []
        for choice in question.choices:
            button = Button(
                choice, detail=question.faces.get(choice, ""), key=f"{question.question}/{choice}"
            )
            # Or a second tap on one round's last pick would be the next round's first.
            button.counts = False
            after = [*picks[:index], choice, *picks[index + 1 :]]
            if None in after:
                button.edit, button.selected = {names[index]: choice}, choice == picks[index]
            else:
                button.answer = answer([str(pick) for pick in after])
            buttons.append(button)
        blocks.append(Choices(f"{question.question} {question.note}".strip(), buttons, _columns(question)))
    usual = {question.usual if question.usual in question.choices else "" for question in questions}
    if len(questions) > 1 and len(usual) == 1 and (common := usual.pop()):
        label = f"{'The rest' if any(picks) else 'All'}: {common.lower()}"
        rest = Button(label, answer=answer([pick or common for pick in picks]), key="The rest")
        rest.counts = False
        blocks.insert(0, Choices("", [rest], 1))
    return blocks


def _columns(question: Outcomes) -> int:
    if question.faces:
        return min(len(question.choices), 3)
    if all(len(choice) <= 3 for choice in question.choices):
        return 6
    # A few sentences keep to one row, however narrow the phone.
    return len(question.choices) if len(question.choices) <= 3 else 0
