"""The forms on which real dice and real cards are entered."""

from referee.engine.asks import Draw, Roll
from referee.engine.blocks import Block, Button, Choices, Dice, Draft, Field, Text
from referee.engine.dice import Die, Outcomes, Throw
from referee.engine.forms import Form
from referee.engine.words import counted, listed, sentence
from referee.table.real_dice import Entered, dice_of

_BY_APP = Entered(by="app")


def roll_form(roll: Roll, questions: list[Outcomes], draft: Draft) -> Form:
    dice = dice_of(roll)
    by_result = bool(questions) and draft.get("by", "result" if len(dice) > 1 else "table") == "result"
    form = _result_form(roll, questions, draft) if by_result else _faces_form(roll, draft)
    if questions:
        ways = [
            Button("Just the result", {"by": "result"}, selected=by_result),
            Button("Each die", {"by": "table"}, selected=not by_result),
        ]
        form.blocks.insert(1, Choices("", ways, columns=2))
    form.actions.append(Button("Roll for me", answer=_BY_APP, icon="dice", tone="primary"))
    return form


def _prompt(roll: Roll) -> str:
    return f"Roll for {roll.what}: {listed(f'{pool.count} × {pool.die.name}' for pool in roll.pools)}."


def _so_far(roll: Roll, faces: list[int]) -> Dice:
    shown = iter(faces)
    return Dice(
        [
            Throw(
                owner=pool.owner,
                label=pool.label,
                die=pool.die,
                faces=[next(shown, 0) for _ in range(pool.count)],
                scores=pool.scores,
                source="table",
            )
            for pool in roll.pools
        ]
    )


def _result_form(roll: Roll, questions: list[Outcomes], draft: Draft) -> Form:
    picks = [draft.get(f"pick {n}") for n in range(len(questions))]
    picks = [pick if pick in q.choices else None for pick, q in zip(picks, questions, strict=True)]
    blocks: list[Block] = [_so_far(roll, [])]
    for n, question in enumerate(questions):
        buttons = []
        for choice in question.choices:
            after = [choice if m == n else pick for m, pick in enumerate(picks)]
            if None in after:
                buttons.append(Button(choice, {f"pick {n}": choice}, selected=choice == picks[n]))
            else:
                buttons.append(Button(choice, answer=Entered(by="result", picks=[str(p) for p in after])))
        short = all(len(choice) <= 3 for choice in question.choices)
        blocks.append(Choices(question.question, buttons, columns=6 if short else 0))
    return Form(_prompt(roll), blocks)


def _faces_form(roll: Roll, draft: Draft) -> Form:
    dice = dice_of(roll)
    ordinary = bool(draft.get("ordinary"))
    typed: list[int] = draft.get("faces", [])[: len(dice)]
    faces = [die.face(n) if ordinary else n for die, n in zip(dice, typed, strict=False)]
    blocks: list[Block] = [_so_far(roll, faces)]
    if any(die.marks for die in dice):
        kinds = [
            Button(label, {"ordinary": plain, "faces": None}, selected=plain == ordinary)
            for label, plain in (("Custom dice", False), (f"An ordinary d{dice[0].sides}", True))
        ]
        blocks.append(Choices("Rolled with", kinds, columns=2))

    def key(label: str, face: int) -> Button:
        if len(dice) == 1:
            return Button(label, answer=Entered(by="table", faces=[face], ordinary=ordinary))
        return Button(label, {"faces": [*typed, face], "tens": None})

    if len(typed) < len(dice):
        die = Die(dice[len(typed)].sides) if ordinary else dice[len(typed)]
        if die.sides != 100:
            keys = [key("0" if die == Die(10) and n == 10 else str(n), n) for n in sorted(set(die.faces))]
            blocks.append(Choices("Face", keys, columns=5 if len(keys) % 5 == 0 else 6))
        elif (tens := draft.get("tens")) is None:
            blocks.append(Choices("Tens", [Button(f"{n}0", {"tens": n}) for n in range(10)], columns=5))
        else:
            keys = [key(f"{tens}{n}", die.read(f"{tens}{n}")) for n in range(10)]
            blocks.append(Choices("Units", keys, columns=5))
    if any(die.sides in (10, 100) for die in dice):
        blocks.append(Text("A d10's 0 is ten, and 00 is a hundred.", "muted"))
    actions = []
    if "tens" in draft:
        actions.append(Button("Back", {"tens": None}))
    elif typed:
        actions.append(Button("Back", {"faces": typed[:-1]}))
    if len(dice) > 1:
        blocks.append(Field("run", "Or type them in one run"))
        entered = Entered(by="table", faces=typed, run=draft.get("run", ""), ordinary=ordinary)
        actions.append(
            Button("Enter", answer=entered, tone="primary" if len(typed) == len(dice) else "plain")
        )
    return Form(_prompt(roll), blocks, actions)


def draw_form(draw: Draw, draft: Draft) -> Form:
    picks = [card for card in draft.get("picks", []) if card in draw.deck][: max(draw.count - 1, 0)]
    cards = [
        Button(label, {"picks": [*picks, card]}, key=f"card/{n}")
        if len(picks) + 1 < draw.count
        else Button(label, answer=Entered(by="table", picks=[*picks, card]), key=f"card/{n}")
        for n, (card, label) in enumerate(draw.deck.items())
        if card not in picks
    ]
    blocks: list[Block] = [Choices(f"Card {len(picks) + 1} of {draw.count}", cards)]
    actions = [Button("Draw for me", answer=_BY_APP, icon="card", tone="primary")]
    if picks:
        blocks.insert(0, Text(f"So far: {listed(draw.deck[card] for card in picks)}.", "muted"))
        actions.insert(0, Button("Back", {"picks": picks[:-1]}))
    return Form(f"{sentence(draw.what)}: draw {counted(draw.count, 'card')}.", blocks, actions)
