"""Small pieces of English that every game's narration needs."""

import unicodedata
from collections.abc import Iterable


def counted(count: int, one: str, many: str = "") -> str:
    """A number with its noun.

    >>> counted(1, "hit"), counted(2, "country", "countries")
    ('1 hit', '2 countries')
    """
    return f"{count} {one if count == 1 else many or one + 's'}"


def listed(things: Iterable[str], last: str = "and") -> str:
    """Several things in one phrase.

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


def signed(number: int) -> str:
    """
    >>> signed(5), signed(-1)
    ('+5', '−1')
    """
    return f"{number:+}".replace("-", "−")


def sentence(text: str) -> str:
    """With a capital, and the rest untouched.

    >>> sentence("the HQ in Ural")
    'The HQ in Ural'
    """
    return text[:1].upper() + text[1:]


def quoted(words: str) -> str:
    """Somebody's words at the end of a sentence, so that the next doesn't run on from them.

    >>> quoted("The Peace of Anzu"), quoted("Never again!")
    ('“The Peace of Anzu”.', '“Never again!”')
    """
    return f"“{words}”" if words.endswith((".", "!", "?", "…")) else f"“{words}”."


def folded(text: str) -> str:
    """For searching: without letter case or accents.

    >>> folded("Zoë"), folded("URAL")
    ('zoe', 'ural')
    """
    if text.isascii():
        return text.lower()
    return "".join(c for c in unicodedata.normalize("NFKD", text.casefold()) if not unicodedata.combining(c))


def printable(text: str) -> str:
    r"""Somebody's paragraphs, with a space for each control code.

    >>> printable(" Hold\x1b fast. \r\nAnna\n")
    'Hold  fast.\nAnna'
    """
    lines = (
        "".join(" " if unicodedata.category(c) in ("Cc", "Cs") else c for c in x) for x in text.splitlines()
    )
    return "\n".join(line.rstrip() for line in lines).strip()
