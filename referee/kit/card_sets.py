"""Classic Risk's cards, which Concurrent uses too."""

from collections.abc import Iterable, Sequence

from referee.engine.scene import Icon

SYMBOLS: tuple[Icon, ...] = ("infantry", "cavalry", "cannon")


def symbol_of(number: int) -> Icon:
    """The symbol on the card of a board's territory, counted from 0."""
    return SYMBOLS[number % len(SYMBOLS)]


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
