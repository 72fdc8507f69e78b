"""The exact chance of each total of a dice expression. Ways are counted in whole numbers."""

from collections import Counter
from collections.abc import Mapping
from fractions import Fraction
from functools import lru_cache
from itertools import product
from math import comb

from referee.engine.errors import Refusal
from referee.kit.dice_expressions import Expression, Term

_MOST_WORK = 300_000
"""Multiplications, roughly. It allows 100d6, or 500 dice that count successes."""

Ways = Mapping[int, int]


def is_countable(expression: Expression) -> bool:
    """Whether `chances` can answer while somebody waits."""
    work = 0
    totals = 1
    for term in expression.terms:
        numbers = _numbers(term)
        worths = {term.worth(number) for number in numbers}
        dice = term.kept if term.keep else term.count
        spread = dice * (max(worths) - min(worths)) + 1
        if term.keep:
            work += len(numbers) * dice * (dice * spread // 4 + term.count)
        else:
            work += len(worths) * dice * spread // 2
        work += totals * spread
        totals += spread - 1
    return work <= _MOST_WORK


@lru_cache(64)
def chances(expression: Expression) -> Mapping[int, Fraction]:
    """Each total that can come up, the lowest first.

    >>> from referee.kit.dice_expressions import parse_dice
    >>> chances(parse_dice("2d6"))[7], chances(parse_dice("2d20kh1"))[20]
    (Fraction(1, 6), Fraction(39, 400))
    """
    if not is_countable(expression):
        raise Refusal(f"{str(expression)[:40]} has too many dice to work out its chances.")
    ways: Ways = {expression.plus: 1}
    for term in expression.terms:
        own = _keeping(term) if term.keep else _adding(term)
        ways = _added(ways, {term.sign * total: count for total, count in own.items()})
    every = sum(ways.values())
    return {total: Fraction(ways[total], every) for total in sorted(ways)}


def _numbers(term: Term) -> Counter[int]:
    return Counter(term.numbers(faces)[0] for faces in product(term.die.faces, repeat=term.digits))


def _added(first: Ways, second: Ways) -> Ways:
    ways = Counter[int]()
    for (one, these), (other, those) in product(first.items(), second.items()):
        ways[one + other] += these * those
    return ways


def _adding(term: Term) -> Ways:
    die = Counter(map(term.worth, _numbers(term).elements()))
    ways: Ways = {0: 1}
    for _ in range(term.count):
        ways = _added(ways, die)
    return ways


def _keeping(term: Term) -> Ways:
    """Go through the numbers, the best first, choosing how many of the dice still open show each."""
    numbers = _numbers(term)
    worse = numbers.total()
    done = Counter[int]()
    # By how many dice are kept so far, the ways to each sum of them.
    begun: dict[int, Counter[int]] = {0: Counter({0: 1})}
    for number in sorted(numbers, reverse=term.keep == "kh"):
        sides = numbers[number]
        worse -= sides
        worth = term.worth(number)
        following = {kept: Counter[int]() for kept in range(term.kept)}
        for kept, sums in begun.items():
            left = term.count - kept
            wanted = term.kept - kept
            too_few = [comb(left, shown) * sides**shown for shown in range(wanted)]
            enough = (sides + worse) ** left
            enough -= sum(ways * worse ** (left - shown) for shown, ways in enumerate(too_few))
            for total, count in sums.items():
                done[total + wanted * worth] += count * enough
                for shown, ways in enumerate(too_few):
                    following[kept + shown][total + shown * worth] += count * ways
        begun = following
    return +done
