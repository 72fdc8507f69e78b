"""Changes to a board. Each gives a new, sound board, or refuses."""

from collections.abc import Callable, Iterable, Mapping
from itertools import count
from typing import Any, Literal

from referee.boards.geometry import Point
from referee.boards.model import MOST_OCEANS, MOST_TERRITORIES, Board, Continent, Ocean, Territory
from referee.boards.text import tidy
from referee.engine.errors import Refusal
from referee.engine.scene import border_id
from referee.engine.world import LONGEST_NAME

Link = Literal["none", "border", "lane", "one-way"]

GROUP_COLOURS = {
    "Ochre": "#d9b44a",
    "Sage": "#7fae6e",
    "Sky": "#6fa3cf",
    "Rose": "#d98a8a",
    "Violet": "#a58bc7",
    "Rust": "#d98b4e",
    "Sea green": "#5fb8ac",
    "Stone": "#a9a08c",
    "Lime": "#b9c95c",
    "Plum": "#b8709c",
}


def blank_board(name: str) -> Board:
    return Board(name=proper_name(name), width=1200, height=900, territories=[])


def proper_name(typed: str) -> str:
    name = tidy(typed)
    if not name:
        raise Refusal("A name can't be empty.")
    if len(name) > LONGEST_NAME:
        raise Refusal(f"A name can have {LONGEST_NAME} characters at most, and that one has {len(name)}.")
    return name


def unused(pattern: str, taken: Iterable[str]) -> str:
    """
    >>> unused("Ocean {}", ["Ocean 1", "Ocean 3"])
    'Ocean 2'
    """
    used = set(taken)
    return next(name for number in count(1) if (name := pattern.format(number)) not in used)


def places(board: Board) -> dict[str, Territory | Ocean]:
    return {**board.at, **{ocean.id: ocean for ocean in board.oceans}}


def _within(board: Board, x: float, y: float) -> dict[str, Any]:
    return {"x": round(min(max(x, 0), board.width), 1), "y": round(min(max(y, 0), board.height), 1)}


def _update(board: Board, changes: Mapping[str, Mapping[str, Any]], **fields: Any) -> Board:
    """New values for some territories and oceans, by id."""
    territories = [t.model_copy(update=changes[t.id]) if t.id in changes else t for t in board.territories]
    oceans = [o.model_copy(update=changes[o.id]) if o.id in changes else o for o in board.oceans]
    return board.changed(territories=territories, oceans=oceans, **fields)


def _with(things: list[str], thing: str, wanted: bool) -> list[str]:
    if wanted:
        return things if thing in things else [*things, thing]
    return [other for other in things if other != thing]


def add_territory(board: Board, x: float, y: float, name: str = "") -> Board:
    """The new territory comes last. Until it is named, it has a number."""
    if len(board.territories) >= MOST_TERRITORIES:
        raise Refusal(f"A board can have {MOST_TERRITORIES:,} territories at most.")
    territory = Territory(
        id=unused("t{}", places(board)),
        name=proper_name(name or unused("{}", (other.name for other in board.territories))),
        **_within(board, x, y),
    )
    return board.changed(territories=[*board.territories, territory])


def add_ocean(board: Board, x: float, y: float) -> Board:
    if len(board.oceans) >= MOST_OCEANS:
        raise Refusal(f"A board can have {MOST_OCEANS} oceans at most.")
    name = unused("Ocean {}", (ocean.name for ocean in board.oceans))
    ocean = Ocean(id=unused("o{}", places(board)), name=name, **_within(board, x, y))
    return board.changed(oceans=[*board.oceans, ocean])


def rename(board: Board, names: Mapping[str, str]) -> Board:
    return _update(board, {place: {"name": proper_name(name)} for place, name in names.items()})


def move(board: Board, place: str, x: float, y: float) -> Board:
    return _update(board, {place: _within(board, x, y)})


def remove(board: Board, place: str) -> Board:
    """Take a territory or an ocean away, with everything that leads to it."""
    return board.changed(
        territories=[
            territory.model_copy(update={"neighbours": _with(territory.neighbours, place, False)})
            for territory in board.territories
            if territory.id != place
        ],
        oceans=[
            ocean.model_copy(
                update={
                    "coasts": _with(ocean.coasts, place, False),
                    "touches": _with(ocean.touches, place, False),
                }
            )
            for ocean in board.oceans
            if ocean.id != place
        ],
        sea_lanes=[lane for lane in board.sea_lanes if place not in lane],
    )


def link_between(board: Board, a: str, b: str) -> Link:
    if b not in board.touching[a]:
        return "none"
    if (b in board.neighbours[a]) != (a in board.neighbours[b]):
        return "one-way"
    return "lane" if board.is_lane(a, b) else "border"


def link(board: Board, pairs: Iterable[tuple[str, str]], kind: Link) -> Board:
    """Give each pair one kind of link. A one-way link leads from the first, and may be a sea lane too."""
    neighbours = dict(board.neighbours)
    lanes = {border_id(*lane): lane for lane in board.sea_lanes}
    for a, b in pairs:
        if a == b:
            raise Refusal(f"{board.called(a)} can't link to itself.")
        neighbours[a] = _with(neighbours[a], b, kind != "none")
        neighbours[b] = _with(neighbours[b], a, kind in ("border", "lane"))
        if kind == "lane":
            lanes.setdefault(border_id(a, b), (a, b))
        elif kind != "one-way":
            lanes.pop(border_id(a, b), None)
    changes = {place: {"neighbours": others} for place, others in neighbours.items()}
    return _update(board, changes, sea_lanes=list(lanes.values()))


def make_two_way(board: Board) -> Board:
    return _update(board, {place: {"neighbours": others} for place, others in board.touching.items()})


def add_group(board: Board) -> Board:
    """A continent or kingdom, last in the list, in the colour that is least used."""
    if len(board.continents) >= MOST_TERRITORIES:
        raise Refusal(f"A board can have {MOST_TERRITORIES:,} continents or kingdoms at most.")
    used = [continent.colour for continent in board.continents]
    group = Continent(
        id=unused("g{}", board.members),
        name=unused("Group {}", (continent.name for continent in board.continents)),
        colour=min(GROUP_COLOURS.values(), key=used.count),
    )
    return board.changed(continents=[*board.continents, group])


def change_group(board: Board, group: str, **fields: Any) -> Board:
    if "name" in fields:
        fields["name"] = proper_name(fields["name"])
    if abs(fields.get("bonus", 0)) > 999:
        raise Refusal("A bonus can be 999 at most, either way.")
    return board.changed(
        continents=[Continent(**dict(c) | fields) if c.id == group else c for c in board.continents]
    )


def remove_group(board: Board, group: str) -> Board:
    """Its territories stay, in no group."""
    changes = {place: {"continent": ""} for place in board.members[group]}
    return _update(board, changes, continents=[c for c in board.continents if c.id != group])


def paint(board: Board, place: str, group: str) -> Board:
    """Put a territory in a group, or with "" in none. A capital that joins another's kingdom gives way."""
    rival = any(board.at[other].capital for other in board.members.get(group, ()) if other != place)
    return _update(board, {place: {"continent": group, "capital": board.at[place].capital and not rival}})


def toggle_capital(board: Board, place: str) -> Board:
    """A kingdom has one capital, so marking another moves it."""
    territory = board.at[place]
    changes = {other: {"capital": False} for other in board.members.get(territory.continent, ())}
    return _update(board, changes | {place: {"capital": not territory.capital}})


def toggle_arctic(board: Board, place: str) -> Board:
    return _update(board, {place: {"arctic": not board.at[place].arctic}})


def toggle_shore(board: Board, ocean: str, place: str) -> Board:
    """Whether a territory is on an ocean's coast, or whether two oceans touch."""
    oceans = {each.id: each for each in board.oceans}
    here = oceans[ocean]
    if place in board.at:
        return _update(board, {ocean: {"coasts": _with(here.coasts, place, place not in here.coasts)}})
    wanted = place not in here.touches and ocean not in oceans[place].touches
    ends = ((ocean, place), (place, ocean))
    return _update(board, {a: {"touches": _with(oceans[a].touches, b, wanted)} for a, b in ends})


def drop_outlines(board: Board) -> Board:
    return _update(board, {place: {"outline": []} for place in board.at}, bands=False)


def take_outlines(board: Board, traced: Board) -> Board:
    """The outlines of an earlier copy of the board, for the territories that are still on it."""
    return _update(board, {land.id: {"outline": land.outline} for land in traced.territories})


def mend_link(board: Board, origin: str, target: str) -> Board:
    """Add one link, and leave the way back as it is."""
    return _update(board, {origin: {"neighbours": _with(board.neighbours[origin], target, True)}})


def lay_picture(board: Board, picture: str, width: float, height: float, *, in_place: bool = False) -> Board:
    """Put a picture of this size under the board.

    What is on the board is stretched to fit, unless `in_place` says that it already counts the picture's
    pixels, as a map file does.
    """
    if in_place and all(p.x <= width * 1.05 and p.y <= height * 1.05 for p in places(board).values()):
        wide = tall = 1.0
    else:
        wide, tall = width / board.width, height / board.height
    return move_onto(board, picture, width, height, lambda point: (point[0] * wide, point[1] * tall))


def move_onto(board: Board, picture: str, width: float, height: float, to: Callable[[Point], Point]) -> Board:
    """Give the board another picture and size. `to` says where each point of the board goes."""

    def fitted(*point: float) -> Point:
        x, y = to((point[0], point[1]))
        return round(min(max(x, 0), width), 1), round(min(max(y, 0), height), 1)

    changes: dict[str, dict[str, Any]] = {}
    for place in places(board).values():
        changes[place.id] = dict(zip("xy", fitted(place.x, place.y), strict=True))
        if isinstance(place, Territory):
            changes[place.id]["outline"] = [[fitted(*point) for point in ring] for ring in place.outline]
    return _update(board, changes, picture=picture, width=width, height=height)
