"""Correcting a classic hand. It is secret, so it has an errand of its own, behind a cover."""

from typing import ClassVar

from referee.engine.asks import Answers, Ask, Decision
from referee.engine.blocks import Block, Button, Choices, Draft, Group, Row, Text
from referee.engine.errors import Refusal
from referee.engine.events import Corrected, Noted
from referee.engine.forms import Form
from referee.engine.narration import Say
from referee.engine.scene import Icon
from referee.engine.step import Errand
from referee.engine.words import counted
from referee.engine.world import GM, Model
from referee.games.risk.rules.actions import Steps
from referee.games.risk.rules.cards import card_name, symbols
from referee.games.risk.world import RiskWorld
from referee.kit.card_sets import in_hands


class HandFix(Model):
    seat: str
    card: str
    held: bool


class CorrectHand(Errand[RiskWorld], saved_as="risk.CorrectHand"):
    title: ClassVar[str] = "Correct a hand of cards"
    icon: ClassVar[Icon] = "card"
    corrects: ClassVar[bool] = True

    def asks(self, world: RiskWorld) -> dict[str, Ask]:
        return {"card": Decision(GM, "cards", HandFix, secret=True)}

    def check(self, world: RiskWorld, key: str, answer: HandFix) -> None:
        if answer.card not in symbols(world) or answer.seat not in world.seats:
            raise Refusal("That card or that player is not in this game.")
        if answer.held == (answer.card in world.hands.get(answer.seat, ())):
            raise Refusal(
                f"{world.name(answer.seat)} {'has' if answer.held else 'has lost'} that card already."
            )

    def form(self, world: RiskWorld, key: str, draft: Draft) -> Form:
        seat, symbol = draft.get("seat"), symbols(world)
        seats = [
            Button(world.name(s), {"seat": s, "taken": None}, owner=s, selected=s == seat, key=s)
            for s in world.seats
        ]
        blocks: list[Block] = [Choices("Whose hand", seats, 2)]
        if seat not in world.seats:
            return Form("Whose hand is wrong?", blocks, rule="V91")
        hand, taken = world.hands.get(seat, []), draft.get("taken", [])
        # A card that is taken away keeps its row, so that it can be given back.
        for card in sorted({*hand, *taken}):
            fixes = {"Held": True, "Taken away": False}
            buttons = [
                Button(label, {}, selected=True)
                if held == (card in hand)
                else Button(
                    label, {"taken": sorted({*taken, card})}, HandFix(seat=seat, card=card, held=held)
                )
                for label, held in fixes.items()
            ]
            blocks.append(Row(card_name(world, card, symbol[card]), icon=symbol[card], buttons=buttons))
        if not hand:
            blocks.append(Text(f"{world.name(seat)} holds no cards.", "muted"))
        others = {card_name(world, card, symbol[card]): card for card in symbol if card not in hand}
        gifts = [
            Button(name, {}, HandFix(seat=seat, card=others[name], held=True)) for name in sorted(others)
        ]
        blocks.append(Group("Give a card", [Choices("", gifts)], folded=True))
        return Form(f"Correct {world.name(seat)}'s hand.", blocks, rule="V91")

    def resolve(self, world: RiskWorld, answers: Answers, say: Say) -> Steps:
        fix: HandFix = answers["card"]
        name = card_name(world, fix.card, symbols(world)[fix.card])
        # A card is in one place, so one that is given leaves any other hand.
        for seat in world.seats if fix.held else [fix.seat]:
            had, gets = world.hands.get(seat, []), fix.held and seat == fix.seat
            has = [*had, fix.card] if gets else [card for card in had if card != fix.card]
            if has != had:
                world.hands[seat] = has
                size = f"Was {counted(len(had), 'card')}. Now {len(has)}."
                text = f"The GM corrects {world.name(seat)}'s hand. {size}"
                say(text, event=Corrected(), seats=[seat])
                text = f"The GM {'gives you' if gets else 'takes away your'} {name}."
                say(text, to=seat, event=Noted(kind="card"), seats=[seat])
        world.discards = [card for card in world.discards if card != fix.card]
        if fix.card not in in_hands(world.hands):
            world.discards.append(fix.card)
        return []
