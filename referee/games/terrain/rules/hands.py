"""The first secret step: each commander discards, places and turns his cards (rules 9 to 14)."""

from typing import Any

from pydantic import Field

from referee.engine.asks import Answers, Ask, Decision
from referee.engine.blocks import Block, Button, Choices, Draft, Group, Picture, Text
from referee.engine.dice import RandomSource
from referee.engine.errors import RuleError
from referee.engine.forms import Form
from referee.engine.narration import Say
from referee.engine.step import Step
from referee.engine.words import counted
from referee.engine.world import Model, World
from referee.games.terrain.rulebook import cite
from referee.games.terrain.rules.balance import lean
from referee.games.terrain.rules.cards import Card, Turn
from referee.games.terrain.rules.field import CELLS, ROLES, Edged, Grid, Laid, Role
from referee.games.terrain.rules.picks import PickLines
from referee.games.terrain.rules.selection import Selection, role_of


class Placed(Model):
    card: int
    """Its position in the hand, from 0."""
    turn: Turn = 0


class Hand(Model):
    """Three cards, in the order of the commander's own places. The rest are discarded."""

    placed: list[Placed] = Field(min_length=3, max_length=3)


class LayHands(Step[Any], saved_as="terrain.LayHands"):
    selection: Selection
    hands: dict[Role, list[Card]]
    deck: list[Card]
    turns: list[Turn]
    pool: int

    def asks(self, world: World) -> dict[str, Ask]:
        seat = self.selection.seat
        return {role: Decision(seat(world, role), "hand", Hand, secret=True, sealed=True) for role in ROLES}

    def stand_in(self, world: World, key: str) -> Hand:
        return Hand(placed=[Placed(card=n) for n in range(3)])

    def improvise(self, world: World, key: str, rng: RandomSource) -> Hand:
        """Keep the cards that lean furthest, each turned to lean its owner's way."""
        cards, own = self.hands[role_of(key)], 1 if key == "defender" else -1
        kept = sorted(range(len(cards)), key=lambda n: -abs(lean(cards[n])))[:3]
        rng.shuffle(kept)
        return Hand(placed=[Placed(card=n, turn=0 if lean(cards[n]) * own >= 0 else 180) for n in kept])

    def check(self, world: World, key: str, answer: Hand) -> None:
        cards, chosen = self.hands[role_of(key)], {placed.card for placed in answer.placed}
        if len(chosen) < 3 or not chosen <= set(range(len(cards))):
            raise RuleError(cite("10"), "Lay three different cards from your own hand.")
        if any(placed.turn not in cards[placed.card].turns for placed in answer.placed):
            raise RuleError(cite("T5"), "A card takes a quarter turn only on a square table.")

    def resolve(self, world: World, answers: Answers, say: Say) -> list[Step[Any]]:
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
        self.selection.tell(say, text, cite("13 14"))
        return [PickLines(selection=self.selection, grid=grid)]

    def shows(self, world: World) -> list[Block]:
        blocks: list[Block] = [Picture(self._grid(world, {}), "The grid of nine, face down.")]
        if self.pool <= self.selection.settings.warn_at:
            blocks.append(
                Text(f"The pool is down to {self.pool} cards. Make more soon.", "warning", cite("T3"))
            )
        return blocks + self.selection.background(world)

    def confides(self, world: World, seat: str) -> list[Block]:
        """An adviser may look at his commander's hand (T8)."""
        sides = [role for role in ROLES if seat in self.selection.teams[role]]
        if len(sides) != 1 or seat == self.selection.teams[sides[0]][0]:
            return []
        hand: list[Block] = [self._picture(world, Laid(card=card)) for card in self.hands[sides[0]]]
        return [Group(f"{self.selection.seated(world, sides[0]).name}'s hand", hand)]

    def form(self, world: World, key: str, draft: Draft) -> Form:
        role = role_of(key)
        cards = self.hands[role]
        kept = [n for n in draft.get("kept", []) if n in range(len(cards))]
        if len(kept) < 3:
            kept = list(range(len(cards)))
        edge = f"{self.selection.seated(world, role).name}, you have the "
        edge += "south edge, at the bottom." if role == "invader" else "north edge, at the top."
        if len(kept) > 3:
            return self._discarding(world, cards, kept, edge)
        turns: dict[int, Turn] = {
            n: next((t for t in cards[n].turns if t == draft.get(f"turn{n}")), 0) for n in kept
        }
        blocks: list[Block] = [Text(edge, "muted", cite("11"))]
        for slot, n in enumerate(kept):
            laid, cell = Laid(card=cards[n], turn=turns[n]), CELLS[role][slot]
            buttons = [
                Button(
                    _TURNING[by],
                    {f"turn{n}": (laid.turn + by) % 360},
                    icon="turn",
                    key=f"{cell}/{_TURNING[by]}",
                    counts=True,
                )
                for by in cards[n].turns[1:]
            ]
            for other, there in enumerate(CELLS[role]):
                if other != slot:
                    swapped = list(kept)
                    swapped[slot], swapped[other] = kept[other], n
                    buttons.append(Button(f"To {there}", {"kept": swapped}, key=f"{cell}/To {there}"))
            title = f"{cell}: column {cell[0]}, row {cell[1]}"
            blocks.append(Group(title, [self._picture(world, laid), Choices("", buttons, 3)]))
        hand = Hand(placed=[Placed(card=n, turn=turns[n]) for n in kept])
        blocks += [self._laid_out(world, role, hand), *self.selection.background(world)]
        actions = [Button("Lock in", answer=hand, icon="lock", tone="primary")]
        if len(cards) > 3:
            actions.insert(0, Button("Change discard", {"kept": None}))
        return Form(
            "Turn your cards, and swap their places.", blocks, actions, rule=cite("10 12 T4 T5"), whole=True
        )

    def _discarding(self, world: World, cards: list[Card], kept: list[int], edge: str) -> Form:
        buttons = [
            Button(
                f"Discard card {n + 1}",
                {"kept": [other for other in kept if other != n]},
                detail=cards[n].contents,
                picture=Edged(Laid(card=cards[n]).face, *self.selection.edges(world)),
            )
            for n in kept
        ]
        prompt = (
            "Tap the card to discard." if len(kept) == 4 else f"Discard {counted(len(kept) - 3, 'card')}."
        )
        blocks: list[Block] = [
            Text(f"{edge} You can turn cards next.", "muted", cite("11")),
            Choices("", buttons, 1),
        ]
        return Form(prompt, blocks + self.selection.background(world), rule=cite("9 T6"), whole=True)

    def receipt(self, world: World, key: str, answer: Hand) -> Form:
        blocks = [self._laid_out(world, role_of(key), answer), *self.selection.background(world)]
        return Form("Your hand is locked in.", blocks, whole=True)

    def _laid_out(self, world: World, role: Role, hand: Hand) -> Block:
        faces = {
            cell: Laid(card=self.hands[role][placed.card], turn=placed.turn).face
            for cell, placed in zip(CELLS[role], hand.placed, strict=True)
        }
        return Picture(self._grid(world, faces), "Your three cards in the grid.")

    def _grid(self, world: World, faces: dict[str, Card]) -> Grid:
        card = self.hands["invader"][0]
        return Grid(faces, *self.selection.edges(world), (card.width, card.depth))

    def _picture(self, world: World, laid: Laid) -> Picture:
        return Picture(Edged(laid.face, *self.selection.edges(world)), laid.card.contents)


_TURNING = {90: "Right", 180: "Turn", 270: "Left"}
