"""What the two kinds of `.map` file share: numbered lines in sections, and the way from those to a board."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field

from referee.boards.layout import spread_out
from referee.boards.misspelling import Misspelling, misspellings
from referee.boards.model import LONGEST_CREDIT, MOST_TERRITORIES, Board, Continent, Territory
from referee.boards.text import tidy
from referee.engine.errors import Refusal
from referee.engine.world import LONGEST_NAME

_HEADING = re.compile(r'"?\[ ?([^\[\],]{1,40}?) ?\]"?[ ,]*(;.*)?')
_NUMBER = re.compile(r"[+-]?\d{1,12}(\.\d{1,20})?", re.ASCII)
_MARGIN = 40
WAY_FORWARD = "If you have a picture of the map, use From a photo."
NO_POSITIONS = "The file doesn't say where its territories lie, so they are laid out by their links."


def quoted(words: str) -> str:
    return f"“{words[:LONGEST_NAME]}{'…' if len(words) > LONGEST_NAME else ''}”"


def is_number(word: str) -> bool:
    return bool(_NUMBER.fullmatch(word))


@dataclass(frozen=True, slots=True)
class Line:
    number: int
    text: str
    raw: str

    def fault(self, cause: str) -> Refusal:
        return Refusal(f"Line {self.number}: {cause}")

    def name(self, words: str, what: str) -> str:
        if not words:
            raise self.fault(f"the {what} has no name.")
        if len(words) > LONGEST_NAME:
            raise self.fault(f"{quoted(words)} is longer than the limit of {LONGEST_NAME} characters.")
        return words

    def figure(self, word: str, what: str, limit: int) -> float:
        if not word:
            raise self.fault(f"{what} is missing.")
        if not is_number(word):
            raise self.fault(f"{what} should be a number, not {quoted(word)}.")
        if abs(float(word)) > limit:
            raise self.fault(f"{what} is {word}, and the limit is {limit:,}.")
        return float(word)

    def whole(self, word: str, what: str, limit: int = 10**9) -> int:
        figure = self.figure(word, what, limit)
        if not figure.is_integer():
            raise self.fault(f"{what} should be a whole number, not {word}.")
        return int(figure)


@dataclass(slots=True)
class Sections:
    """A file's lines under their headings, in lower case. Those above the first heading are under ""."""

    lines: dict[str, list[Line]]
    last: Line
    ends_mid_line: bool

    @classmethod
    def of(cls, text: str) -> "Sections":
        lines: dict[str, list[Line]] = {"": []}
        current, last = lines[""], Line(1, "", "")
        for number, raw in enumerate(text.split("\n"), 1):
            words = tidy(raw).rstrip(",; ") if raw else ""
            if not words or words.startswith(";"):
                continue
            last = Line(number, words, raw)
            if heading := _HEADING.fullmatch(words):
                name = heading[1].lower()
                if name in lines:
                    raise last.fault(f"this is a second [{heading[1]}] section.")
                current = lines[name] = []
            else:
                current.append(last)
        return cls(lines, last, last.number > text.count("\n"))

    def needed(self, heading: str) -> list[Line]:
        lines = self.lines.get(heading.lower())
        if not lines:
            state = "no" if lines is None else "nothing in its"
            raise self.last.fault(f"the file ends here, with {state} [{heading}] section. Is it cut short?")
        return lines


@dataclass(slots=True)
class Entry:
    """A territory as its file gives it."""

    line: Line
    id: str
    name: str
    continent: str
    x: float
    y: float
    neighbours: list[str] = field(default_factory=list)


@dataclass(slots=True)
class Reading:
    """A board fresh from its file."""

    board: Board
    warnings: list[str] = field(default_factory=list)
    picture_name: str = ""
    """The picture that a `.map` file goes with."""
    picture: bytes = field(default=b"", repr=False)
    """The picture that came inside a board file, as it came."""
    shapes_name: str = ""
    """The picture of its territories' shapes that a Domination map goes with."""
    misspelt: list[Misspelling] = field(default_factory=list)
    """Links that were left out. Each has its warning among the others."""


def id_for(name: str) -> str:
    return name.replace("|", "¦")


def key_for(name: str) -> str:
    return id_for(name).casefold()


def link_by_name(entries: dict[str, Entry]) -> list[Misspelling]:
    """Turn the names that entries link to into ids. The entries are under their `key_for`."""
    for entry in entries.values():
        entry.neighbours = [entries[key_for(n)].id if key_for(n) in entries else n for n in entry.neighbours]
    names = {entry.id: entry.name for entry in entries.values()}
    misspelt = misspellings(names, {entry.id: entry.neighbours for entry in entries.values()})
    forgiven = {(slip.place, slip.written) for slip in misspelt}
    for entry in entries.values():
        entry.neighbours = [link for link in entry.neighbours if (entry.id, link) not in forgiven]
        for link in entry.neighbours:
            if link not in names:
                raise entry.line.fault(
                    f"{entry.name} links to {quoted(link)}, which isn't among the territories. "
                    "Is the file cut short?"
                )
    return misspelt


def check_room(count: int, line: Line, what: str) -> None:
    if count >= MOST_TERRITORIES:
        raise line.fault(f"a board can have {MOST_TERRITORIES:,} {what} at most.")


def position(line: Line, name: str, x: str, y: str) -> tuple[float, float]:
    return line.figure(x, f"the x of {name}", 40_000), line.figure(y, f"the y of {name}", 40_000)


def assemble(
    last: Line,
    name: str,
    credit: str,
    continents: list[Continent],
    entries: list[Entry],
    misspelt: Sequence[Misspelling] = (),
    *,
    ends_mid_line: bool = False,
) -> Reading:
    """Positions stay in the pixels of the map's picture, so that it can be laid under them at any time."""
    warnings = [
        f"{entry.name} links to itself on line {entry.line.number}. That link is dropped."
        for entry in entries
        if entry.id in entry.neighbours
    ]
    if not any(entry.neighbours for entry in entries):
        raise last.fault("the file ends here, and no territory links to another. Is it cut short?")
    warnings += [slip.warning for slip in misspelt]
    if ends_mid_line:
        warnings += _signs_of_a_cut(last, entries)
    left, top = min(0, *(entry.x for entry in entries)), min(0, *(entry.y for entry in entries))
    territories = [
        Territory(
            id=entry.id,
            name=entry.name,
            continent=entry.continent,
            x=entry.x + (_MARGIN - left if left else 0),
            y=entry.y + (_MARGIN - top if top else 0),
            neighbours=[other for other in dict.fromkeys(entry.neighbours) if other != entry.id],
        )
        for entry in entries
    ]
    board = Board(
        name=name[:LONGEST_NAME].strip() or "Imported board",
        credit=credit[:LONGEST_CREDIT],
        width=_side([territory.x for territory in territories]),
        height=_side([territory.y for territory in territories]),
        territories=territories,
        continents=continents,
    )
    if len({(territory.x, territory.y) for territory in territories}) * 2 <= len(territories):
        return Reading(spread_out(board), [*warnings, NO_POSITIONS], misspelt=list(misspelt))
    return Reading(board.changed(wraps=_goes_round(board)), warnings, misspelt=list(misspelt))


def _signs_of_a_cut(line: Line, entries: list[Entry]) -> list[str]:
    """A cut between two links on the last line leaves a readable file, in which links are not returned."""
    return [
        f"The file may be cut short: it stops on line {line.number}, and {last.name} lacks a link back."
        for last in entries
        if last.line is line
        and any(last.id in other.neighbours and other.id not in last.neighbours for other in entries)
    ]


def _side(positions: list[float]) -> float:
    return max(positions) + min(max(min(positions), _MARGIN), 2 * _MARGIN)


def _goes_round(board: Board) -> bool:
    """Whether a few links join the far left to the far right, as Alaska's does to Kamchatka."""
    spans = [abs(board.at[a].x - board.at[b].x) / board.width for a, b in board.borders]
    across = sum(span > 0.7 for span in spans)
    return 0 < across == sum(span > 0.5 for span in spans) and across * 10 <= len(spans)
