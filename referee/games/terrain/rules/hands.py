"""The first secret step: each commander discards, places and turns his cards (rules 9 to 14)."""

from typing import Any

from pydantic import Field

from referee.engine.asks import Answers, Decision
from referee.engine.dice import RandomSource
from referee.engine.errors import RuleError
from referee.engine.events import Turned
from referee.engine.narration import Say
from referee.engine.world import Model, World
from referee.games.terrain.rulebook import cite
from referee.games.terrain.rules.balance import lean
from referee.games.terrain.rules.cards import Card, Turn
from referee.games.terrain.rules.field import CELLS, ROLES, Laid, Role
from referee.games.terrain.rules.picks import PickLines
from referee.games.terrain.rules.selection import Selecting, role_of
from referee.kit.steps import DecideEach, Steps


class Placed(Model):
    card: int
    """Its position in the hand, from 0."""
    turn: Turn = 0


class Hand(Model):
    """Three cards, in the order of the commander's own places. The rest are discarded."""

    placed: list[Placed] = Field(min_length=3, max_length=3)


class LayHands(Selecting, DecideEach[Any, Hand], saved_as="terrain.LayHands"):
    hands: dict[Role, list[Card]]
    deck: list[Card]
    turns: list[Turn]
    pool: int

    def ask(self, world: World) -> dict[str, Decision]:
        seat = self.selection.seat
        return {role: self.decision(seat(world, role), "hand", secret=True, sealed=True) for role in ROLES}

    def if_absent(self, world: World, key: str) -> Hand:
        return Hand(placed=[Placed(card=n) for n in range(3)])

    def improvise(self, world: World, key: str, rng: RandomSource) -> Hand:
        """Keep the cards that lean furthest, each turned to lean its owner's way."""
        cards = self.hands[role_of(key)]
        own = 1 if key == "defender" else -1
        kept = sorted(range(len(cards)), key=lambda n: -abs(lean(cards[n])))[:3]
        rng.shuffle(kept)
        return Hand(placed=[Placed(card=n, turn=0 if lean(cards[n]) * own >= 0 else 180) for n in kept])

    def check_answer(self, world: World, key: str, answer: Hand) -> None:
        cards, chosen = self.hands[role_of(key)], {placed.card for placed in answer.placed}
        if len(chosen) < 3 or not chosen <= set(range(len(cards))):
            raise RuleError(cite("10"), "Lay three different cards from your own hand.")
        if any(placed.turn not in cards[placed.card].turns for placed in answer.placed):
            raise RuleError(cite("T5"), "A card takes a quarter turn only on a square table.")

    def carry_out(self, world: World, answers: Answers[Hand], say: Say) -> Steps[Any]:
        grid: dict[str, Laid] = {}
        deck = list(self.deck)
        for role in ROLES:
            cards, hand = self.hands[role], answers[role].placed
            for cell, placed in zip(CELLS[role], hand, strict=True):
                grid[cell] = Laid(card=cards[placed.card], turn=placed.turn)
            deck += [card for n, card in enumerate(cards) if all(placed.card != n for placed in hand)]
        for cell, card, turn in zip(CELLS["deck"], deck, self.turns, strict=False):
            grid[cell] = Laid(card=card, turn=turn)
        text = "Both hands are laid. Three cards from the deck fill the grid, and all nine are shown."
        self.selection.tell(say, text, cite("13 14"), event=Turned(cards=list(grid)))
        return [PickLines(selection=self.selection, grid=grid)]
