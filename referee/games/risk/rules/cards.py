"""Classic cards, for a game without intelligence cards: a secret hand, and sets of three (V91)."""

from itertools import combinations

from pydantic import Field

from referee.engine.asks import Answers, Ask, Decision, Draw
from referee.engine.blocks import Block, Button, Choices, Draft, Row
from referee.engine.errors import RuleError
from referee.engine.events import Paid, Placed
from referee.engine.forms import Form
from referee.engine.narration import Say
from referee.engine.scene import Icon
from referee.engine.step import Step
from referee.engine.words import counted, listed
from referee.engine.world import MOST_UNITS, Model
from referee.games.risk.rules.actions import Steps
from referee.games.risk.world import RiskWorld
from referee.kit.card_sets import in_hands, symbol_of, worth_of_set

WILD = ("wild|1", "wild|2")
MUST_TRADE_AT = 5


def symbols(world: RiskWorld) -> dict[str, Icon]:
    """Each card's symbol: a third of the territories have each, and the wild cards have none."""
    cards = {territory.id: symbol_of(n) for n, territory in enumerate(world.board.territories)}
    return cards | dict.fromkeys(WILD, "card")


def card_name(world: RiskWorld, card: str, symbol: Icon) -> str:
    return "Wild card" if card in WILD else f"{world.called(card)} ({symbol})"


def is_set(shown: list[Icon]) -> bool:
    """
    >>> is_set(["cannon", "cannon", "card"]), is_set(["cannon", "cannon", "cavalry"])
    (True, False)
    """
    return len(shown) == 3 and ("card" in shown or len(set(shown)) != 2)


def sets_in(world: RiskWorld, seat: str) -> list[list[str]]:
    """The best first: those with a pictured territory of your own, and with no wild card."""
    symbol = symbols(world)
    found = [list(c) for c in combinations(world.hands.get(seat, []), 3) if is_set([symbol[x] for x in c])]
    return sorted(found, key=lambda c: (sum(x in WILD for x in c), not pictured(world, seat, c)))


def pictured(world: RiskWorld, seat: str, cards: list[str]) -> list[str]:
    return [c for c in cards if c in world.lands and world.friendly(seat, c) and not world.locked(c)]


def set_value(world: RiskWorld) -> int:
    return worth_of_set(world.sets_traded, world.settings.set_values, world.settings.set_increase)


def hand_rows(world: RiskWorld, seat: str) -> list[Block]:
    symbol = symbols(world)
    return [Row(card_name(world, c, symbol[c]), icon=symbol[c]) for c in world.hands.get(seat, [])]


class DrawCards(Step[RiskWorld], saved_as="risk.DrawCards"):
    """Each confirmed report becomes a card from the deck. One that is typed in is taken on trust."""

    seat: str
    replacing: bool = False
    """Unused, but saves of format 1 may hold it."""

    def asks(self, world: RiskWorld) -> dict[str, Ask]:
        if not world.confirmed.get(self.seat):
            return {}
        held = in_hands(world.hands)
        seen = {*world.hands.get(self.seat, ()), *(() if _has_run_out(world) else world.discards)}
        names = {c: card_name(world, c, symbol) for c, symbol in symbols(world).items() if c not in seen}
        draw = Draw(self.seat, "card", names, 1, "cards", secret=True, held=held)
        return {"card": draw} if names.keys() - held else {}

    def resolve(self, world: RiskWorld, answers: Answers, say: Say) -> Steps:
        if not answers:
            return []
        (card,) = answers["card"]
        say(f"{world.name(self.seat)} draws a card.", rule="V91", seats=[self.seat])
        say(f"You draw {card_name(world, card, symbols(world)[card])}.", depth="detail", to=self.seat)
        if _has_run_out(world):
            world.discards = []
        world.hands.setdefault(self.seat, []).append(card)
        world.confirmed[self.seat] -= 1
        return [self]


def _has_run_out(world: RiskWorld) -> bool:
    """Whether the discards must be shuffled to make a new deck."""
    return symbols(world).keys() <= {*in_hands(world.hands), *world.discards}


class CardSet(Model):
    cards: list[str] = Field(default=[], max_length=3)
    """None, to keep them."""
    pictured: str = ""


class TradeSets(Step[RiskWorld], saved_as="risk.TradeSets"):
    """Asked of anybody with three cards, so that being asked gives nothing away."""

    only_if_forced: bool = False

    def forced(self, world: RiskWorld) -> bool:
        return len(world.hands.get(world.now.seat, ())) >= MUST_TRADE_AT

    def asks(self, world: RiskWorld) -> dict[str, Ask]:
        if len(world.hands.get(world.now.seat, ())) < 3 or (self.only_if_forced and not self.forced(world)):
            return {}
        return {"set": Decision(world.now.seat, "cards", CardSet, secret=True)}

    def stand_in(self, world: RiskWorld, key: str) -> CardSet:
        return CardSet(cards=sets_in(world, world.now.seat)[0] if self.forced(world) else [])

    def check(self, world: RiskWorld, key: str, answer: CardSet) -> None:
        if not answer.cards:
            if self.forced(world):
                raise RuleError("V91", "With five cards or more you must trade a set.")
            return
        if len(set(answer.cards) & set(world.hands[world.now.seat])) != 3:
            raise RuleError("V91", "A set is three cards from your own hand.")
        if not is_set([symbols(world)[card] for card in answer.cards]):
            raise RuleError("V91", "A set is three alike or one of each; a wild card is anything.")
        if answer.pictured not in ("", *pictured(world, world.now.seat, answer.cards)):
            raise RuleError("V91", "The extra infantry go to a territory of yours that the set pictures.")

    def form(self, world: RiskWorld, key: str, draft: Draft) -> Form:
        seat, symbol, bonus = world.now.seat, symbols(world), world.settings.pictured_bonus
        buttons = [
            Button(
                listed(card_name(world, card, symbol[card]) for card in cards),
                answer=CardSet(cards=cards, pictured=place),
                detail=f"And {bonus} infantry in {world.called(place)}" if place else "",
                icon="card",
            )
            for cards in sets_in(world, seat)[:10]
            for place in pictured(world, seat, cards) or [""]
        ]
        blocks: list[Block] = [Choices("Sets", buttons, 1)] if buttons else hand_rows(world, seat)
        prompt = f"Your next set is worth {set_value(world)}." if buttons else "Your cards make no set yet."
        keep = [] if self.forced(world) else [Button("Keep my cards", answer=CardSet(), tone="primary")]
        return Form(prompt + (" You must trade." if self.forced(world) else ""), blocks, keep, rule="V91")

    def resolve(self, world: RiskWorld, answers: Answers, say: Say) -> Steps:
        if not answers or not (cards := answers["set"].cards):
            return []
        seat, value, symbol = world.now.seat, set_value(world), symbols(world)
        world.hands[seat] = [card for card in world.hands[seat] if card not in cards]
        world.discards += cards
        world.sets_traded += 1
        world.now.points = min(MOST_UNITS, world.now.points + value)
        names = listed(card_name(world, card, symbol[card]) for card in cards)
        why = f"It is set number {world.sets_traded} of the game."
        paid = Paid(payee=seat, amount=value, purpose="trade")
        say(f"{world.name(seat)} trades {names} for {value}.", rule="V91", why=why, event=paid, seats=[seat])
        if place := answers["set"].pictured or next(iter(pictured(world, seat, cards)), ""):
            bonus = max(0, min(world.settings.pictured_bonus, MOST_UNITS - world.lands[place].worth))
            world.lands[place].infantry += bonus
            text = f"{world.called(place)} is pictured, and gains {counted(bonus, 'infantry', 'infantry')}."
            say(
                text,
                rule="V91",
                event=Placed(owner=seat, place=place, count=bonus),
                seats=[seat],
                places=[place],
            )
        return [self]
