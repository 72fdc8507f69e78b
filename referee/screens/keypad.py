"""The forms on which real dice and real cards are entered."""

from collections.abc import Callable

from referee.engine.asks import Draw, Roll
from referee.engine.blocks import Block, Button, Choices, Dice, Draft, Field, Text
from referee.engine.dice import D100, Die, Outcomes, Throw, span
from referee.engine.forms import Form
from referee.engine.results import distinct, result_blocks
from referee.engine.words import listed, sentence
from referee.screens.entered import Entered, dice_of

HABITS = "dice"
"""The name of the draft that keeps how a viewer enters dice, from one roll to the next."""

_BY_APP = Entered(by="app")


def habits_in(draft: Draft) -> Draft:
    return {name: draft[name] for name in ("by", "ordinary") if name in draft}


def roll_form(roll: Roll, questions: list[Outcomes], draft: Draft) -> Form:
    dice = dice_of(roll)
    # Until the viewer says otherwise, whichever takes fewer taps. A face tells more, so it wins a tie.
    quickest = "result" if len(dice) > 1 or dice == [D100] else "table"
    by_result = bool(questions) and draft.get("by", quickest) == "result"
    form = _result_form(roll, questions, draft) if by_result else _faces_form(roll, draft)
    ways = [
        Button("Just the result", {"by": "result"}, selected=by_result),
        Button("Each die", {"by": "table"}, selected=not by_result),
    ]
    # Not among the actions: there it would take the place of the button that ordered the roll.
    ways = [*(ways if questions else []), Button("Roll for me", answer=_BY_APP, key="Roll for me")]
    form.blocks.append(Choices("", ways, columns=len(ways)))
    return form


def _prompt(roll: Roll) -> str:
    hands = [f"{pool.count} × {pool.die.name}" for pool in roll.pools]
    if len(hands) > 1 and len(set(hands)) == 1:
        hands = [f"{hands[0]} each"]
    return f"{sentence(roll.what)}: roll {listed(hands)}."


def _so_far(roll: Roll, faces: list[list[int]]) -> Dice:
    return Dice(
        [
            Throw(
                owner=pool.owner,
                label=f"{pool.label} · needs {span(1, pool.scores)}" if pool.scores else pool.label,
                die=pool.die,
                faces=shown + [pool.die.blank] * (pool.count - len(shown)),
                scores=pool.scores,
                source="table",
            )
            for pool, shown in zip(roll.pools, faces, strict=True)
        ]
    )


def _result_form(roll: Roll, questions: list[Outcomes], draft: Draft) -> Form:
    blocks = result_blocks(questions, draft, lambda picks: Entered(by="result", picks=picks))
    if not all(question.note or question.faces for question in questions):
        blocks.insert(0, _so_far(roll, [[] for _ in roll.pools]))
    return Form(_prompt(roll), blocks, roomy=len(questions) > 1 or len(questions[0].choices) > 12)


def _faces_form(roll: Roll, draft: Draft) -> Form:
    dice = dice_of(roll)
    pools = roll.pools
    custom = any(die.marks for die in dice)
    ordinary = custom and bool(draft.get("ordinary"))
    # Each pool keeps its own faces, so that they stay with it if a correction changes the size of another.
    names = distinct([f"{pool.meaning}/{pool.die.name}" for pool in pools])
    typed: list[list[int]] = [
        draft.get("typed", {}).get(name, [])[: pool.count] for name, pool in zip(names, pools, strict=True)
    ]
    faces = [
        [pool.die.face(n) if ordinary else n for n in own] for pool, own in zip(pools, typed, strict=True)
    ]
    next_pool = next((n for n, pool in enumerate(pools) if len(typed[n]) < pool.count), len(pools))

    def retyped(pool: int, own: list[int]) -> Draft:
        return {"typed": dict(zip(names, typed, strict=True)) | {names[pool]: own}, "tens": None}

    def key(label: str, face: int) -> Button:
        if len(dice) == 1:
            return Button(label, answer=Entered(by="table", faces=[face], ordinary=ordinary))
        return Button(label, retyped(next_pool, [*typed[next_pool], face]))

    blocks: list[Block] = [_so_far(roll, faces)]
    if custom:
        sides = next(die.sides for die in dice if die.marks)
        kinds = [
            Button(label, {"ordinary": plain, "typed": None}, selected=plain == ordinary)
            for label, plain in (("Custom dice", False), (f"An ordinary d{sides}", True))
        ]
        blocks.append(Choices("Rolled with", kinds, columns=2))
    if next_pool < len(pools):
        die = pools[next_pool].die
        blocks.append(_keys(Die(die.sides) if ordinary else die, draft.get("tens"), key))
    if any(die.sides in (10, 100) and not die.marks for die in dice):
        blocks.append(Text("A d10's 0 is ten, and 00 is a hundred.", "muted"))
    actions = []
    begun = [n for n, own in enumerate(typed) if own]
    if "tens" in draft:
        actions.append(Button("Back", {"tens": None}))
    elif begun:
        last = max((n for n in begun if n <= next_pool), default=begun[-1])
        actions.append(Button("Back", retyped(last, typed[last][:-1])))
    if len(dice) > 1:
        blocks.append(Field("run", "Or type them in one run", enter="Enter"))
        in_a_row = [face for own in typed[: next_pool + 1] for face in own]
        entered = Entered(by="table", faces=in_a_row, run=draft.get("run", ""), ordinary=ordinary)
        actions.append(Button("Enter", answer=entered, tone="plain" if next_pool < len(pools) else "primary"))
    return Form(_prompt(roll), blocks, actions, roomy=len(dice) > 1 or any(die.sides == 20 for die in dice))


def _keys(die: Die, tens: int | None, key: Callable[[str, int], Button]) -> Choices:
    if die.sides != 100:
        keys = [key("0" if die == Die(10) and n == 10 else str(n), n) for n in sorted(set(die.faces))]
        return Choices("Face", keys, columns=5 if len(keys) % 5 == 0 else 6)
    if tens is None:
        return Choices("Tens", [Button(f"{n}0", {"tens": n}) for n in range(10)], columns=5)
    return Choices("Units", [key(f"{tens}{n}", die.read(f"{tens}{n}")) for n in range(10)], columns=5)


def draw_form(draw: Draw, draft: Draft) -> Form:
    picks = [card for card in draft.get("picks", []) if card in draw.deck][: max(draw.count - 1, 0)]
    cards = [
        Button(label, {"picks": [*picks, card]}, key=f"card/{n}")
        if len(picks) + 1 < draw.count
        else Button(label, answer=Entered(by="table", picks=[*picks, card]), key=f"card/{n}")
        for n, (card, label) in enumerate(draw.deck.items())
        if card not in picks
    ]
    blocks: list[Block] = [Choices(f"{len(picks) + 1} of {draw.count}" if draw.count > 1 else "", cards)]
    actions = [Button("Draw for me", answer=_BY_APP, icon="card")]
    if picks:
        blocks.insert(0, Text(f"So far: {listed(draw.deck[card] for card in picks)}.", "muted"))
        actions.insert(0, Button("Back", {"picks": picks[:-1]}))
    elif draw.count > 1:
        blocks.insert(0, Text("With no real cards at hand, tap Draw for me.", "muted"))
    task = "draw one, and tap it" if draw.count == 1 else f"draw {draw.count}, and tap each in turn"
    return Form(f"{sentence(draw.what)}: {task}.", blocks, actions)


def draw_and_roll() -> Choices:
    """For a step that needs both cards and dice, at a table that has real dice but no real cards."""
    both = Button(
        "Draw and roll for me",
        answer=Entered(by="app", rest=True),
        detail="If you have no printed cards",
        icon="card",
        tone="primary",
        key="Draw and roll for me",
    )
    return Choices("", [both], columns=1)
