"""Forces of stands, and how to speak of them. A force is a sorted list with an entry for each stand."""

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import Annotated

from pydantic import Field

from referee.engine.words import listed

Kind = str
HC, HI, MC, MI, PIKES = "heavy cavalry", "heavy infantry", "medium cavalry", "medium infantry", "pikes"
AUTHORS_KINDS = (HC, HI, MC, MI, PIKES)
USUAL_ORDER = (HC, MC, MI, HI, PIKES)
"""Y9: each hit goes to the first of these that is present."""

MOST_STANDS = 12
"""The most that one place can hold, whatever the settings or a correction say."""
LONGEST_KIND = 30

Stands = Annotated[list[Annotated[Kind, Field(max_length=LONGEST_KIND)]], Field(max_length=MOST_STANDS)]


def less(stands: Iterable[Kind], taken: Iterable[Kind]) -> list[Kind]:
    """What is left when some are taken away. Any that aren't there are ignored."""
    left = list(stands)
    for kind in taken:
        if kind in left:
            left.remove(kind)
    return left


def among(stands: Sequence[Kind], others: Iterable[Kind]) -> list[Kind]:
    """Those that are also among the others."""
    return less(stands, less(stands, others))


def tally(stands: Iterable[Kind]) -> list[tuple[Kind, int]]:
    return sorted(Counter(stands).items())


def singular(kind: Kind) -> str:
    """
    >>> [singular(kind) for kind in (PIKES, HC, "auxiliaries", "spearmen")]
    ['pike', 'heavy cavalry', 'auxiliary', 'spearman']
    """
    for plural, one in (("ies", "y"), ("men", "man"), ("ss", "ss"), ("us", "us"), ("s", "")):
        if kind.endswith(plural) and kind != plural:
            return kind.removesuffix(plural) + one
    return kind


def so_many(count: int, kind: Kind) -> str:
    return f"{count} {singular(kind) if count == 1 else kind}"


def described(stands: Iterable[Kind]) -> str:
    """
    >>> described([MI, HC, MI, PIKES])
    '1 heavy cavalry, 2 medium infantry and 1 pike'
    """
    return listed(so_many(count, kind) for kind, count in tally(stands))


def swaps(before: Sequence[Kind], after: Sequence[Kind]) -> str:
    """What to do to the figures when hits have made one force into the other.

    >>> swaps([HC, HC, MI], [HC, MC])
    'swap 1 heavy cavalry for 1 medium cavalry; take off 1 medium infantry'
    """
    gone, come = less(before, after), less(after, before)
    swapped, removed = gone[: len(come)], gone[len(come) :]
    parts = [f"swap {described(swapped)} for {described(come)}"] if come else []
    if removed:
        parts.append(f"take off {described(removed)}")
    return "; ".join(parts)
