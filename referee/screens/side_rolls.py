"""A roll that the GM has asked for in mid-game. It is no part of the position, so it waits in a draft."""

from functools import partial

from referee.engine.asks import Roll
from referee.engine.blocks import Block, Button, Choices, Dice, Draft, Text
from referee.engine.dice import Throw
from referee.engine.forms import Form
from referee.engine.narration import Line
from referee.engine.world import GM, Model
from referee.kit.handful import Handful
from referee.screens.entered import Entered
from referee.screens.keypad import roll_form
from referee.screens.prompts import Prompt
from referee.sitting.sitting import Sitting

ASKED = "asked to roll"
"""The name of each seat's draft that holds an `AskedRoll`."""
SIDE = "side."
"""Starts the id of its form."""

_MOST_DRAWN = 30


class AskedRoll(Model):
    id: str
    handful: Handful
    secret: bool = False
    """Only the GM and whoever rolls will see it."""
    real_dice: bool = False
    result: Line | None = None
    """Once the player has rolled, it stays on their phone until they have read it."""


def asked_of(sitting: Sitting, seat: str) -> AskedRoll | None:
    stored = sitting.draft(seat, ASKED)
    return AskedRoll.model_validate(stored) if stored else None


def side_prompts(sitting: Sitting, viewer: str) -> list[Prompt]:
    """The viewer's own first. The GM can roll for anybody."""
    prompts = []
    for seat in [GM, *sitting.world.seats] if viewer == GM else [viewer]:
        if (asked := asked_of(sitting, seat)) and (seat == viewer or not asked.result):
            roll = Roll(seat, str(asked.handful), asked.handful.pools(seat), asked.secret)
            prompts.append(Prompt(asked.id, asked.id, roll, "", side_form=partial(_form, asked, roll)))
    return prompts


def _form(asked: AskedRoll, roll: Roll, draft: Draft) -> Form:
    if told := asked.result:
        return Form(told.text, [Dice(told.dice)], [Button("Back to the game", answer=True, tone="primary")])
    if asked.real_dice or draft.get("real"):
        form = roll_form(roll, asked.handful.expression.results(), draft)
    else:
        waiting = [
            Throw(owner=pool.owner, label=pool.label, die=pool.die, faces=[pool.die.blank] * pool.count)
            for pool in roll.pools
            if pool.count <= _MOST_DRAWN
        ]
        blocks: list[Block] = [Dice(waiting), Choices("", [Button("I rolled real dice", {"real": True})], 1)]
        form = Form("", blocks, [Button("Roll", answer=Entered(by="app"), icon="dice", tone="primary")])
    form.prompt = f"Roll {roll.what}." if roll.seat == GM else f"The GM asks for a roll: {roll.what}."
    if asked.secret and roll.seat != GM:
        form.blocks.insert(0, Text("Only you and the GM will see it.", "muted"))
    return form
