"""An army as people write it. Each game says what the names mean."""

import re
import unicodedata
from collections.abc import Iterator
from typing import NamedTuple

_THOUSANDS = re.compile(r"(?<=[0-9]),(?=[0-9]{3}(?![0-9]))")
_SEPARATOR = re.compile(r"[,;+&/\n]|\band\b")
_LETTER = r"[^\W\d_]"
_WORDS = rf"{_LETTER}(?:[^\W\d]|[\s-])*?"
_BEFORE_A_COUNT = re.compile(rf"(?<={_LETTER})(?<!of)\s*(?=[0-9])")
_NAME = rf"(?P<name>{_WORDS}(?:of\s*[0-9])?)"
_COUNT = r"(?P<count>[0-9]{1,9})"
_COUNT_FIRST = re.compile(rf"(?:{_COUNT}\s*(?:[x×*]\s*)?)?{_NAME}")
_COUNT_LAST = re.compile(rf"(?P<name>{_WORDS})(?<!of)(?<={_LETTER})\s*(?:[x×*:(]\s*)?{_COUNT}\)?")


class Item(NamedTuple):
    number: int
    name: str
    """In lower case, without spaces or hyphens. Empty for a bare number, and "?" if it can't be read."""
    written: str


def read_items(text: str) -> Iterator[Item]:
    """
    >>> [item[:2] for item in read_items("2 x Heavy cavalry 1 pike; cannon: 3 and 4.")]
    [(2, 'heavycavalry'), (1, 'pike'), (3, 'cannon'), (4, '')]
    """
    text = _THOUSANDS.sub("", unicodedata.normalize("NFKC", text).lower()).strip().removesuffix(".")
    for part in (" ".join(part.split()) for part in _SEPARATOR.split(text) if part.strip()):
        if re.fullmatch(_COUNT, part):
            yield Item(int(part), "", part)
        elif found := _COUNT_LAST.fullmatch(part):
            yield _item(found)
        else:
            # A number left over, as in "2 cavalry 3", could mean several things.
            run = [_COUNT_FIRST.fullmatch(piece) for piece in _BEFORE_A_COUNT.split(part)]
            yield from (_item(found) if found else Item(1, "?", part) for found in run)


def _item(found: re.Match[str]) -> Item:
    return Item(int(found["count"] or 1), re.sub(r"[\s_-]", "", found["name"]), found[0])
