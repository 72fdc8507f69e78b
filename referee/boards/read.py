"""Any board file, told apart by what is in it."""

import re
import string

from referee.boards.boardfile import is_board_file, read_board_file
from referee.boards.checks import oddities
from referee.boards.conquest import read_conquest
from referee.boards.domination import read_domination
from referee.boards.mapfile import WAY_FORWARD, Reading, Sections
from referee.boards.spreadsheet import is_spreadsheet, read_spreadsheet
from referee.boards.text import decode, tidy
from referee.engine.errors import Refusal

MOST_BYTES = 2 * 1024 * 1024
MOST_BYTES_WITH_PICTURE = 12 * 1024 * 1024
_TOO_LARGE = "This is larger than 2 MB, which is the limit for a map file."


def read_board(data: bytes, name: str) -> Reading:
    r"""Read a Conquest map, a Domination map, a spreadsheet or a board file. `name` is the file's.

    >>> data = b"[Continents]\nIsles=2\n[Territories]\nSkye,9,9,Isles,Rum\nRum,9,60,Isles\n"
    >>> reading = read_board(data, "Hebrides.map")
    >>> reading.board.borders, reading.warnings[-1]
    ([('Rum', 'Skye')], 'One-way link from Skye to Rum.')
    """
    name = tidy(re.split(r"[/\\]", name)[-1])
    try:
        reading = _read(data, re.sub(r"(\.(map|txt|json|board|csv|tsv))+$", "", name, flags=re.IGNORECASE))
    except Refusal as refusal:
        raise Refusal(f"{name[:80] or 'The file'} can't be read. {refusal}") from None
    reading.warnings += [oddity.text for oddity in oddities(reading.board)]
    return reading


def _read(data: bytes, name: str) -> Reading:
    if len(data) > MOST_BYTES_WITH_PICTURE:
        raise Refusal(_TOO_LARGE)
    try:
        text = decode(data)
    except Refusal as refusal:
        raise Refusal(f"{refusal} {WAY_FORWARD}") from None
    if not text.strip():
        raise Refusal("It is empty.")
    if is_board_file(text):
        return read_board_file(text, MOST_BYTES)
    if len(data) > MOST_BYTES:
        raise Refusal(_TOO_LARGE)
    sections = Sections.of(text)
    name = tidy(name.replace("_", " "))
    name = string.capwords(name) if name.islower() else name
    conquest, domination = "territories" in sections.lines, "countries" in sections.lines
    if conquest and domination:
        raise sections.last.fault("the file has both Conquest's [Territories] and Domination's [countries].")
    if not conquest and not domination:
        conquest = "map" in sections.lines or any("=" in c.text for c in sections.lines.get("continents", []))
        domination = bool(sections.lines.keys() & {"files", "continents", "borders"})
    if conquest:
        return read_conquest(sections, name)
    if domination:
        return read_domination(sections, name)
    if is_spreadsheet(text):
        return read_spreadsheet(text, name)
    raise Refusal(
        "It isn't a Conquest map or a Domination map, which have a [Territories] or [countries] section; "
        f"a spreadsheet with Territory and Neighbours columns; or a Referee board. {WAY_FORWARD}"
    )
