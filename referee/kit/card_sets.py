"""Classic Risk's cards, which Concurrent uses too."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from referee.boards.model import Board
from referee.engine.scene import Icon

SYMBOLS: tuple[Icon, ...] = ("infantry", "cavalry", "cannon")


class Card(NamedTuple):
    name: str
    """As it is printed: "Ural (cannon)"."""
    symbol: Icon


WILD_CARD = Card("Wild card", "card")


def symbol_of(number: int) -> Icon:
    """The symbol on the card of a board's territory, counted from 0."""
    return SYMBOLS[number % len(SYMBOLS)]


def cards_of(board: Board) -> dict[str, Card]:
    """One card for each territory, under its id."""
    symbols = {place: symbol_of(number) for number, place in enumerate(board.at)}
    return {place: Card(f"{board.called(place)} ({symbol})", symbol) for place, symbol in symbols.items()}


def makes_a_set(symbols: Sequence[Icon]) -> bool:
    """Three alike, or one of each. A wild card is anything.

    >>> makes_a_set(["cannon", "cannon", WILD_CARD.symbol]), makes_a_set(["cannon", "cannon", "cavalry"])
    (True, False)
    """
    return len(symbols) == 3 and (WILD_CARD.symbol in symbols or len(set(symbols)) != 2)


def worth_of_set(traded: int, values: Sequence[int], increase: int) -> int:
    """
    >>> [worth_of_set(traded, [4, 6], 5) for traded in range(4)]
    [4, 6, 11, 16]
    """
    beyond = traded - len(values) + 1
    return values[traded] if beyond <= 0 else values[-1] + beyond * increase


def in_hands(hands: dict[str, list[str]]) -> set[str]:
    return {card for hand in hands.values() for card in hand}


def merged(hand: Iterable[str], taken: Iterable[str]) -> list[str]:
    """Real cards are taken on trust, so two hands may hold the same one. It then counts once."""
    return list(dict.fromkeys([*hand, *taken]))
