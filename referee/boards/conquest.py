"""Conquest's `.map` files, in which everything goes by name."""

import csv

from referee.boards.mapfile import (
    Entry,
    Line,
    Reading,
    Sections,
    assemble,
    check_room,
    id_for,
    key_for,
    link_by_name,
    position,
    quoted,
)
from referee.boards.model import Continent
from referee.boards.text import tidy

_SHAPE = "name,x,y,continent,neighbour,…"


def read_conquest(sections: Sections, name: str) -> Reading:
    about = {
        _bare(key).lower(): _bare(value)
        for key, _, value in (line.text.partition("=") for line in sections.lines.get("map", []))
    }
    lines = sections.needed("Territories")
    continents = _continents(sections.lines.get("continents", []))
    entries: dict[str, Entry] = {}
    for line in lines:
        entry = _territory(line, continents)
        check_room(len(entries), line, "territories")
        first = entries.setdefault(key_for(entry.name), entry)
        if first.line.text != line.text:
            raise line.fault(f"{entry.name} is already on line {first.line.number}, and links go by name.")
    misspelt = link_by_name(entries)
    credit = f"Map by {about['author']}" if about.get("author") else ""
    reading = assemble(
        sections.last,
        name,
        credit,
        list(continents.values()),
        list(entries.values()),
        misspelt,
        ends_mid_line=sections.ends_mid_line,
    )
    reading.picture_name = about.get("image", "")
    return reading


def _bare(half: str) -> str:
    """One side of an equals sign, without the quotes that may stand round it or round the whole line."""
    return half.strip(' "')


def _continents(lines: list[Line]) -> dict[str, Continent]:
    continents: dict[str, Continent] = {}
    for line in lines:
        words, equals, figure = line.text.rpartition("=")
        if not equals:
            raise line.fault(f"a continent is written Name=bonus, not {quoted(line.text)}.")
        name = line.name(_bare(words), "continent")
        bonus = line.whole(_bare(figure), f"the bonus of {name}", 999)
        check_room(len(continents), line, "continents")
        first = continents.setdefault(key_for(name), Continent(id=id_for(name), name=name, bonus=bonus))
        if first.bonus != bonus:
            raise line.fault(f"{name} has a bonus of {bonus} here, and of {first.bonus} above.")
    return continents


def _territory(line: Line, continents: dict[str, Continent]) -> Entry:
    fields = _fields(line)
    if len(fields) < 4:
        raise line.fault(f"{quoted(line.text)} is cut short. A territory is written {_SHAPE}")
    name = line.name(fields[0], "territory")
    x, y = position(line, name, fields[1], fields[2])
    continent = continents.get(key_for(fields[3]))
    if continent is None:
        raise line.fault(f"{name} is in {quoted(fields[3])}, which isn't among the continents.")
    return Entry(line, id_for(name), name, continent.id, x, y, [field for field in fields[4:] if field])


def _fields(line: Line) -> list[str]:
    """A file that has been through a spreadsheet may come back with quotes, tabs or semicolons."""
    separator = next((mark for mark in ",;\t" if line.raw.count(mark) >= 3), ",")
    if separator == "," and '"' not in line.text:
        return [field.strip() for field in line.text.split(",")]
    try:
        fields = next(csv.reader([line.raw.strip()], delimiter=separator, skipinitialspace=True))
    except csv.Error:
        raise line.fault(f"a territory is written {_SHAPE}") from None
    return [tidy(field) for field in fields]
