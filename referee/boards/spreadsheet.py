"""A spreadsheet with a row for each territory, saved as CSV."""

import re
from collections.abc import Collection

from referee.boards.mapfile import (
    NO_POSITIONS,
    Entry,
    Line,
    Reading,
    assemble,
    check_room,
    id_for,
    key_for,
    link_by_name,
    position,
    quoted,
)
from referee.boards.model import Continent
from referee.boards.text import Row, read_rows
from referee.engine.errors import Refusal
from referee.engine.words import listed

_SPELLINGS = {
    "territory": [
        *("territory", "territories", "territory name", "country", "province", "name"),
        *("place", "places", "location", "town", "hex"),
    ],
    "neighbours": [
        *("neighbours", "neighbors", "neighbour", "neighbor", "borders", "adjacent", "links"),
        *("roads", "roads to", "leads to", "adjacent to", "connections"),
    ],
    "continent": ["continent", "continents", "kingdom"],
    "bonus": ["bonus", "continent bonus"],
    "x": ["x"],
    "y": ["y"],
}
_HEADINGS = {spelling: heading for heading, spellings in _SPELLINGS.items() for spelling in spellings}
_NOTHING = {"-", "–", "—", "n/a", "#n/a", "na", "null", "none", "nan"}
_TOTAL = re.compile(r"(grand )?totals?:?", re.IGNORECASE)
_SMALLEST_SPAN, _USUAL_SPAN, _MARGIN = 100, 1000, 60
_MOST_COLUMNS = 30


def is_spreadsheet(text: str) -> bool:
    """Whether a line near the top has either of the two headings that are needed."""
    rows = read_rows(text[:4000], _HEADINGS)
    return any(len(row.cells) > 1 and _columns(row).keys() & {"territory", "neighbours"} for row in rows)


def read_spreadsheet(text: str, name: str) -> Reading:
    rows = read_rows(text, _HEADINGS, line_break=";")
    head = _head(rows)
    columns = _columns(head)
    body = [row for row in rows if row.line > head.line and _is_territory(row, head, columns)]
    if not body:
        raise _line(head).fault("there are no territories under the headings.")
    _check_points(body, columns)
    names = {key_for(row.cell(columns["territory"])) for row in body}
    entries: dict[str, Entry] = {}
    continents: dict[str, Continent] = {}
    bonuses: dict[str, int] = {}
    for row in body:
        line = _line(row)
        called = line.name(row.cell(columns["territory"]), "territory")
        continent = _continent(row, columns, continents, bonuses)
        if key_for(called) not in entries:
            check_room(len(entries), line, "territories")
        x, y = (_figure(row, columns.get(axis)) for axis in "xy")
        spot = position(line, called, x, y) if x or y else (0, 0)
        # A territory may have a row for each of its neighbours.
        entry = entries.setdefault(key_for(called), Entry(line, id_for(called), called, continent, *spot))
        if continent not in ("", entry.continent):
            raise line.fault(f"{called} is already on line {entry.line.number}, in another continent.")
        entry.neighbours += _neighbours(row, head, names)
    misspelt = link_by_name(entries)
    warnings = _place(list(entries.values())) + _return_links(list(entries.values()))
    warnings += _left_out(head, body)
    groups = [group.model_copy(update={"bonus": bonuses.get(group.id, 0)}) for group in continents.values()]
    reading = assemble(_line(rows[-1]), name, "", groups, list(entries.values()), misspelt)
    reading.warnings += warnings
    if not any(row.cell(columns.get("x")) for row in body):
        # Few spreadsheets have positions, so that is no cause for a warning.
        reading.warnings = [warning for warning in reading.warnings if warning != NO_POSITIONS]
    return reading


def _line(row: Row) -> Line:
    return Line(row.line, "", "")


def _columns(row: Row) -> dict[str, int]:
    """Where two columns could be a heading's, as with Territory and Name, the better spelling has it."""
    cells = [re.sub(r"\(.*\)|[\W_]+", " ", cell.casefold()).strip() for cell in row.cells]
    return {
        heading: cells.index(spelling)
        for heading, spellings in _SPELLINGS.items()
        for spelling in reversed(spellings)
        if spelling in cells
    }


def _head(rows: list[Row]) -> Row:
    head = max(rows[:50], key=lambda row: len(_columns(row)))
    for needed in ("territory", "neighbours"):
        if needed not in _columns(head):
            raise Refusal(f"Line {head.line}: a spreadsheet needs a column headed {needed.title()}.")
    if [cell.casefold() for cell in head.cells].count("territory") > 1:
        raise Refusal(f"Line {head.line}: two columns are headed Territory.")
    return head


def _is_territory(row: Row, head: Row, columns: dict[str, int]) -> bool:
    """Not the headings again, a remark or a total."""
    total = _TOTAL.fullmatch(row.cells[0]) and not re.search(r"[^\W\d]", row.cell(columns["neighbours"]))
    return not (row.cells == head.cells or re.match(r"#\D|```", row.cells[0]) or total)


def _given(row: Row, column: int | None) -> str:
    return "" if row.cell(column).casefold() in _NOTHING else row.cell(column)


def _figure(row: Row, column: int | None) -> str:
    written = _given(row, column).replace("−", "-").lstrip("'")
    if re.fullmatch(r"-?[1-9]\d{0,2},\d{3}", written):
        raise _line(row).fault(f"{quoted(written)} could be thousands or a decimal. Write it with no comma.")
    return written.replace(",", ".")


def _check_points(body: list[Row], columns: dict[str, int]) -> None:
    """Among decimal commas, 1.200 is not the decimal that it would be elsewhere."""
    figures = [(row, _given(row, columns.get(axis))) for row in body for axis in "xy"]
    if any(re.fullmatch(r"-?\d+,\d{1,2}", figure) for _, figure in figures):
        for row, figure in figures:
            if re.fullmatch(r"-?[1-9]\d{0,2}\.\d{3}", figure):
                raise _line(row).fault(
                    f"{quoted(figure)} could be thousands or a decimal. Write it with no point."
                )


def _continent(
    row: Row, columns: dict[str, int], continents: dict[str, Continent], bonuses: dict[str, int]
) -> str:
    """The id of the row's continent, which is added if it is new. Any one of its rows may give the bonus."""
    line, written = _line(row), _given(row, columns.get("continent"))
    if not written:
        return ""
    name = line.name(written, "continent")
    group = continents.setdefault(key_for(name), Continent(id=id_for(name), name=name))
    if figure := _figure(row, columns.get("bonus")):
        bonus = line.whole(figure, f"the bonus of {name}", 999)
        if bonuses.setdefault(group.id, bonus) != bonus:
            raise line.fault(f"{name} has a bonus of {bonus} here, and of {bonuses[group.id]} above.")
    return group.id


def _neighbour_columns(row: Row, head: Row) -> list[int]:
    """They share a cell, or else run on through the cells to its right that have no heading of their own."""
    known = _columns(head)
    found = [known["neighbours"]]
    for further in range(found[0] + 1, len(row.cells)):
        heading = head.cell(further).casefold()
        if further in known.values() or (heading and not heading.startswith("neighb")):
            break
        found.append(further)
    return found


def _left_out(head: Row, body: list[Row]) -> list[str]:
    """A warning that names each column that has something in it, and that a board has no use for."""
    read = {*_columns(head).values(), *_neighbour_columns(head, head)}
    headed = [(n, cell) for n, cell in enumerate(head.cells[:_MOST_COLUMNS]) if cell and n not in read]
    unread = [quoted(cell) for n, cell in headed if any(_given(row, n) for row in body)]
    if not unread:
        return []
    these = f"column {unread[0]} is" if len(unread) == 1 else f"columns {listed(unread)} are"
    return [f"The {these} left out. A board takes only names, borders, continents, bonuses and positions."]


def _neighbours(row: Row, head: Row, names: Collection[str]) -> list[str]:
    links = [link for n in _neighbour_columns(row, head) for link in _split(row.cell(n), names)]
    return [link for link in links if link and (key_for(link) in names or link.casefold() not in _NOTHING)]


def _split(cell: str, names: Collection[str], marks: str = ";|,/") -> list[str]:
    """A name may have one of the marks in it."""
    if key_for(cell) in names or not marks:
        return [cell]
    return [link for part in cell.split(marks[0]) for link in _split(part.strip(), names, marks[1:])]


def _place(entries: list[Entry]) -> list[str]:
    """Positions on a small scale, such as a grid's, are spread out. Gives a warning for each one missing."""
    unplaced = [entry for entry in entries if (entry.x, entry.y) == (0, 0)]
    if len(unplaced) == len(entries):
        return []
    left, top = min(entry.x for entry in entries), min(entry.y for entry in entries)
    span = max(max(entry.x - left, entry.y - top) for entry in entries)
    if 0 < span < _SMALLEST_SPAN:
        for entry in entries:
            entry.x = round(_MARGIN + (entry.x - left) * _USUAL_SPAN / span, 1)
            entry.y = round(_MARGIN + (entry.y - top) * _USUAL_SPAN / span, 1)
        unplaced = unplaced[1:]
    return [f"{entry.name} has no position, so it is in the top left corner." for entry in unplaced[:20]]


def _return_links(entries: list[Entry]) -> list[str]:
    by_id = {entry.id: entry for entry in entries}
    links = [(entry, by_id[link]) for entry in entries for link in entry.neighbours if link != entry.id]
    if not links or any(entry.id in other.neighbours for entry, other in links):
        return []
    for entry, other in links:
        other.neighbours.append(entry.id)
    return ["Each border is listed only once, so each is taken to lead both ways."]
