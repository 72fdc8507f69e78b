"""Country cards: their symbols, sets and values, and drawing one (C5)."""

from collections.abc import Sequence

from referee.engine.asks import Answers, Draw
from referee.engine.events import Noted
from referee.engine.narration import Say
from referee.engine.scene import Icon
from referee.games.concurrent.world import ConcurrentWorld, Steps
from referee.kit.card_sets import SYMBOLS, cards_of, in_hands, makes_a_set, symbol_of, worth_of_set
from referee.kit.steps import DrawEach


def symbol(world: ConcurrentWorld, card: str) -> Icon:
    return symbol_of(list(world.board.at).index(card))


def faces(world: ConcurrentWorld) -> dict[str, str]:
    """What is printed on each card."""
    return {place: card.name for place, card in cards_of(world.board).items()}


def deck(world: ConcurrentWorld) -> list[str]:
    in_hand = in_hands(world.hands)
    return [card for card in world.board.at if card not in in_hand]


def is_set(world: ConcurrentWorld, cards: Sequence[str]) -> bool:
    return len(set(cards)) == len(cards) and makes_a_set([symbol(world, card) for card in cards])


def sets_in(world: ConcurrentWorld, hand: Sequence[str]) -> dict[str, list[str]]:
    """Each different set that a hand can make, by its name. A card's country makes no difference."""
    alike = {kind: [card for card in hand if symbol(world, card) == kind] for kind in SYMBOLS}
    found = {f"three {kind}": cards[:3] for kind, cards in alike.items() if len(cards) >= 3}
    if all(alike.values()):
        found["one of each"] = [cards[0] for cards in alike.values()]
    return found


def set_value(world: ConcurrentWorld) -> int:
    return worth_of_set(world.sets_traded, world.settings.set_values, world.settings.set_step)


class EarnCards(DrawEach[ConcurrentWorld], saved_as="concurrent.DrawCards"):
    """Each of these seats draws a card. One that is typed in is taken on trust."""

    seats: list[str]
    missed: dict[str, list[str]] = {}
    """Unused, but saves of format 1 may hold it."""

    def _drawing(self, world: ConcurrentWorld) -> list[str]:
        return [seat for seat in self.seats if seat not in world.out]

    def ask(self, world: ConcurrentWorld) -> dict[str, Draw]:
        asks = {}
        held, printed = in_hands(world.hands), faces(world)
        for seat in self._drawing(world)[: len(deck(world))]:
            unseen = {card: face for card, face in printed.items() if card not in world.hand(seat)}
            asks[seat] = Draw(seat, "conquest", unseen, 1, f"card/{seat}", secret=True, held=held)
        return asks

    def carry_out(self, world: ConcurrentWorld, drawn: Answers[list[str]], say: Say) -> Steps:
        for seat in self._drawing(world):
            if seat in drawn:
                (card,) = drawn[seat]
                world.hands[seat] = [*world.hand(seat), card]
                text = f"You draw {faces(world)[card]}."
                say(text, to=seat, rule="C5", seats=[seat], event=Noted(kind="card"))
            else:
                say(f"The deck is empty, so {world.name(seat)} gets no card.", rule="C5", seats=[seat])
        return []
