"""Small controls that several of Concurrent's forms share."""

from collections.abc import Callable, Mapping

from referee.engine.blocks import Button, Draft
from referee.engine.errors import Refusal


def stepper(value: int, least: int, most: int, edit: Callable[[int], Draft]) -> list[Button]:
    """Minus and plus. Both always show, so that a finger tapping on finds them where they were."""
    fewer = Button("−", edit(max(value - 1, least)), counts=True)
    more = Button("+", edit(min(value + 1, most)), counts=True)
    if value <= least:
        fewer.refusal = Refusal(f"That can't go below {least}.")
    if value >= most:
        more.refusal = Refusal("There are no more to spare.")
    return [fewer, more]


def with_count(name: str, counts: Mapping[str, int], place: str, units: int) -> Draft:
    """
    >>> with_count("deploy", {"Ural": 2, "Siam": 1}, "Siam", 0)
    {'deploy': {'Ural': 2}}
    """
    return {name: {key: count for key, count in {**counts, place: units}.items() if count}}
