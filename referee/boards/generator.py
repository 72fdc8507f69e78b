"""A new island of irregular regions.

Regions are grown from the cells of a hidden honeycomb. Three cells meet at each of its corners, so no two
regions can touch at just a point, and the shortest border is a whole side of a cell. The borders are
then bent and roughened until the honeycomb no longer shows.
"""

import math

from referee.boards.coastline import Cell, centre, neighbours, outlines, pole
from referee.boards.model import Board, Territory
from referee.boards.paths import steps_from
from referee.engine.dice import RandomSource
from referee.engine.errors import Refusal
from referee.old_names import renamed

FEWEST_REGIONS, MOST_REGIONS = 6, 40
WIDTH, HEIGHT = 1600, 1100
SHORTEST_BORDER = 36
"""From end to end, in the board's units."""
LEAST_ROOM = 36
"""How far the place for a region's number is from its nearest border, at least."""

_NAMES = (
    "Alder Ash Brae Birch Cairn Combe Dale Dune Esk Elm Fen Firth Glen Gorse Heath Holt Ings Ivy Jet Knoll "
    "Kyle Lea Larch Moor Mere Ness Nook Orme Oak Pike Peat Quay Rigg Reed Scar Sedge Tor Tarn Ulver Vale "
    "Weald Wold Yew"
)
_ISLES = "Bitter Black Broken Cold Crow Far Grey Gull High Iron Long Raven Salt Seal Storm Thorn Wild Wolf"
_KINDS = ("Isle", "Holm", "Skerry", "Island", "Rock")


@renamed(whim="rng")
def generate_board(regions: int, rng: RandomSource) -> Board:
    """One connected map. The same seed gives the same map."""
    if not FEWEST_REGIONS <= regions <= MOST_REGIONS:
        raise Refusal(f"A new map has {FEWEST_REGIONS} to {MOST_REGIONS} regions, not {regions}.")
    while True:
        cells = _grow(_island(36 + 4 * regions, rng), regions, rng)
        links = _links(cells)
        if _is_playable(cells, links) and (board := _draw(cells, links, rng)):
            return board


def _island(size: int, rng: RandomSource) -> list[Cell]:
    """The highest cells of a rounded oblong of hills."""
    across = math.sqrt(size * 2.6 * 1.3 * WIDTH / HEIGHT) / 2
    down = across * HEIGHT / WIDTH
    waves = [(rng.uniform(0, math.tau), rng.uniform(3, 8), rng.uniform(0, math.tau)) for _ in range(5)]
    heights = {}
    for row in range(-int(down), int(down) + 1):
        for column in range(-int(across) - 9, int(across) + 10):
            x, y = centre((column, row))
            x, y = x / across, y / down
            if abs(x) <= 1 and abs(y) <= 1:
                hills = sum(
                    math.sin(n * (x * math.cos(a) + y * math.sin(a)) + shift) for a, n, shift in waves
                )
                heights[column, row] = 0.2 * hills - abs(x) ** 3 - abs(y) ** 3
    return sorted(heights, key=lambda cell: -heights[cell])[:size]


def _grow(land: list[Cell], count: int, rng: RandomSource) -> list[list[Cell]]:
    """Share out the land. Regions differ in how fast they spread, and in how much they sprawl."""
    seeds = [rng.choice(land)]
    while len(seeds) < count:
        tried = rng.sample([cell for cell in land if cell not in seeds], 6)
        seeds.append(max(tried, key=lambda cell: min(math.dist(centre(cell), centre(s)) for s in seeds)))
    regions = [[seed] for seed in seeds]
    free = set(land) - set(seeds)
    pace = [rng.uniform(1, 2) ** 2 for _ in seeds]
    huddle = [rng.uniform(0, 1) for _ in seeds]
    growing = list(range(count))
    while growing:
        i = min(growing, key=lambda i: (len(regions[i]) >= 4, len(regions[i]) / pace[i]))
        appeal = {}
        for cell in dict.fromkeys(near for own in regions[i] for near in neighbours(own) if near in free):
            mine = [near in regions[i] for near in neighbours(cell)]
            # A cell that touched the region in two places would close it round a hole.
            if sum(mine[side] and not mine[side - 1] for side in range(6)) == 1:
                appeal[cell] = (huddle[i] if len(regions[i]) >= 4 else 2) * sum(mine) + rng.random()
        if appeal:
            regions[i].append(max(appeal, key=lambda cell: appeal[cell]))
            free.remove(regions[i][-1])
        else:
            growing.remove(i)
    return regions


def _links(regions: list[list[Cell]]) -> list[set[int]]:
    owner = {cell: i for i, cells in enumerate(regions) for cell in cells}
    return [
        {owner[near] for cell in cells for near in neighbours(cell) if near in owner} - {i}
        for i, cells in enumerate(regions)
    ]


def _is_playable(regions: list[list[Cell]], links: list[set[int]]) -> bool:
    reached = steps_from("0", {str(i): map(str, linked) for i, linked in enumerate(links)})
    variety = len({len(linked) for linked in links})
    roomy = min(map(len, regions)) >= 2
    return len(reached) == len(regions) and roomy and variety >= min(5, 2 + len(regions) // 6)


def _draw(cells: list[list[Cell]], links: list[set[int]], rng: RandomSource) -> Board | None:
    """None if the drawing came out with a border too short or a region too thin."""
    rings, shortest = outlines(cells, WIDTH, HEIGHT, rng)
    if shortest < SHORTEST_BORDER:
        return None
    poles = [pole(ring) for ring in rings]
    if min(room for _, room in poles) < max(LEAST_ROOM, 0.2 * HEIGHT / math.sqrt(len(cells))):
        return None
    # Names run through the alphabet in reading order, so that a name in a list is soon found on the map.
    band = HEIGHT / round(math.sqrt(len(cells) * HEIGHT / WIDTH))
    order = sorted(range(len(cells)), key=lambda i: (poles[i][0][1] // band, poles[i][0][0]))
    names = dict(zip(order, _names(len(cells), rng), strict=True))
    territories = [
        Territory(
            id=names[i],
            name=names[i],
            x=poles[i][0][0],
            y=poles[i][0][1],
            neighbours=sorted(names[other] for other in links[i]),
            outline=[rings[i]],
        )
        for i in order
    ]
    name = f"{rng.choice(_ISLES.split())} {rng.choice(list(_KINDS))}"
    return Board(name=name, width=WIDTH, height=HEIGHT, territories=territories)


def _names(count: int, rng: RandomSource) -> list[str]:
    """Each with an initial of its own, while those last."""
    pool = _NAMES.split()
    rng.shuffle(pool)
    firsts = sorted({name[0]: name for name in pool}.values())
    return sorted([*firsts, *(name for name in pool if name not in firsts)][:count])
