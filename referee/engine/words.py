"""Small pieces of English that every game's narration needs."""

from collections.abc import Iterable


def counted(count: int, one: str, many: str = "") -> str:
    """
    >>> counted(1, "hit"), counted(2, "country", "countries")
    ('1 hit', '2 countries')
    """
    return f"{count} {one if count == 1 else many or one + 's'}"


def listed(things: Iterable[str], last: str = "and") -> str:
    """
    >>> listed(["Ural", "China", "Siam"])
    'Ural, China and Siam'
    """
    *most, final = list(things) or ["nothing"]
    return f"{', '.join(most)} {last} {final}" if most else final


def percent(chance: float) -> str:
    """A chance that never rounds to a false certainty.

    >>> percent(0.7), percent(0.9999), percent(0.0004), percent(0)
    ('70%', 'over 99%', 'under 1%', '0%')
    """
    if 0 < chance < 0.005:
        return "under 1%"
    return "over 99%" if 0.995 <= chance < 1 - 1e-12 else f"{chance:.0%}"
