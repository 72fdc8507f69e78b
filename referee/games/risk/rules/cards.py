"""Classic cards, for a game without intelligence cards: a secret hand, and sets of three (V91)."""

from collections.abc import Mapping
from itertools import combinations

from pydantic import Field

from referee.engine.asks import Decision, Draw
from referee.engine.errors import RuleError
from referee.engine.events import Paid, Placed
from referee.engine.narration import Say
from referee.engine.words import listed
from referee.engine.world import MOST_UNITS, Model
from referee.games.risk.rules.actions import Steps
from referee.games.risk.rules.armies import tell
from referee.games.risk.world import RiskWorld
from referee.kit.card_sets import WILD_CARD, Card, cards_of, in_hands, makes_a_set, worth_of_set
from referee.kit.steps import Decide, DrawCards

WILD = ("wild|1", "wild|2")
MUST_TRADE_AT = 5


def deck_of(world: RiskWorld) -> Mapping[str, Card]:
    board = world.board
    return board.memo.get(deck_of, lambda: cards_of(board) | dict.fromkeys(WILD, WILD_CARD))


def sets_in(world: RiskWorld, seat: str) -> list[list[str]]:
    """The best first: those with no wild card, and with a pictured territory of your own."""
    deck = deck_of(world)
    threes = map(list, combinations(world.hands.get(seat, []), 3))
    found = [cards for cards in threes if makes_a_set([deck[card].symbol for card in cards])]
    return sorted(found, key=lambda cards: (len({*cards} & {*WILD}), not pictured(world, seat, cards)))


def pictured(world: RiskWorld, seat: str, cards: list[str]) -> list[str]:
    return [c for c in cards if c in world.lands and world.friendly(seat, c) and not world.locked(c)]


def set_value(world: RiskWorld) -> int:
    return worth_of_set(world.sets_traded, world.settings.set_values, world.settings.set_increase)


class DrawCard(DrawCards[RiskWorld], saved_as="risk.DrawCards"):
    """Each confirmed report becomes a card from the deck. One that is typed in is taken on trust."""

    key = "card"
    seat: str
    replacing: bool = False
    """Unused, but saves of format 1 may hold it."""

    def _discards(self, world: RiskWorld) -> list[str]:
        """Empty once the deck has run out, as they are then shuffled to make a new one."""
        gone = {*in_hands(world.hands), *world.discards}
        return world.discards if deck_of(world).keys() - gone else []

    def applies(self, world: RiskWorld) -> bool:
        return bool(world.confirmed.get(self.seat) and deck_of(world).keys() - in_hands(world.hands))

    def ask(self, world: RiskWorld) -> Draw:
        seen = {*world.hands.get(self.seat, ()), *self._discards(world)}
        names = {id: card.name for id, card in deck_of(world).items() if id not in seen}
        return Draw(self.seat, "card", names, 1, "cards", secret=True, held=in_hands(world.hands))

    def carry_out(self, world: RiskWorld, cards: list[str], say: Say) -> Steps:
        say(f"{world.name(self.seat)} draws a card.", rule="V91", seats=[self.seat])
        say(f"You draw {deck_of(world)[cards[0]].name}.", depth="detail", to=self.seat)
        world.discards = self._discards(world)
        world.hands.setdefault(self.seat, []).extend(cards)
        world.confirmed[self.seat] -= 1
        return [self]


class CardSet(Model):
    cards: list[str] = Field(default=[], max_length=3)
    """None, to keep them."""
    pictured: str = ""


class TradeSets(Decide[RiskWorld, CardSet], saved_as="risk.TradeSets"):
    """Asked of anybody with three cards, so that being asked gives nothing away."""

    key = "set"
    only_if_forced: bool = False

    def forced(self, world: RiskWorld) -> bool:
        return len(world.hands.get(world.now.seat, ())) >= MUST_TRADE_AT

    def applies(self, world: RiskWorld) -> bool:
        return self.forced(world) if self.only_if_forced else len(world.hands.get(world.now.seat, ())) >= 3

    def ask(self, world: RiskWorld) -> Decision:
        return self.decision(world.now.seat, "cards", secret=True)

    def if_absent(self, world: RiskWorld) -> CardSet:
        return CardSet(cards=sets_in(world, world.now.seat)[0] if self.forced(world) else [])

    def check_answer(self, world: RiskWorld, answer: CardSet) -> None:
        if not answer.cards:
            if self.forced(world):
                raise RuleError("V91", "With five cards or more you must trade a set.")
            return
        if len(set(answer.cards) & set(world.hands[world.now.seat])) != 3:
            raise RuleError("V91", "A set is three cards from your own hand.")
        deck = deck_of(world)
        if not makes_a_set([deck[card].symbol for card in answer.cards]):
            raise RuleError("V91", "A set is three alike or one of each; a wild card is anything.")
        if answer.pictured not in ("", *pictured(world, world.now.seat, answer.cards)):
            raise RuleError("V91", "The extra infantry go to a territory of yours that the set pictures.")

    def carry_out(self, world: RiskWorld, answer: CardSet, say: Say) -> Steps:
        if not (cards := answer.cards):
            return []
        seat, value, deck = world.now.seat, set_value(world), deck_of(world)
        world.hands[seat] = [card for card in world.hands[seat] if card not in cards]
        world.discards += cards
        world.sets_traded += 1
        world.now.points = min(MOST_UNITS, world.now.points + value)
        names = listed(deck[card].name for card in cards)
        why = f"It is set number {world.sets_traded} of the game."
        paid = Paid(payee=seat, amount=value, purpose="trade")
        say(f"{world.name(seat)} trades {names} for {value}.", rule="V91", why=why, event=paid, seats=[seat])
        if place := answer.pictured or next(iter(pictured(world, seat, cards)), ""):
            bonus = max(0, min(world.settings.pictured_bonus, MOST_UNITS - world.lands[place].worth))
            world.lands[place].infantry += bonus
            text = f"{world.called(place)} is pictured, and gains {bonus} infantry."
            tell(say, text, "V91", Placed(owner=seat, place=place, count=bonus))
        return [self]
