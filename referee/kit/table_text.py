"""A table as people write it: cell by cell in the console, or pasted from a spreadsheet."""

import re
from collections.abc import Collection, Sequence
from dataclasses import dataclass, field, replace
from typing import Self

from referee.boards.text import Row, read_rows, tidy
from referee.engine.errors import Refusal, refusal_of
from referee.engine.world import LONGEST_NAME
from referee.kit.dice_chances import chances
from referee.kit.dice_expressions import parse_dice
from referee.kit.dice_tables import (
    LARGEST_EFFECT,
    LONGEST_RESULT,
    MOST_COLUMNS,
    MOST_ROWS,
    DiceTable,
    TableRow,
    check_rows,
)

LONGEST_PASTE = 200_000

_DASHES = str.maketrans(dict.fromkeys("−–—\u2010\u2011", "-") | {"≥": ">=", "≤": "<="})
_NUMBER = r"([+-]?[0-9]{1,6})(?:[.,]0+(?![0-9]))??"
_BETWEEN = re.compile(rf"{_NUMBER}(?: ?(?:-+|to|\.\.+) ?{_NUMBER})?")
_OR_MORE = re.compile(rf"{_NUMBER} ?(?:\+|(?:or|and) (?:more|higher|over|above|up))|>= ?{_NUMBER}")
_OR_LESS = re.compile(rf"{_NUMBER} ?(?:-|(?:or|and) (?:less|lower|under|below))|(?:<=|up to) ?{_NUMBER}")
_SEVERAL = re.compile(r"[0-9]{1,6}(?:(?:, ?| or | and )[0-9]{1,6})+")
_DATE = re.compile(r"[0-9]+[-. ][a-zä]{3}\.?|[a-zä]{3}[-. ]+[0-9]+|[0-9]+[-/.][0-9]+[-/.][0-9]+( [0-9:]+)?")
_LISTED = re.compile(r"([0-9]+(?: ?[-–] ?[0-9]+|\+)?)[:.)]? +(\S.*)")
_EFFECT = re.compile(
    r"(?P<before>[^\W\d]+)? ?:? ?(?P<amount>[+-]? ?[0-9]{1,6})(?:[.,]0+)?"
    r" ?(?:(?:to|on) (?:all )?)?(?P<after>[^\W\d]+)?\.?"
)
_NOTHING = ("", "-", "0", "none", "nothing", "no effect", "no effects", "no change", "n/a")

_ROLL = ("roll", "die", "dice", "die roll", "dice roll", "range", "score", "total", "d6", "2d6", "d10", "d20")
_FROM = ("from", "min", "low")
_TO = ("to", "max", "high")
_EFFECTS = ("effect", "effects")
_REMARKS = ("description", "detail", "details", "note", "notes", "remark", "remarks")
_CHANCE = ("chance", "chances", "probability", "odds", "%")


@dataclass(slots=True)
class WrittenRow:
    span: str = ""
    results: list[str] = field(default_factory=lambda: [""])
    effects: str = ""


@dataclass(slots=True)
class WrittenTable:
    """Every cell as it was typed, right or wrong, so that a refusal loses nothing."""

    name: str = ""
    dice: str = ""
    columns: list[str] = field(default_factory=lambda: [""])
    rows: list[WrittenRow] = field(default_factory=list)

    @classmethod
    def of(cls, table: DiceTable) -> Self:
        rows = [WrittenRow(row.span, list(row.results), row.effects_text) for row in table.rows]
        return cls(table.name, table.dice, list(table.columns) or [""], rows)

    def table(self) -> DiceTable:
        """Raises a `Refusal` that names the first thing wrong."""
        if not self.dice.strip():
            for row in self.rows:
                if row.span.strip():
                    read_span(row.span)
            raise Refusal("Say which dice the table is rolled with, such as 2d6.")
        dice = parse_dice(self.dice)
        columns = [_name(heading, "Each column") for heading in self.columns] if self.columns[1:] else []
        filled = [row for row in self.rows if tidy("".join([row.span, *row.results, row.effects]))]
        if not 0 < len(filled) <= MOST_ROWS:
            raise Refusal(f"A table has from 1 to {MOST_ROWS} rows, and this has {len(filled):,}.")
        rows = sorted((self._row(row) for row in filled), key=lambda row: row.low)
        check_rows(dice, columns, rows)
        return DiceTable(name=_name(self.name, "The table"), dice=str(dice), columns=columns, rows=rows)

    def span_of(self, row: WrittenRow) -> tuple[int, int]:
        dice = parse_dice(self.dice)
        # A d10's 0 is ten, unless the table keeps its first row for a modified total of 0.
        if str(dice) == "1d10" and row.span.strip() == "0" and row is not self.rows[0]:
            return 10, 10
        low, high = read_span(row.span)
        totals = list(chances(dice))
        if low is None:
            assert high is not None
            return min(totals[0], high), high
        return low, max(totals[-1], low) if high is None else high

    def _row(self, row: WrittenRow) -> TableRow:
        low, high = self.span_of(row)
        results = [tidy(result) for result in row.results]
        for heading, result in zip(self.columns, results, strict=True):
            under = f" under {heading}" if len(results) > 1 else ""
            if not result:
                raise Refusal(f"The row for {tidy(row.span)} has no result{under}.")
            if len(result) > LONGEST_RESULT:
                raise Refusal(f"The result for {tidy(row.span)}{under} is over {LONGEST_RESULT} characters.")
        if refusal := refusal_of(read_effects, row.effects):
            raise Refusal(f"The row for {tidy(row.span)}: {refusal} Other words belong in its result.")
        return TableRow(low=low, high=high, results=results, effects=read_effects(row.effects))


def _name(written: str, whose: str) -> str:
    if not 0 < len(name := tidy(written)) <= LONGEST_NAME:
        raise Refusal(f"{whose} needs a name, of up to {LONGEST_NAME} characters.")
    return name


def read_span(written: str) -> tuple[int | None, int | None]:
    """A range's ends. None is an open one.

    >>> read_span("2–4"), read_span("96-00"), read_span("11+"), read_span("-1 or less"), read_span("5, 6")
    ((2, 4), (96, 100), (11, None), (None, -1), (5, 6))
    """
    # A spreadsheet's user types '2-3 or ="2-3", to stop it from becoming a date.
    text = tidy(written).translate(_DASHES).lower().lstrip("='").strip('"')
    if found := _BETWEEN.fullmatch(text):
        low = 100 if found[1] == "00" and not found[2] else int(found[1])
        if found[2] in ("0", "00") and low > 0:
            return low, 10 ** len(found[2])
        return low, int(found[2] or low)
    if found := _OR_MORE.fullmatch(text):
        return int(found[1] or found[2]), None
    if found := _OR_LESS.fullmatch(text):
        return None, int(found[1] or found[2])
    if _SEVERAL.fullmatch(text):
        numbers = [int(number) for number in re.findall("[0-9]+", text)]
        if numbers == list(range(numbers[0], numbers[0] + len(numbers))):
            return numbers[0], numbers[-1]
        raise Refusal(f"“{text[:30]}” is not one range. Give each of its numbers a row.")
    if _DATE.fullmatch(text):
        raise Refusal(
            f"“{tidy(written)[:30]}” is a range that a spreadsheet took for a date. Write it as 2 to 3."
        )
    if not text:
        raise Refusal("A row has no range. Write one as 7, 2–4 or 11+.")
    raise Refusal(f"Write a range as 7, 2–4 or 11+, not “{tidy(written)[:30]}”.")


def read_effects(written: str) -> dict[str, int]:
    """
    >>> read_effects("Gold −10; +1 unrest"), read_effects("none")
    ({'gold': -10, 'unrest': 1}, {})
    """
    effects: dict[str, int] = {}
    for part in re.split(r"[;,](?!0+\b)| and ", tidy(written).translate(_DASHES).lower()):
        if _is_nothing(part):
            continue
        found = _EFFECT.fullmatch(part.strip())
        if not found or bool(found["before"]) == bool(found["after"]):
            raise Refusal(f"Write an effect as “gold +10” or “unrest −1”, not “{part.strip()[:40]}”.")
        name = (found["before"] or found["after"])[:LONGEST_NAME]
        effects[name] = effects.get(name, 0) + int(found["amount"].replace(" ", ""))
        if abs(effects[name]) > LARGEST_EFFECT or len(effects) > 12:
            raise Refusal(f"A result has up to 12 effects, of up to {LARGEST_EFFECT} each.")
    return {name: amount for name, amount in effects.items() if amount}


def _is_nothing(cell: str) -> bool:
    return cell.translate(_DASHES).lower().strip(" .") in _NOTHING


def read_pasted(text: str, effects: Collection[str] = ()) -> WrittenTable:
    """Rows that each start with a range, perhaps under headings and a title.

    A column headed "Effects", or by one of `effects`, holds those. Effects in prose, and remarks, join the
    result. The dice are the ranges' heading's, or the title's, or else those that fit the ranges.
    """
    if len(text) > LONGEST_PASTE:
        raise Refusal(f"That is too long for a table: the limit is {LONGEST_PASTE:,} characters.")
    rows = _rows_in(text, effects)
    first = next((n for n, row in enumerate(rows) if _is_entry(row)), None)
    if first is None:
        raise Refusal("No row starts with a range and goes on to a result, as “2–4, Rain” does.")
    above, body = rows[:first], rows[first:]
    width = max(len(row.cells) for row in body)
    headings = above.pop().cells if above and len(above[-1].cells) > 1 else []
    # Headings repeat on each printed page, and a remark may follow the table.
    body = [row for row in body if row.cells != headings and (row.cells[1:] or _is_span(row.cell(0)))]
    if headings and (wide := next((row for row in body if len(row.cells) > len(headings)), None)):
        raise Refusal(f"Line {wide.line} has more cells than there are headings: “{wide.cells[-1][:30]}”.")
    kinds = [heading.casefold() for heading in headings] + [""] * (width - len(headings))
    in_two = kinds[0] in _FROM and kinds[1] in _TO
    rest = [n for n in range(1 + in_two, len(kinds)) if kinds[n] or any(row.cell(n) for row in body)]
    rest = [n for n in rest if kinds[n] not in _CHANCE]
    shown = [n for n in rest if kinds[n] not in (*_EFFECTS, *_REMARKS, *effects)] or rest[:1]
    beside = [n for n in rest if n not in shown]
    acting = [n for n in beside if kinds[n] in effects or (kinds[n] in _EFFECTS and _has_effects(body, n))]
    names = {*effects, *(name for n in acting for row in body for name in _effects_in(row.cell(n)))}
    if not 0 < len(shown) <= MOST_COLUMNS:
        raise Refusal(f"A table has from 1 to {MOST_COLUMNS} columns of results, and this has {len(shown)}.")

    def written(row: Row) -> WrittenRow:
        span = f"{row.cell(0)} to {row.cell(1)}" if in_two and row.cell(1) else row.cell(0)
        cells = {n: row.cell(n) for n in beside if not _is_nothing(row.cell(n))}
        said = {n: cells[n] if kinds[n] in _EFFECTS else f"{kinds[n]} {cells[n]}" for n in cells}
        acts = [n for n in acting if n in cells and _is_meant_to_act(said[n], names)]
        does = [_spelt_as(said[n], effects) for n in acts]
        remark = "; ".join(cells[n] for n in cells if n not in acts)
        results = [f"{row.cell(n)} ({remark})" if remark and row.cell(n) else row.cell(n) for n in shown]
        return WrittenRow(span, results, "; ".join(does))

    title = above[0].cells[0].lstrip("# ") if above else ""
    table = WrittenTable(title, "", [Row(0, headings).cell(n) for n in shown], list(map(written, body)))
    table.dice = _dice_in([*headings[:1], *(row.cells[0] for row in above)]) or _dice_that_fit(table.rows)
    return table


def _has_effects(rows: Sequence[Row], column: int) -> bool:
    return any(_effects_in(row.cell(column)) for row in rows)


def _effects_in(cell: str) -> dict[str, int]:
    return {} if refusal_of(read_effects, cell) else read_effects(cell)


def _is_meant_to_act(cell: str, names: Collection[str]) -> bool:
    """Prose that names an effect is left to be refused, or the club would think that it is carried out."""
    return bool(_effects_in(cell)) or any(name.removesuffix("s") in cell.casefold() for name in names)


def _spelt_as(cell: str, effects: Collection[str]) -> str:
    """
    >>> _spelt_as("Crossing -1, +1 outlaw", ["crossings", "outlaws"])
    'crossings -1, +1 outlaws'
    """
    plurals = {name.removesuffix("s"): name for name in effects if name.endswith("s")}
    return re.sub(r"\w+", lambda word: plurals.get(word[0].casefold(), word[0]), cell)


def _rows_in(text: str, effects: Collection[str]) -> list[Row]:
    rows = read_rows(text, (*_ROLL, *_FROM, *_TO, *_EFFECTS, *effects, "result", "event"))
    # Markdown rules a line under its headings, and a sheet may have an empty margin.
    rows = [row for row in rows if not re.fullmatch(r"[-:]{3,}", "".join(row.cells))]
    margin = min((_margin(row) for row in rows if len(row.cells) - _margin(row) > 1), default=0)
    rows = _ranges_first([replace(row, cells=row.cells[min(margin, _margin(row)) :]) for row in rows])
    if any(row.cells[1:] and _is_span(row.cell(0)) for row in rows):
        return rows
    # A list copied from a page has only a space after each range, and its commas part nothing.
    lines = [(number, tidy(line)) for number, line in enumerate(text.splitlines(), 1)]
    return [
        Row(number, list(found.groups()) if (found := _LISTED.fullmatch(line)) else [line])
        for number, line in lines
        if line
    ]


def _ranges_first(rows: list[Row]) -> list[Row]:
    """The ranges may stand in a later column, if its heading says so."""
    headings, *body = [row for row in rows if row.cells[1:]] or [Row(0, [])]
    named = (n for n, cell in enumerate(headings.cells) if cell.casefold() in _ROLL or _dice_in([cell]))
    at = next(named, 0)
    if not at or all(_is_span(row.cell(0)) for row in body) or not any(_is_span(r.cell(at)) for r in body):
        return rows
    return [
        replace(row, cells=[row.cell(at), *row.cells[:at], *row.cells[at + 1 :]]) if row.cells[1:] else row
        for row in rows
    ]


def _margin(row: Row) -> int:
    return next(n for n, cell in enumerate(row.cells) if cell)


def _is_span(cell: str) -> bool:
    return refusal_of(read_span, cell) is None or bool(_DATE.fullmatch(cell.lower()))


def _is_entry(row: Row) -> bool:
    """A slip in the first range must not turn its row into the headings, so any leading digit will do."""
    first = row.cell(0)
    looks_like_one = _is_span(first) or (first[:1].isdigit() and not _dice_in([first]))
    return len(row.cells) > 1 and looks_like_one


def _dice_in(cells: Sequence[str]) -> str:
    """The dice named in a heading such as "Roll (2d6)"."""
    words = (word for cell in cells for word in (cell, *re.split(r"[\s():]+", cell)))
    return next((word for word in words if refusal_of(parse_dice, word) is None), "")


def _dice_that_fit(rows: Sequence[WrittenRow]) -> str:
    """Empty unless the ranges run from one end of some usual dice to the other."""
    try:
        spans = [read_span(row.span) for row in rows]
    except Refusal:
        return ""
    if None in (ends := [end for span in spans for end in span]):
        return ""
    low, high = min(end or 0 for end in ends), max(end or 0 for end in ends)
    if (low, high) in ((11, 66), (111, 666)):
        return f"d{high}"
    return f"{low}d{high // low}" if 0 < low < high and high % low == 0 else ""
