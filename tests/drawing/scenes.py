"""Crowded positions and awkward boards, for tests and benchmarks of the map."""

import math
from random import Random

from referee.boards.model import Board, Continent, Territory
from referee.engine.scene import Arrow, OnBorder, Scene, Spot, Token, border_id
from referee.engine.world import COLOURS

TOWNS = ["Ashton", "Wolverhampton", "Exton"]
STANDS = ["heavy-cavalry", "medium-cavalry", "heavy-infantry", "medium-infantry", "pikes"]


def armies(board, arrows=0, seed=1, owners=6):
    """A number in every territory, and some attacks, of which a few are opposed."""
    rng = Random(seed)
    scene = Scene()
    for land in board.territories:
        owner = rng.choice(COLOURS[:owners])
        scene.spots[land.id] = Spot(owner, [Token(owner, str(rng.choice([1, 2, 3, 5, 8, 12, 27])))])
    for n, (a, b) in enumerate(rng.sample(board.borders, min(len(board.borders), arrows * 4 // 5))):
        for origin, target in [(a, b), (b, a)][: 2 if n % 4 == 0 else 1]:
            owner = scene.spots[origin].owner
            scene.arrows.append(Arrow(origin, target, owner, str(rng.randint(1, 14)), dashed=n % 7 == 6))
    return scene


def crowded_risk(board, seed=2):
    rng = Random(seed)
    scene = armies(board, seed=seed)
    scene.oceans = scene.snow = True
    for spot in scene.spots.values():
        extras = [
            Token(spot.owner, icon="cavalry", pips=3),
            Token(spot.owner, "2", "cannon"),
            Token(spot.owner, icon="general"),
            Token(spot.owner, icon="hq"),
            Token(spot.owner, icon="city"),
            Token(spot.owner, icon="courier", faint=True),
            Token("pink", icon="cavalry", pips=2),
        ]
        spot.tokens += rng.sample(extras, rng.choice([0, 0, 0, 1, 1, 2, 3, 7]))
    for ocean in board.oceans:
        scene.spots[ocean.id] = Spot(None, [Token("red", "7", "transport"), Token("blue", icon="warship")])
    for a, b in rng.sample(board.borders, 8):
        lane = board.is_lane(a, b)
        token = Token(scene.spots[a].owner, icon="navy" if lane else "cannon")
        scene.on_borders.append(OnBorder(a, b, [token], "", pointing=not lane))
    scene.battles = [board.territories[20].id]
    return scene


def campaign(board, seed=3):
    rng = Random(seed)
    scene = Scene()
    owners = {c.id: rng.choice([*COLOURS[:6], "neutral", "neutral", "neutral"]) for c in board.continents}
    for land in board.territories:
        owner = "outlaws" if rng.random() < 0.04 else owners[land.continent]
        kinds = rng.sample(STANDS, rng.choice([1, 1, 2] if owner == "neutral" else [0, 1, 2, 3, 5]))
        scene.spots[land.id] = Spot(
            owner, [Token(owner, rng.choice(["", "", "2"]) * (len(kinds) < 4), k) for k in kinds]
        )
    for a, b in rng.sample(board.borders, 5):
        stands = [Token("red", icon=kind) for kind in STANDS[: rng.choice([1, 2, 3, 5])]]
        scene.on_borders.append(OnBorder(a, b, stands, ""))
    scene.roads = rng.sample(board.borders, 8)
    scene.battles = [
        board.territories[9].id,
        border_id(scene.on_borders[0].origin, scene.on_borders[0].target),
    ]
    return scene


def dotted(count, scale=1.0, seed=4):
    """A board of centre points on a shaken grid, with long names and a few one-way links."""
    rng = Random(seed)
    across = math.ceil(math.sqrt(count * 1.5))
    lands = []
    for n in range(count):
        row, column = divmod(n, across)
        ahead = [n + 1] * (column + 1 < across) + [n + across]
        behind = [n - 1] * (column > 0 and n % 17 != 1) + [n - across]
        lands.append(
            Territory(
                id=f"t{n}",
                name=rng.choice(["Upper ", "Little ", "", ""]) + rng.choice(TOWNS) + f" {n}",
                continent=f"c{row // 4}-{column // 5}",
                x=(column + 1 + rng.uniform(-0.3, 0.3)) * 40 * scale,
                y=(row + 1 + rng.uniform(-0.3, 0.3)) * 40 * scale,
                neighbours=[f"t{other}" for other in ahead + behind if 0 <= other < count],
            )
        )
    return Board(
        name="Dots",
        width=(across + 1) * 40 * scale,
        height=(math.ceil(count / across) + 1) * 40 * scale,
        territories=lands,
        continents=[
            Continent(id=c, name=f"Shire {c}", bonus=3) for c in sorted({t.continent for t in lands})
        ],
    )
