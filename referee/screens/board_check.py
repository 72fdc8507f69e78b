"""Checking the real board against the app, region by region."""

from dataclasses import dataclass

from referee.boards.model import Board
from referee.engine.blocks import Draft
from referee.sitting.todo import Difference, fingerprint

CHECK = "check"
"""The GM's draft during a check: the `region` in hand, and the ids of the places `seen`."""
_PAGE = 12


@dataclass(frozen=True, slots=True)
class PlaceToCheck:
    id: str
    """Differs as soon as the holding does."""
    place: str
    owner: str
    name: str
    holding: str
    seen: bool


@dataclass(frozen=True, slots=True)
class BoardCheck:
    region: str
    number: int
    """Counted from 0."""
    regions: int
    places: list[PlaceToCheck]
    seen: int
    total: int


def board_check(now: Difference, board: Board, draft: Draft) -> BoardCheck:
    seen = set(draft.get("seen", ()))
    regions = [(name, [_to_check(now, p, seen) for p in places]) for name, places in _regions(now, board)]
    number = min(draft.get("region", 0), len(regions) - 1)
    name, places = regions[number]
    everywhere = [place for _, some in regions for place in some]
    return BoardCheck(name, number, len(regions), places, sum(p.seen for p in everywhere), len(everywhere))


def _regions(now: Difference, board: Board) -> list[tuple[str, list[str]]]:
    regions = [(continent.name, board.members[continent.id]) for continent in board.continents]
    loose = sorted((t.id for t in board.territories if not t.continent), key=board.called)
    for start in range(0, len(loose), _PAGE):
        page = loose[start : start + _PAGE]
        regions.append((f"{board.called(page[0])} to {board.called(page[-1])}", page))
    occupied = {piece.place for piece in now.position | now.on_table}
    regions.append(("Borders and elsewhere", list(occupied - board.at.keys())))
    return [(name, sorted(places, key=now.words.called)) for name, places in regions if places]


def _to_check(now: Difference, place: str, seen: set[str]) -> PlaceToCheck:
    id = fingerprint(place, sorted(now.words.at.get(place, {}).items()))
    owner = now.holder(place) or min((piece.owner for piece in now.words.at.get(place, ())), default="")
    return PlaceToCheck(
        id, place, owner, now.words.called(place), now.words.holding(place, owner), id in seen
    )
