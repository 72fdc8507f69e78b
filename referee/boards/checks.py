"""What is odd about a board. None of it stops a game: each game says for itself what it needs."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal

from referee.boards.model import Board
from referee.boards.paths import parts, reversed_links, steps_from
from referee.engine.words import counted, listed

_NAMED = 5


@dataclass(frozen=True, slots=True)
class Oddity:
    kind: Literal["unreachable", "one-way", "name", "group", "ocean"]
    text: str
    places: list[str]


def oddities(board: Board) -> list[Oddity]:
    return [*_unreachable(board), *_one_way(board), *_repeated_names(board), *_groups(board), *_oceans(board)]


def counts(board: Board) -> dict[str, int]:
    return {
        "territories": len(board.territories),
        "continents": len(board.continents),
        "borders": len(board.borders),
        "one_way": len(board.one_way),
    }


def summary(board: Board) -> str:
    """As in "42 territories, 6 continents, 83 borders". Groups with capitals are kingdoms."""
    group = "kingdom" if any(territory.capital for territory in board.territories) else "continent"
    figures = [
        counted(len(board.territories), "territory", "territories"),
        counted(len(board.continents), group) if board.continents else "",
        counted(len(board.borders), "border"),
    ]
    return ", ".join(filter(None, figures))


def _some(board: Board, places: list[str]) -> str:
    names = [board.called(place) for place in places]
    return listed(names if len(names) <= _NAMED + 1 else [*names[:_NAMED], f"{len(names) - _NAMED} more"])


def _unreachable(board: Board) -> Iterator[Oddity]:
    if len(board.territories) < 2:
        return
    heart = parts(board.neighbours)[0][0]
    reached = steps_from(heart, board.neighbours)
    returning = steps_from(heart, reversed_links(board.neighbours))
    if unreached := [place for place in board.at if place not in reached]:
        text = f"{_some(board, unreached)} can't be reached from the rest of the board."
        yield Oddity("unreachable", text, unreached)
    if traps := [place for place in board.at if place in reached and place not in returning]:
        text = f"There is no way back from {_some(board, traps)} to the rest of the board."
        yield Oddity("unreachable", text, traps)


def _one_way(board: Board) -> Iterator[Oddity]:
    onward = defaultdict(list)
    for origin, target in board.one_way:
        onward[origin].append(target)
    for origin, targets in onward.items():
        links = "link" if len(targets) == 1 else "links"
        text = f"One-way {links} from {board.called(origin)} to {_some(board, targets)}."
        yield Oddity("one-way", text, [origin, *targets])


def _repeated_names(board: Board) -> Iterator[Oddity]:
    named = defaultdict(list)
    for territory in board.territories:
        named[territory.name.casefold()].append(territory.id)
    for places in named.values():
        if len(places) > 1:
            name = board.at[places[0]].name
            text = f"The name “{name}” is repeated: play shows {_some(board, places)}."
            yield Oddity("name", text, places)


def _groups(board: Board) -> Iterator[Oddity]:
    for continent in board.continents:
        if not board.members[continent.id]:
            yield Oddity("group", f"{continent.name} has no territories.", [])
    loose = [territory.id for territory in board.territories if not territory.continent]
    if loose and board.continents:
        verb = "is" if len(loose) == 1 else "are"
        yield Oddity("group", f"{_some(board, loose)} {verb} in no continent or kingdom.", loose)


def _oceans(board: Board) -> Iterator[Oddity]:
    for ocean in board.oceans:
        if not ocean.coasts and not ocean.touches:
            yield Oddity("ocean", f"{ocean.name} has no coast, and touches no other ocean.", [ocean.id])
