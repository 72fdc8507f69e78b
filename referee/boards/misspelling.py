"""Links that go by name, and what is done about a name that is nearly a territory's."""

import difflib
import re
from collections import Counter
from collections.abc import Mapping

from referee.engine.world import Model

_NEAR, _NEAR_IF_LINKED_BACK = 0.75, 0.6
_MOST = 100


class Misspelling(Model):
    """A link that was left out, and the territory to which it probably leads."""

    place: str
    written: str
    meant: str
    warning: str


def misspellings(names: Mapping[str, str], links: Mapping[str, list[str]]) -> list[Misspelling]:
    """The links that are no id in `names` but are near one, as far as the first that is near none.

    >>> misspellings({"a": "Ash", "Bay": "Bay"}, {"a": ["Bey"], "Bay": ["a"]})[0].meant
    'Bay'
    """
    strays = [
        (place, link) for place, own in links.items() for link in dict.fromkeys(own) if link not in names
    ]
    times = Counter(link.casefold() for _, link in strays)
    found = []
    for place, link in strays[:_MOST]:
        others = [other for other in names if other != place]
        unanswered = [other for other in others if place in links[other] and other not in links[place]]
        meant = _nearest(link, unanswered, names, _NEAR_IF_LINKED_BACK)
        # A name that several territories agree on is a missing territory's, as is the next in a series.
        if not meant and times[link.casefold()] == 1:
            unlike = [other for other in others if _letters(names[other]) != _letters(link)]
            meant = _nearest(link, unlike, names, _NEAR)
        if not meant:
            break
        warning = (
            f"{names[place]} links to “{link[:60]}”, which is no territory, so that link is left out. "
            f"Did you mean {names[meant]}?"
        )
        found.append(Misspelling(place=place, written=link, meant=meant, warning=warning))
    return found


def _letters(name: str) -> str:
    return re.sub(r"\d", "", name.casefold())


def _nearest(link: str, places: list[str], names: Mapping[str, str], cutoff: float) -> str:
    spelt = {word.casefold(): place for place in places for word in (place, names[place])}
    near = difflib.get_close_matches(link[:100].casefold(), spelt, 1, cutoff)
    return spelt[near[0]] if near else ""
