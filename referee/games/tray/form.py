"""The tray's form: dice built by tapping or by typing, favourites, and tables."""

from collections.abc import Callable
from dataclasses import replace
from fractions import Fraction
from typing import Literal

from pydantic import Field as Limits

from referee.engine.blocks import Block, Button, Choices, Draft, Field, Group, Row, Text
from referee.engine.dice import Throw
from referee.engine.errors import Refusal
from referee.engine.forms import Form
from referee.engine.words import signed
from referee.engine.world import GM
from referee.kit.dice_chances import chances, is_countable
from referee.kit.dice_expressions import LARGEST_NUMBER, MOST_DICE, Expression, Keep, Term, Test, parse_dice
from referee.kit.dice_tables import DiceTable, chance_text, range_text
from referee.kit.handful import MOST_MODIFIER, Handful, Library
from referee.kit.inputs import number, pick_one, stepper, toggle
from referee.kit.page import DraftModel, Page

ROLL = "Roll"
_USUAL = ("d4", "d6", "d8", "d10", "d12", "d20", "d100", "d66", "d666", "dAv")
_KEEPS: dict[Keep, str] = {"": "All", "kh": "Highest", "kl": "Lowest"}
_TESTS: dict[Test, str] = {"": "Add up", ">=": "At least", "<=": "At most"}
_MOST_TOTALS_LISTED = 40


class TrayDraft(DraftModel):
    dice: str | None = None
    """None while the last roll is still on show. The next die that is tapped then starts afresh."""
    tab: Literal["Dice", "Tables"] = "Dice"
    table: str = ""
    column: int = Limits(default=0, ge=0)
    modifier: int = Limits(default=0, ge=-MOST_MODIFIER, le=MOST_MODIFIER)


TrayPage = Page[Handful, TrayDraft]


def tray_form(page: TrayPage, library: Library, last: Handful, verb: str = ROLL) -> Form:
    """`verb` is the main button's label."""
    tabs: list[Block] = []
    if library.tables:
        tabs = [pick_one("", ("Dice", "Tables"), page.draft.tab, page.sets("tab"), 2)]
    if tabs and page.draft.tab == "Tables":
        form = _tables_form(page, list(library.tables), verb)
    else:
        form = _dice_form(page, library, last, verb)
    form.blocks[:0] = tabs
    return form


def _main_button(page: TrayPage, verb: str, handful: Handful) -> Button:
    return page.submit(verb, handful, icon="dice", tone="primary", key=ROLL)


def _dice_form(page: TrayPage, library: Library, last: Handful, verb: str) -> Form:
    handful = library.handful(last.dice or "1d6", last.name)
    if page.draft.dice is not None:
        handful = library.handful(page.draft.dice)
    expression = Expression()
    fault: list[Block] = []
    try:
        expression = handful.expression
    except Refusal as refusal:
        fault = [Text(str(refusal), "warning")] if handful.dice.strip() else []

    def to(changed: Expression) -> Draft:
        return page.edit(dice=str(changed) if changed.terms else "")

    blocks: list[Block] = []
    favourites = [
        page.submit(kept.name, library.handful(kept.dice, kept.name), detail=kept.dice)
        for kept in library.favourites
        if not kept.custom_die
    ]
    if favourites:
        blocks.append(Choices("Favourites", favourites))
    blocks.append(Field("dice", "Dice", value=handful.dice, enter=ROLL))
    blocks.append(_dice_keys(Expression() if page.draft.dice is None else expression, library, to))
    blocks += fault
    if expression.terms:
        blocks += [*_counts(expression, library, to), *_readings(expression, to), *_chances(expression)]
    actions = [Button("Clear", page.edit(dice="")), _main_button(page, verb, handful)]
    return Form("Tap the dice, or type them.", blocks, actions)


def _dice_keys(so_far: Expression, library: Library, to: Callable[[Expression], Draft]) -> Choices:
    dice = [(name, parse_dice(name).terms[0]) for name in _USUAL]
    dice += [(kept.name, kept.custom_die) for kept in library.favourites if kept.custom_die]
    keys = [
        Button(name, to(_with_one_more(so_far, one)), picture=_picture(one), counts=True, key=f"Die/{name}")
        for name, one in dice
    ]
    return Choices("", keys, 5)


def _picture(one: Term) -> Throw:
    return Throw(owner=GM, label="", die=one.die, faces=[max(one.die.faces)] * one.digits)


def _with_one_more(expression: Expression, one: Term) -> Expression:
    for index, term in enumerate(expression.terms):
        if (term.die, term.digits, term.sign) == (one.die, one.digits, 1):
            return _with_term(expression, index, replace(term, count=term.count + 1))
    return replace(expression, terms=(*expression.terms, one))


def _with_term(expression: Expression, index: int, term: Term) -> Expression:
    """A term of no dice is taken out."""
    kept = [replace(term, kept=min(term.kept, term.count))] if term.count else []
    return replace(expression, terms=(*expression.terms[:index], *kept, *expression.terms[index + 1 :]))


def _counts(expression: Expression, library: Library, to: Callable[[Expression], Draft]) -> list[Block]:
    names = {kept.custom_die.die: kept.name for kept in library.favourites if kept.custom_die}

    def row(index: int, term: Term) -> Row:
        return number(
            f"{'Less ' if term.sign < 0 else ''}{names.get(term.die, term.die_name)}",
            term.count,
            lambda count: to(_with_term(expression, index, replace(term, count=count))),
            most=term.count + (MOST_DICE - len(expression.dice)) // term.digits,
            by=(-1, 1, 5),
        )

    plus = stepper(
        expression.plus,
        lambda plus: to(replace(expression, plus=plus)),
        least=-LARGEST_NUMBER,
        most=LARGEST_NUMBER,
        by=(-1, 1, 5),
    )
    rows = [row(index, term) for index, term in enumerate(expression.terms)]
    return [*rows, Row("Modifier", signed(expression.plus), buttons=plus)]


def _readings(expression: Expression, to: Callable[[Expression], Draft]) -> list[Block]:
    """How the last dice that were added are read."""
    index = len(expression.terms) - 1
    term = expression.terms[index]
    lowest, highest = (term.numbers([pick(term.die.faces)] * term.digits)[0] for pick in (min, max))
    target = term.target if term.test else (lowest + highest + 1) // 2

    def changed(new: Term) -> Draft:
        return to(_with_term(expression, index, new))

    blocks: list[Block] = [
        pick_one("Keep", _KEEPS, term.keep, lambda way: changed(replace(term, keep=way)), 3)
    ]
    if term.keep:
        blocks.append(
            number("Dice kept", term.kept, lambda n: changed(replace(term, kept=n)), least=1, most=term.count)
        )
    blocks.append(
        pick_one("Count", _TESTS, term.test, lambda way: changed(replace(term, test=way, target=target)), 3)
    )
    if term.test:
        blocks.append(
            number(
                f"A success is {_TESTS[term.test].lower()}",
                term.target,
                lambda n: changed(replace(term, target=n)),
                least=lowest,
                most=highest,
                by=(-1, 1) if highest - lowest < 20 else (-10, -1, 1, 10),
            )
        )
    less = toggle(
        f"Subtract the {term}", term.sign < 0, lambda on: changed(replace(term, sign=-1 if on else 1))
    )
    less.key = "Subtract"
    return [Group("Keep, count or subtract", [*blocks, Choices("", [less], 1)], folded=True)]


def _chances(expression: Expression) -> list[Block]:
    if not is_countable(expression):
        return []
    every = chances(expression)
    mean = float(sum(total * chance for total, chance in every.items()))
    span = range_text(min(every), max(every))
    blocks: list[Block] = [Text(f"It comes to {span}, and {mean:.1f} on average.".replace("-", "−"), "muted")]
    if len(every) <= _MOST_TOTALS_LISTED:
        rows: list[Block] = []
        or_more = Fraction(1)
        for total, chance in every.items():
            rows.append(
                Row(range_text(total, total), chance_text(chance), f"Or more: {chance_text(or_more)}")
            )
            or_more -= chance
        blocks.append(Group("Chances", rows, folded=True))
    return blocks


def _tables_form(page: TrayPage, tables: list[DiceTable], verb: str) -> Form:
    table = next((table for table in tables if table.name == page.draft.table), tables[0])
    column = page.draft.column if page.draft.column < len(table.columns) else 0
    modifier = page.draft.modifier
    names = [table.name for table in tables]
    blocks: list[Block] = [
        pick_one("Table", names, table.name, page.sets("table", column=None, modifier=None))
    ]
    if len(table.columns) > 1:
        blocks.append(pick_one("Column", dict(enumerate(table.columns)), column, page.sets("column")))
    steps = stepper(modifier, page.sets("modifier"), least=-MOST_MODIFIER, most=MOST_MODIFIER)
    blocks.append(Row("Modifier", signed(modifier), f"On {table.expression}", buttons=steps))
    rows: list[Block] = [
        Row(f"{row.span}: {row.results[column]}", chance_text(chance), row.effects_text)
        for row, chance in zip(table.rows, table.chances(modifier), strict=True)
    ]
    blocks += rows if len(rows) <= _MOST_TOTALS_LISTED else [Group("Results and chances", rows, folded=True)]
    if any(row.effects for row in table.rows):
        blocks.append(Text("The tray only reads a result out. It carries out no effect.", "muted"))
    handful = Handful(table=table, column=column, modifier=modifier)
    return Form("Choose a table.", blocks, [_main_button(page, verb, handful)])
