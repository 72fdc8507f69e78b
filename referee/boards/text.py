"""Text files as people really save them."""

import codecs
import re
import unicodedata
from typing import Any

from referee.engine.errors import Refusal

# UTF-32's marks come first, because one of them starts with UTF-16's.
_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
    (codecs.BOM_UTF8, "utf-8"),
)
# Where Latin-1 has control codes, Windows has the curly quotes and dashes that were meant.
_WINDOWS = {code: bytes([code]).decode("cp1252", "ignore") or " " for code in range(0x80, 0xA0)}
_UNSEEN = re.compile("[\x00-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]")
_BINARY = re.compile("[\x01-\x08\x0e-\x19]")
_NO_WIDTH = re.compile("[\u00ad\u200b\u2060\ufeff]")
# A string is matched too, so that what is inside one is left alone.
_STRING = r'("(?:[^"\\\n]|\\.)*+"?)'
_REMARK = re.compile(_STRING + r"|//[^\n]*|^[ \t]*+(?:#|```)[^\n]*", re.MULTILINE)
_LAST_COMMA = re.compile(_STRING + r"|,(?=\s*+[\]}])")


def decode(data: bytes) -> str:
    r"""The text in a file, with "\n" for every kind of line end.

    A byte-order mark is honoured. Without one, UTF-16 is known by its zeros; then come UTF-8 and Latin-1.

    >>> decode("Liège\r\n".encode("utf-16")), decode("Liège\r".encode("latin-1"))
    ('Liège\n', 'Liège\n')
    """
    encoding = next((name for mark, name in _MARKS if data.startswith(mark)), None) or _unmarked_utf16(data)
    try:
        text = data.decode(encoding or "utf-8")
    except UnicodeDecodeError as error:
        if encoding:
            line = data[: error.start].decode(encoding, "ignore").count("\n") + 1
            raise Refusal(f"Line {line}: the {encoding.upper()} text is damaged or cut short.") from None
        text = data.decode("latin-1").translate(_WINDOWS)
    text = re.sub("\r{1,2}\n|\r", "\n", text)
    text = text.lstrip("\ufeff").rstrip("\x00\x1a")
    # Fixed-width exports pad with zeros, but only a binary file mixes them with other control codes.
    if "\x00" in text and _BINARY.search(text):
        raise Refusal("This isn't a text file.")
    return text.replace("\x00", "")


def _unmarked_utf16(data: bytes) -> str | None:
    start = data[:400]
    even, odd = start[::2].count(0), start[1::2].count(0)
    if max(even, odd) * 4 > len(start) and min(even, odd) * 10 < len(start):
        return "utf-16-be" if even > odd else "utf-16-le"
    return None


def tidy(words: str) -> str:
    r"""Words as they look: single spaces, whole accents, and nothing that can't be seen.

    >>> tidy(" Lie\u0300ge \t  Sud\u200b")
    'Liège Sud'
    """
    return " ".join(unicodedata.normalize("NFC", _UNSEEN.sub(" ", _NO_WIDTH.sub("", words))).split())


def tidied(value: Any) -> Any:
    """A JSON value with `tidy` words, those in its lists included."""
    if isinstance(value, list):
        return [tidied(part) for part in value]
    return tidy(value) if isinstance(value, str) else value


def plain_json(text: str) -> str:
    """Without what people add to JSON: comments, code fences and last commas. Lines keep their numbers.

    >>> plain_json('["a // b", 2,] // two').split()
    ['["a', '//', 'b",', '2', ']']
    """
    for extra in (_REMARK, _LAST_COMMA):
        text = extra.sub(lambda found: found[1] or " ", text)
    return text
