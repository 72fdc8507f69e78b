"""Draw assets/boards/world.json from Natural Earth's coasts: python -m scripts.draw_world

It needs npm, to fetch the `world-atlas` package into a temporary folder.
"""

import json
import subprocess
import tarfile
import tempfile
from collections.abc import Callable
from itertools import combinations
from pathlib import Path
from typing import Any

import numpy as np
import shapely
from shapely import Geometry, MultiPolygon, Point, Polygon
from shapely.ops import polylabel

from referee.boards.model import Board, Continent, Ocean, Territory
from scripts import world_plan as plan
from scripts.cartography import ROOT, Points, parts, rings, roughen, save

CREDIT = "Coasts from Natural Earth (public domain), by way of Mike Bostock's world-atlas."
STRAIT = 5
"""How far each shore is cut back where two countries must not touch."""


def fetch_atlas() -> dict[str, Any]:
    with tempfile.TemporaryDirectory() as folder:
        subprocess.run(
            ["npm", "pack", "--silent", "world-atlas@2.0.2"], cwd=folder, check=True, capture_output=True
        )
        with tarfile.open(next(Path(folder).glob("*.tgz"))) as archive:
            member = archive.extractfile("package/countries-110m.json")
            assert member
            return dict(json.load(member))


def countries(atlas: dict[str, Any]) -> dict[str, Geometry]:
    """TopoJSON's countries, in degrees."""
    scale, shift = atlas["transform"]["scale"], atlas["transform"]["translate"]
    arcs = [np.cumsum(arc, axis=0) * scale + shift for arc in atlas["arcs"]]
    found = {}
    for country in atlas["objects"]["countries"]["geometries"]:
        name = country["properties"]["name"]
        islands = []
        for outer, *_ in country["arcs"] if country["type"] == "MultiPolygon" else [country["arcs"]]:
            ring = np.vstack([arcs[i] if i >= 0 else arcs[~i][::-1] for i in outer])
            if name == "Russia":
                ring[:, 0] %= 360
            if ring[:, 1].min() < 74 or name == "Greenland":
                islands.append(Polygon(ring).buffer(0))
        found[name] = shapely.union_all(islands)
    return found


def numbers(table: str) -> Points:
    return np.array([row.split() for row in table.split(",")], dtype=float)


def claim(land: dict[str, Geometry]) -> dict[str, Geometry]:
    def joined(names: str) -> Geometry:
        return shapely.union_all([land[name] for name in names.split(", ")])

    claims = {name: joined(whole) for name, whole in plan.WHOLE.items()}
    for name, sources, cut in plan.CUTS:
        mask = Polygon(numbers(cut)).segmentize(0.7)
        if "Russia" in sources or "China" in sources:
            mask = shapely.transform(mask, lambda points: roughen(points, 17, 0.8)).buffer(0)
        share = joined(sources) & mask
        claims[name] = claims.get(name, Polygon()) | share
        for source in sources.split(", "):
            land[source] -= mask
    return claims


def stretch(pins: Points) -> Callable[[Points], Points]:
    """The thin-plate spline through some pins, a little relaxed."""
    places, targets = pins[:, :2], pins[:, 2:]

    def terms(points: Points) -> Points:
        apart = np.linalg.norm(points[:, None] - places[None], axis=2)
        return np.hstack([apart**2 * np.log(apart + 1e-9), np.ones((len(points), 1)), points])

    upper = terms(places)
    upper[:, : len(places)] += np.eye(len(places)) * 12
    lower = np.hstack([upper[:, len(places) :].T, np.zeros((3, 3))])
    weights = np.linalg.solve(np.vstack([upper, lower]), np.vstack([targets, np.zeros((3, 2))]))
    return lambda points: terms(points) @ weights


def landmass(name: str, continent: str) -> str:
    if name in plan.PINS or continent in plan.PINS:
        return name if name in plan.PINS else continent
    return "Americas" if "America" in continent else "Eurasia"


def tidy(shapes: dict[str, Geometry], by_land: set[frozenset[str]]) -> dict[str, Geometry]:
    """Round the coasts, drop the specks, open the straits, and make neighbours share their edges exactly."""
    shapes = {name: shape.buffer(2.2).buffer(-2.9).buffer(1.6) for name, shape in shapes.items()}
    before = dict(shapes)
    for a, b in combinations(shapes, 2):
        if frozenset((a, b)) not in by_land and before[a].distance(before[b]) < 2 * STRAIT:
            strait = (before[a].buffer(STRAIT) & before[b].buffer(STRAIT)).buffer(STRAIT * 0.8)
            shapes[a], shapes[b] = shapes[a] - strait, shapes[b] - strait
    edges = shapely.union_all([MultiPolygon(parts(s, 90)).boundary for s in shapes.values()], grid_size=0.1)
    faces: dict[str, list[Geometry]] = {name: [] for name in shapes}
    for face in shapely.get_parts(shapely.polygonize([edges])):
        inside = face.representative_point()
        nearest = min(shapes, key=lambda name: shapes[name].distance(inside))
        if face.area < 150 or shapes[nearest].contains(inside):
            faces[nearest].append(face)
    whole = [MultiPolygon(parts(shapely.union_all(own), 90)) for own in faces.values()]
    return dict(zip(shapes, shapely.coverage_simplify(whole, 1.5), strict=True))


def main() -> None:
    facts = json.loads((ROOT / "tests" / "data" / "world.json").read_text(encoding="utf-8"))
    home = {name: key for key, continent in facts["continents"].items() for name in continent["territories"]}
    claims = claim(countries(fetch_atlas()))
    stretches = {name: stretch(numbers(pins)) for name, pins in plan.PINS.items()}
    shapes = {
        name: shapely.transform(
            MultiPolygon(parts(claims[name], 0.3)).segmentize(1), stretches[landmass(name, continent)]
        ).buffer(0)
        for name, continent in home.items()
    }
    for name, (point, radius) in plan.NECKS.items():
        shapes[name] |= shapes[name].buffer(radius / 2) & Point(point).buffer(radius * 2)
    by_land = {frozenset(pair) for pair in facts["borders"]} - {
        frozenset(pair) for pair in facts["sea_lanes"]
    }
    territories = []
    for name, shape in tidy(shapes, by_land).items():
        x, y = plan.STANDS.get(name) or polylabel(parts(shape)[0], 0.5).coords[0]
        territories.append(
            Territory(
                id=name,
                name=name,
                continent=home[name],
                x=round(x),
                y=round(y),
                neighbours=sorted(b if a == name else a for a, b in facts["borders"] if name in (a, b)),
                outline=rings(shape),
                arctic=name in plan.ARCTIC,
            )
        )
    board = Board(
        name="The world",
        credit=CREDIT,
        width=plan.WIDTH,
        height=plan.HEIGHT,
        territories=territories,
        continents=[
            Continent(id=name, name=name, bonus=continent["bonus"], colour=plan.COLOURS[name])
            for name, continent in facts["continents"].items()
        ],
        sea_lanes=facts["sea_lanes"],
        oceans=[
            Ocean(id=name, name=name, x=x, y=y, touches=touches.split(", "), coasts=coasts.split(", "))
            for name, ((x, y), touches, coasts) in plan.OCEANS.items()
        ],
        wraps=True,
    )
    save(board, "world")


if __name__ == "__main__":
    main()
