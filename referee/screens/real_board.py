"""Every correction asks whether the real board shows it yet."""

from referee.engine.blocks import Block, Button, Choices, Draft

STILL_TO_DO = "still to do"
"""The key in a correction's draft by which the GM says that the real board has yet to be changed."""


def real_board_choice(draft: Draft) -> Block:
    to_do = bool(draft.get(STILL_TO_DO))
    return Choices(
        "The real board",
        [
            Button("Already shows this", {STILL_TO_DO: None}, selected=not to_do),
            Button("List it to do", {STILL_TO_DO: True}, selected=to_do),
        ],
        columns=2,
    )
