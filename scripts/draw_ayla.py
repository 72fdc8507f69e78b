"""Draw assets/boards/ayla.json, an invented island of 18 kingdoms: python -m scripts.draw_ayla"""

import numpy as np
import shapely
from shapely import Geometry, MultiPoint, Polygon

from referee.boards.model import Board, Continent, Territory
from scripts.cartography import Points, parts, rings, roughen, save

WIDTH, HEIGHT = 1200, 800
COAST = """
    62 128, 84 92, 82 52, 128 32, 176 46, 212 66, 240 34, 296 24, 336 44, 372 74, 398 34, 452 20, 506 38,
    524 70, 566 84, 572 122, 598 166, 622 132, 662 108, 660 62, 700 30, 752 38, 786 62, 818 28, 872 24,
    902 52, 930 68, 958 38, 1010 46, 1040 66, 1076 34, 1130 30, 1168 62, 1150 110, 1160 150, 1134 172,
    1156 214, 1128 252, 1090 262, 1076 300, 1112 338, 1160 344, 1180 396, 1166 446, 1144 476, 1170 516,
    1148 562, 1100 574, 1066 596, 1040 640, 990 652, 976 690, 990 732, 946 768, 886 772, 846 744, 806 768,
    752 750, 722 724, 706 688, 682 660, 654 682, 618 696, 600 742, 560 776, 500 768, 456 772, 424 742,
    380 752, 336 748, 300 730, 268 768, 210 778, 166 756, 140 728, 92 742, 52 712, 42 660, 72 618, 48 576,
    62 526, 108 500, 146 478, 150 446, 184 420, 146 400, 112 374, 64 372, 28 330, 36 284, 66 252, 30 216,
    26 166"""
# Each kingdom's provinces, with the points round which they grow. The first is the capital and names the
# kingdom; the rest share its initial, so that an alphabetical list keeps each kingdom together.
KINGDOMS = [
    "Ayla 741 318, Anzu 702 437, Ashkar 602 319",
    "Borsa 156 98, Bex 287 86, Brannoc 86 191, Belis 221 205",
    "Cyrra 112 560, Calder 108 674, Corm 239 609",
    "Dovra 223 724, Dask 363 691",
    "Eskar 208 366, Elvet 97 315, Emba 232 479",
    "Fenmar 312 291, Fyle 342 403",
    "Galdur 350 559, Grell 479 612, Gosha 446 498",
    "Hathra 791 205, Hume 663 205",
    "Ito 498 379",
    "Kesh 531 172, Korvan 476 80, Kilda 369 178, Kyre 455 293",
    "Lorne 848 90, Lissa 720 92",
    "Marak 907 717, Mirren 836 590, Moss 796 693",
    "Nimra 940 512, Noll 825 436",
    "Ossia 1115 424, Orrin 1018 304, Oxley 979 413",
    "Pelor 883 314, Prax 934 216",
    "Sarn 632 634, Sulis 724 554, Skara 509 724, Seph 602 482",
    "Tyrsa 1081 207, Tolm 980 102, Thane 1094 94",
    "Vessa 988 607, Vorn 1088 510",
]
TINTS = ["#d9b85c", "#8fb070", "#cf8a68", "#8aa6c0", "#b394b4", "#a9a878"]


def island() -> Polygon:
    coast = np.array([point.split() for point in COAST.split(",")], dtype=float)
    rounded = Polygon(coast).buffer(-10).buffer(16).buffer(-6).segmentize(3)
    return parts(shapely.transform(rounded, lambda points: roughen(points, 64, 4.6, 3)).buffer(0))[0]


def provinces(seeds: Points) -> list[Geometry]:
    """The land nearest to each seed, with winding borders."""
    sheet = shapely.box(-50, -50, WIDTH + 50, HEIGHT + 50)
    cells = shapely.get_parts(shapely.voronoi_polygons(MultiPoint(seeds), extend_to=sheet, ordered=True))
    borders = shapely.union_all(shapely.boundary(shapely.intersection(cells, sheet)), grid_size=0.01)
    winding = shapely.transform(borders.segmentize(4), lambda points: roughen(points, 125, 7.5, 2))
    land = island()
    lines = shapely.union_all([winding, land.boundary], grid_size=0.1)
    faces = [f for f in shapely.get_parts(shapely.polygonize([lines])) if land.contains(f.point_on_surface())]
    own = [max(faces, key=lambda face: (face & cell).area) for cell in cells]
    return list(shapely.coverage_simplify(own, 1.2))


def main() -> None:
    rows = [(line.split()[0], *entry.split()) for line in KINGDOMS for entry in line.split(", ")]
    home = {name: kingdom for kingdom, name, _, _ in rows}
    shapes = dict(zip(home, provinces(np.array([row[2:] for row in rows], dtype=float)), strict=True))
    territories = [
        Territory(
            id=name,
            name=name,
            continent=home[name],
            x=round(shape.buffer(-18).centroid.x),
            y=round(shape.buffer(-18).centroid.y),
            neighbours=sorted(other for other in shapes if other != name and (shape & shapes[other]).length),
            outline=rings(shape),
            capital=name == home[name],
        )
        for name, shape in shapes.items()
    ]
    tints: dict[str, str] = {}
    for kingdom in dict.fromkeys(home.values()):
        beside = {tints.get(home[n]) for t in territories if t.continent == kingdom for n in t.neighbours}
        tints[kingdom] = min((tint for tint in TINTS if tint not in beside), key=list(tints.values()).count)
    board = Board(
        name="The Eighteen Kingdoms",
        width=WIDTH,
        height=HEIGHT,
        territories=territories,
        continents=[Continent(id=name, name=name, colour=tint) for name, tint in tints.items()],
        bands=True,
    )
    save(board, "ayla")


if __name__ == "__main__":
    main()
