"""Domination's `.map` files, in which everything goes by number."""

from PIL import ImageColor

from referee.boards.mapfile import (
    Entry,
    Line,
    Reading,
    Sections,
    assemble,
    check_room,
    is_number,
    position,
    quoted,
)
from referee.boards.model import Continent
from referee.engine.words import counted


def read_domination(sections: Sections, name: str) -> Reading:
    continents: list[Continent] = []
    for line in sections.lines.get("continents", []):
        check_room(len(continents), line, "continents")
        continents.append(_continent(line, len(continents) + 1))
    countries = sections.needed("countries")
    borders = sections.needed("borders")
    placed = any(len(line.text.split()) > 3 for line in countries)
    entries: dict[str, Entry] = {}
    for line in countries:
        entry = _country(line, len(continents), placed)
        check_room(len(entries), line, "territories")
        first = entries.setdefault(entry.id, entry)
        if first.line.text != line.text:
            raise line.fault(
                f"number {entry.id} already belongs to {first.name}, on line {first.line.number}."
            )
    _link(borders, entries)
    title = _value(sections.lines[""], "name").removesuffix(" Map")
    reading = assemble(
        sections.last,
        title or name,
        "",
        continents,
        list(entries.values()),
        ends_mid_line=sections.ends_mid_line,
    )
    reading.picture_name = _value(sections.lines.get("files", []), "pic")
    reading.shapes_name = _value(sections.lines.get("files", []), "map")
    return reading


def _value(lines: list[Line], key: str) -> str:
    pairs = (line.text.partition(" ") for line in lines)
    return next((value for word, _, value in pairs if word.lower() == key), "")


def _spaced(words: list[str]) -> str:
    return " ".join(" ".join(words).replace("_", " ").split())


def _continent(line: Line, number: int) -> Continent:
    words = line.text.split()
    colour = words.pop() if len(words) > 2 and not is_number(words[-1]) else ""
    if len(words) < 2:
        raise line.fault(f"a continent is written “name bonus colour”, not {quoted(line.text)}.")
    name = line.name(_spaced(words[:-1]), "continent")
    bonus = line.whole(words[-1], f"the bonus of {name}", 999)
    try:
        colour = "#" + bytes(ImageColor.getrgb(colour)[:3]).hex()
    except ValueError:
        colour = ""
    return Continent(id=str(number), name=name, bonus=bonus, colour=colour)


def _country(line: Line, continents: int, placed: bool) -> Entry:
    words = line.text.split() + ([] if placed else ["0", "0"])
    if len(words) < 5:
        raise line.fault(
            f"{quoted(line.text)} is cut short. A country is written “number name continent x y”."
        )
    name = line.name(_spaced(words[1:-3]), "country")
    number = line.whole(words[0], f"the number of {name}")
    continent = line.whole(words[-3], f"the continent of {name}")
    if not 1 <= continent <= continents:
        there_are = counted(continents, "continent")
        raise line.fault(f"{name} is in continent {continent}, but the file has {there_are}.")
    return Entry(line, str(number), name, str(continent), *position(line, name, *words[-2:]))


def _link(lines: list[Line], entries: dict[str, Entry]) -> None:
    listed = set()
    for line in lines:
        words = line.text.replace(",", " ").split()
        numbers = [str(line.whole(word, "each country in [borders]")) for word in words]
        for number in numbers:
            if number not in entries:
                raise line.fault(f"there is no country number {number}.")
        entry = entries[numbers[0]]
        entry.neighbours += numbers[1:]
        entry.line = line
        listed.add(entry.id)
    # Borders come in the countries' order, so a file that is cut short lacks those of its last ones.
    reached = {neighbour for entry in entries.values() for neighbour in entry.neighbours}
    unlisted: list[Entry] = []
    for entry in entries.values():
        unlisted = [] if entry.id in listed else [*unlisted, entry]
    if any(entry.id in reached for entry in unlisted):
        first = unlisted[0]
        raise lines[-1].fault(
            f"the borders stop here, before those of {first.name}. Is the file cut short? "
            f"If nothing leads out of it, add a line with just its number, {first.id}."
        )
