"""Correcting a hand of cards. It is secret, so it has an errand of its own, behind a cover."""

from collections.abc import Mapping
from typing import ClassVar, Generic

from referee.engine.asks import Decision
from referee.engine.blocks import Block, Button, Choices, Group, Row, Text
from referee.engine.errors import Refusal
from referee.engine.events import Corrected, Noted
from referee.engine.forms import Form
from referee.engine.narration import Say
from referee.engine.scene import Icon
from referee.engine.step import W
from referee.engine.words import counted
from referee.engine.world import GM, Model
from referee.kit.card_sets import Card
from referee.kit.inputs import pick_owner
from referee.kit.page import DraftModel, Page
from referee.kit.steps import DecideErrand, Steps


class HandChange(Model):
    seat: str
    card: str
    held: bool


class HandDraft(DraftModel):
    seat: str = ""
    taken: list[str] = []
    """A card that is taken away keeps its row, so that it can be given back."""


class HandCorrection(DecideErrand[W, HandChange], Generic[W]):
    """Subclass it with `cards` and `hands`."""

    title = "Correct a hand of cards"
    icon: ClassVar[Icon] = "card"
    key = "card"
    corrects = True
    rule: ClassVar[str] = ""

    def cards(self, world: W) -> Mapping[str, Card]:
        """Every card in the game, by its id."""
        raise NotImplementedError

    def hands(self, world: W) -> dict[str, list[str]]:
        """The world's own record of each seat's cards, which is changed in place."""
        raise NotImplementedError

    def follow_up(self, world: W, change: HandChange) -> None:
        """Whatever else the game keeps in step with the hands, such as its discards."""

    def ask(self, world: W) -> Decision:
        return self.decision(GM, "cards", secret=True)

    def check_answer(self, world: W, answer: HandChange) -> None:
        if answer.card not in self.cards(world) or answer.seat not in world.seats:
            raise Refusal("That card or that player is not in this game.")
        if answer.held == (answer.card in self.hands(world).get(answer.seat, ())):
            verb = "has" if answer.held else "has lost"
            raise Refusal(f"{world.name(answer.seat)} {verb} that card already.")

    def carry_out(self, world: W, answer: HandChange, say: Say) -> Steps[W]:
        hands, name = self.hands(world), self.cards(world)[answer.card].name
        # A card is in one place, so one that is given leaves any other hand.
        for seat in world.seats if answer.held else [answer.seat]:
            had = hands.get(seat, [])
            gets = answer.held and seat == answer.seat
            has = [*had, answer.card] if gets else [card for card in had if card != answer.card]
            if has != had:
                hands[seat] = has
                size = f"Was {counted(len(had), 'card')}. Now {len(has)}."
                say(f"The GM corrects {world.name(seat)}'s hand. {size}", event=Corrected(), seats=[seat])
                text = f"The GM {'gives you' if gets else 'takes away your'} {name}."
                say(text, to=seat, event=Noted(kind="card"), seats=[seat])
        self.follow_up(world, answer)
        return []

    def show(self, world: W, page: Page[HandChange, HandDraft]) -> Form:
        seat, cards = page.draft.seat, self.cards(world)
        whose = pick_owner("Whose hand", world, world.seats, seat, page.sets("seat", taken=None), 2)
        for one in whose.buttons:
            one.key = one.owner
        if seat not in world.seats:
            return Form("Whose hand is wrong?", [whose], rule=self.rule)
        hand = self.hands(world).get(seat, [])
        listed = sorted(cards.keys() & {*hand, *page.draft.taken})

        def state(label: str, card: str, *, held: bool) -> Button:
            if held == (card in hand):
                return Button(label, {}, selected=True)
            return page.submit(label, HandChange(seat=seat, card=card, held=held), page.edit(taken=listed))

        blocks: list[Block] = [whose]
        for card in listed:
            states = [state("Held", card, held=True), state("Taken away", card, held=False)]
            blocks.append(Row(cards[card].name, icon=cards[card].symbol, buttons=states))
        if not hand:
            blocks.append(Text(f"{world.name(seat)} holds no cards.", "muted"))
        # Cards of one name, such as the wild ones, share a button.
        others = {cards[card].name: card for card in cards if card not in hand}
        gifts = [state(name, others[name], held=True) for name in sorted(others)]
        blocks.append(Group("Give a card", [Choices("", gifts)], folded=True))
        return Form(f"Correct {world.name(seat)}'s hand.", blocks, rule=self.rule)
