"""Editable facts as blocks. Every tap submits one `Change`, and the form stays open."""

from collections.abc import Sequence
from dataclasses import replace

from referee.engine.blocks import Block, Choices, Field, Group, Row, Text
from referee.engine.errors import Refusal
from referee.engine.words import sentence, signed
from referee.engine.world import Model
from referee.kit.facts import Amount, Choice, Count, Fact, Links, Part, Ranking, Section, Value, Words
from referee.kit.inputs import To, number_pad, pick_one, stepper, text
from referee.kit.page import DraftModel, Page, button

_MOST_BESIDE_A_NUMBER = 3
_AMOUNTS = (-50, -10, -5, -1, 1, 5, 10, 50)


class Change(Model):
    """One tap of a correction: a fact, and its new value."""

    at: str = ""
    """The page that the fact is on."""
    fact: str
    value: Value


class FactsDraft(DraftModel):
    at: str = ""
    pad_page: int = 0
    amount: str = ""
    unfit: bool = False
    """An amount was asked for, and none had been typed."""


FactsPage = Page[Change, FactsDraft]


def fact_blocks(parts: Sequence[Part], at: str, page: FactsPage) -> list[Block]:
    blocks: list[Block] = []
    for part in parts:
        match part:
            case Count():
                blocks += _count(part, _sending(part, at, page), page)
            case Choice():
                blocks.append(_choice(part, _sending(part, at, page)))
            case Amount():
                blocks += _amount(part, at, page)
            case Ranking():
                blocks += _ranking(part, _sending(part, at, page))
            case Words():
                blocks += _words(part, at, page)
            case Links():
                links = [
                    button(label, page.start_over(at=there), owner=part.owners.get(there, ""))
                    for there, label in part.pages.items()
                ]
                blocks += [Choices(part.label, links)] if links else []
            case Section():
                blocks.append(Group(part.title, fact_blocks(part.parts, at, page), part.folded))
            case _:
                blocks.append(part)
    return blocks


def _sending(fact: Fact, at: str, page: FactsPage) -> To[Value]:
    return page.sends(lambda value: Change(at=at, fact=fact.of.name, value=value), stay=True)


def _count(fact: Count, to: To[Value], page: FactsPage) -> list[Block]:
    value = fact.of.value
    steps = stepper(
        value,
        to,
        least=fact.least,
        most=max(fact.most, value),
        by=fact.by,
        too_few=Refusal("It goes no lower."),
        too_many=Refusal("It goes no higher."),
    )
    steps += [button(label, to(other), counts=False) for other, label in fact.also.items()]
    row = Row(fact.label, fact.shown or str(value), fact.detail, fact.icon, fact.owner, steps)
    blocks: list[Block] = [row]
    if len(steps) > _MOST_BESIDE_A_NUMBER:
        row.buttons = []
        blocks.append(Choices("", [replace(b, key=f"{fact.label}/{b.label}") for b in steps], len(steps)))
    if fact.keys:
        blocks += number_pad("Or set it to", fact.keys, value, to, page.draft.pad_page, page.sets("pad_page"))
    return blocks


def _choice(fact: Choice, to: To[Value]) -> Choices:
    choices = pick_one(fact.label, fact.options, fact.of.value, to, fact.columns)
    for option, one in zip(fact.options, choices.buttons, strict=True):
        one.owner = option if fact.coloured else ""
    looks = (fact.looks.get(option, {}) for option in fact.options)
    choices.buttons = [replace(one, **more) for one, more in zip(choices.buttons, looks, strict=True)]
    return choices


def _words(fact: Words, at: str, page: FactsPage) -> list[Block]:
    name, now = f"words {at} {fact.of.name}", fact.of.value or ""
    change = Change(at=at, fact=fact.of.name, value=str(page.stored.get(name, now)))
    keep = page.submit(fact.button, change, {name: None}, key=f"{fact.label}/{fact.button}")
    return [Field(name, fact.label, value=now, enter=keep.key, lines=fact.lines), Choices("", [keep])]


def _ranking(fact: Ranking, to: To[Value]) -> list[Block]:
    rows: list[Block] = []
    for index, item in enumerate(fact.of.value):
        sooner = [button("Sooner", to(item))] if index else []
        rows.append(Row(sentence(item), str(index + 1), icon=fact.icons.get(item, ""), buttons=sooner))
    return rows


def _amount(fact: Amount, at: str, page: FactsPage) -> list[Block]:
    to = _sending(fact, at, page)
    typed = page.draft.amount.strip()
    amount = int(typed) if typed.isdecimal() and len(typed) < 10 else 0
    ways = []
    for label, value in (("Take it out", -amount), ("Put it in", amount)):
        if fact.allows(value):
            change = Change(at=at, fact=fact.of.name, value=value)
            ways.append(page.submit(label, change, page.edit(amount=None, unfit=None)))
        else:
            # Not refused, as they would stay dim while an amount is being typed.
            ways.append(button(label, page.edit(unfit=True)))
    blocks: list[Block] = [
        Choices(fact.label, [button(signed(step), to(step), counts=True) for step in _AMOUNTS], 4),
        text("amount", "Or type an amount", numeric=True),
        Choices("", ways, 2),
    ]
    if page.draft.unfit and not fact.allows(amount):
        blocks.append(Text(f"Type an amount: a whole number from 1 to {fact.most:,}.", "warning"))
    return blocks
