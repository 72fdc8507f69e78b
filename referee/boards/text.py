"""Text files as people really save them: any encoding, JSON with comments, and rows from a spreadsheet."""

import csv
import io
import re
import unicodedata
from collections import Counter
from collections.abc import Callable, Collection, Iterable
from dataclasses import dataclass
from typing import Any

import charset_normalizer
import json5

from referee.engine.errors import Refusal

_ENCODINGS = ["utf_8", "utf_16", "utf_16_le", "utf_16_be", "utf_32", "cp1252", "latin_1"]
_SEPARATORS = "\t;,|"
_UNSEEN = re.compile("[\x00-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]")
# A control code, or not one plain character from end to end.
_BINARY = re.compile(r"[\x01-\x08\x0e-\x19]|\A[^\n -~]++\Z")
_NO_WIDTH = re.compile("[\u00ad\u200b\u2060\ufeff]")
# What JSON is often pasted among, though JSON5 has no place for it.
_TITLE = re.compile(r'\A[^"{]*?(?=^[ \t]*+[\[{])', re.MULTILINE)
_MARKDOWN = re.compile(r"^[ \t]*+(?:#|```).*", re.MULTILINE)


def decode(data: bytes) -> str:
    r"""The text in a file, with "\n" for every kind of line end.

    >>> decode("Liège\r\n".encode("utf-16")), decode("Liège\r".encode("latin-1"))
    ('Liège\n', 'Liège\n')
    """
    # Latin-1 fits any bytes, and the threshold turns none down, so there is always a best.
    fits = charset_normalizer.from_bytes(data, cp_isolation=_ENCODINGS, threshold=100)
    # They come best first. But no text is UTF-8 by accident, though a lone "−" scores better as Latin-1.
    text = str(max(fits, key=lambda fit: fit.encoding == "utf_8" and fit.multi_byte_usage > 0))
    text = re.sub("\r{1,2}\n|\r", "\n", text.replace("\x00", ""))
    if text.startswith(("ÿþ", "þÿ")):
        raise Refusal(f"Line {len(text.splitlines())}: the UTF-16 text is damaged or cut short.")
    # Fixed-width exports pad with zeros, but only a binary file mixes them with other control codes.
    if b"\x00" in data and _BINARY.search(text):
        raise Refusal("This isn't a text file.")
    return text.lstrip("\ufeff").rstrip("\x1a")


def tidy(words: str) -> str:
    r"""Words as they look: single spaces, whole accents, and nothing that can't be seen.

    >>> tidy(" Lie\u0300ge \t  Sud\u200b")
    'Liège Sud'
    """
    # json5 leaves an escaped emoji as its two halves.
    words = words.encode("utf-16", "surrogatepass").decode("utf-16", "surrogatepass")
    return " ".join(unicodedata.normalize("NFC", _UNSEEN.sub(" ", _NO_WIDTH.sub("", words))).split())


def _tidied(value: Any) -> Any:
    if isinstance(value, list):
        return [_tidied(part) for part in value]
    return tidy(value) if isinstance(value, str) else value


def tidy_fields(pairs: Iterable[tuple[str, Any]]) -> dict[str, Any]:
    """A JSON object with `tidy` keys and words, in which no key has two values."""
    fields: dict[str, Any] = {}
    for written, value in pairs:
        key = tidy(written)
        value = _tidied(value)
        if key in fields and fields[key] != value:
            raise Refusal(f"“{key[:60]}” is given twice in one place, with different values.")
        fields[key] = value
    return fields


def read_json(text: str, fields_of: Callable[[Iterable[tuple[str, Any]]], Any] = tidy_fields) -> Any:
    """JSON as people write it. `fields_of` makes each object from its keys and values.

    It may be JSON5, under a title or between code fences. json5 reads about 35 KB a second.

    >>> read_json("{name: ' Ash ', links: ['Bay',],} // a note")
    {'name': 'Ash', 'links': ['Bay']}
    """
    if not text.strip():
        raise Refusal("The file is empty.")
    # What is taken out leaves its line ends, so that lines keep their numbers.
    text = _TITLE.sub(lambda title: "\n" * title[0].count("\n"), _MARKDOWN.sub("", text)).rstrip()
    try:
        value, fault, place = json5.parse(text or " ", object_pairs_hook=fields_of)
    except RecursionError:
        raise Refusal("The JSON is nested too deeply.") from None
    if fault:
        raise _broken(text, place, fault)
    return value


def _broken(text: str, place: int, fault: str) -> Refusal:
    if "Unexpected" not in fault:
        return Refusal("The JSON holds a huge number.")
    line = text.count("\n", 0, place) + 1
    if place >= len(text):
        return Refusal(f"Line {line}: the JSON stops here. It is cut short.")
    column = place - text.rfind("\n", 0, place)
    found = f"“{text[place]}”" if tidy(text[place]) else "a gap or a new line"
    return Refusal(f"Line {line}: the JSON is broken at column {column}, where {found} can't stand.")


@dataclass(frozen=True, slots=True)
class Row:
    """A spreadsheet's row: the line on which it starts, and its `tidy` cells to the last one filled."""

    line: int
    cells: list[str]

    def cell(self, column: int | None) -> str:
        return self.cells[column] if column is not None and column < len(self.cells) else ""


def read_rows(text: str, headings: Collection[str] = (), *, line_break: str = " ") -> list[Row]:
    r"""The filled rows of a CSV file or of pasted cells, separated by tabs, semicolons, commas or bars.

    The separator is the one that sets the most `headings` (in lower case) apart, or else that splits the
    most rows. `line_break` takes the place of a new line inside a cell.

    >>> [row.cells for row in read_rows('Ash;"Bay; Cot"\n\nBay; Ash;\n')]
    [['Ash', 'Bay; Cot'], ['Bay', 'Ash']]
    """

    def fit(rows: list[Row]) -> tuple[int, int, int]:
        named = max((sum(cell.casefold() in headings for cell in row.cells) for row in rows), default=0)
        widths = Counter(len(row.cells) for row in rows if len(row.cells) > 1)
        return named, widths.total(), max(widths.values(), default=0)

    # Excel may name the separator on a line of its own.
    text = re.sub(r'\A"?sep=.?"?$', "", re.sub("\r\n?", "\n", text), flags=re.MULTILINE)
    return max((_split(text, separator, line_break) for separator in _SEPARATORS), key=fit)


def _split(text: str, separator: str, line_break: str) -> list[Row]:
    reader = csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=True)
    rows = []
    line = 1
    try:
        for written in reader:
            cells = [tidy(cell.strip().replace("\n", line_break)) for cell in written]
            while cells and not cells[-1]:
                cells.pop()
            if cells:
                rows.append(Row(line, cells))
            line = reader.line_num + 1
    except csv.Error:
        raise Refusal(f"Line {line}: a cell is far too long. Is a quotation mark left open?") from None
    return rows
