"""The five kinds of stand, and how to speak of them."""

import re
from collections.abc import Iterable, Sequence
from typing import Literal, get_args

from referee.engine.errors import Refusal
from referee.engine.scene import Icon
from referee.engine.words import listed
from referee.kit.army_lists import read_items

Kind = Literal["heavy cavalry", "heavy infantry", "medium cavalry", "medium infantry", "pikes"]
KINDS: tuple[Kind, ...] = get_args(Kind)
"""Their names sort from heavy to light, which is the order in which a force is kept."""
HC, HI, MC, MI, PIKES = KINDS

REDUCED: dict[Kind, Kind] = {HC: MC, MC: MI, HI: MI}
"""What a hit turns a stand into. The other kinds are destroyed."""
STEPS: dict[Kind, int] = {HC: 3, HI: 2, MC: 2, MI: 1, PIKES: 1}
"""How many hits destroy a stand."""
ICONS: dict[Kind, Icon] = {
    HC: "heavy-cavalry",
    HI: "heavy-infantry",
    MC: "medium-cavalry",
    MI: "medium-infantry",
    PIKES: "pikes",
}
INITIALS: dict[Kind, str] = {HC: "HC", HI: "HI", MC: "MC", MI: "MI", PIKES: "P"}

MOST_STANDS = 12
"""The most that one place can hold, whatever the settings or a correction say."""

_SPELLINGS: dict[str, Kind] = {
    spelling: kind
    for kind in KINDS
    for stem in (INITIALS[kind].lower(), kind.replace(" ", "").removesuffix("s"))
    for spelling in (stem, f"{stem}s", re.sub("y$", "ies", stem))
}


def less(stands: Iterable[Kind], taken: Iterable[Kind]) -> list[Kind]:
    """What is left when some are taken away. Any that aren't there are ignored."""
    left = list(stands)
    for kind in taken:
        if kind in left:
            left.remove(kind)
    return left


def steps_in(stands: Iterable[Kind]) -> int:
    return sum(map(STEPS.__getitem__, stands))


def so_many(count: int, kind: Kind) -> str:
    return "1 pike" if (count, kind) == (1, PIKES) else f"{count} {kind}"


def described(stands: Sequence[Kind]) -> str:
    """
    >>> described([MI, HC, MI, PIKES])
    '1 heavy cavalry, 2 medium infantry and 1 pike'
    """
    return listed(so_many(stands.count(kind), kind) for kind in KINDS if kind in stands)


def brief(stands: Sequence[Kind]) -> str:
    """
    >>> brief([MI, HC, MI])
    '1 HC, 2 MI'
    """
    return ", ".join(f"{stands.count(kind)} {INITIALS[kind]}" for kind in KINDS if kind in stands)


def swaps(before: Sequence[Kind], after: Sequence[Kind]) -> str:
    """What to do to the figures so that one force becomes the other.

    >>> swaps([HC, HC, MI], [HC, MC])
    'swap 1 heavy cavalry for 1 medium cavalry; take off 1 medium infantry'
    """
    gone, come = less(before, after), less(after, before)
    if not gone or not come:
        return f"take off {described(gone)}" if gone else f"put on {described(come)}" if come else ""
    swapped, removed = gone[: len(come)], gone[len(come) :]
    swap = f"swap {described(swapped)} for {described(come)}"
    return f"{swap}; take off {described(removed)}" if removed else swap


def read_stands(text: str, most: int = MOST_STANDS) -> list[Kind]:
    """A force as people write it.

    >>> read_stands("2 HC, 1pike and medium  Infantry")
    ['heavy cavalry', 'heavy cavalry', 'medium infantry', 'pikes']
    """
    stands: list[Kind] = []
    for count, name, written in read_items(text):
        if name not in _SPELLINGS:
            known = listed((f"{INITIALS[kind]} ({kind})" for kind in KINDS), "or")
            raise Refusal(f"“{written[:40]}” is not a number of stands. Write, say, “2 HC”, with {known}.")
        if len(stands) + count > most:
            raise Refusal(f"A force has at most {most} stands, and “{text.strip()[:60]}” is more.")
        stands += [_SPELLINGS[name]] * count
    return sorted(stands)
