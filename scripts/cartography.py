"""What the scripts that draw the shipped boards share."""

import json
import math
from pathlib import Path

import numpy as np
import shapely
from numpy.typing import NDArray
from shapely import Geometry, Polygon

from referee.boards.model import Board

ROOT = Path(__file__).parent.parent
Points = NDArray[np.float64]


def parts(shape: Geometry, least: float = 0) -> list[Polygon]:
    """The polygons of a shape that are bigger than `least`, largest first, with their holes filled."""
    found = [Polygon(part.exterior) for part in shapely.get_parts(shape) if isinstance(part, Polygon)]
    return sorted((part for part in found if part.area > least), key=lambda part: -part.area)


def rings(shape: Geometry) -> list[list[tuple[float, float]]]:
    return [[(round(x, 1), round(y, 1)) for x, y in part.exterior.coords[:-1]] for part in parts(shape)]


def roughen(points: Points, wavelength: float, height: float, octaves: int = 3) -> Points:
    """Push points about by a fixed ripple, so that a line which two shapes share stays shared."""
    moved = points.copy()
    for octave in range(octaves):
        for wave in range(4):
            n = octave * 4 + wave + 1
            heading, push = n * 2.39996, n * 1.1
            along = points @ (math.cos(heading), math.sin(heading))
            ripple = np.sin(along * math.tau / wavelength * 2.1**octave * (1 + wave * 0.17) + n * n)
            moved += np.outer(ripple, (math.cos(push), math.sin(push))) * height / 2 / 1.8**octave
    return moved


def save(board: Board, name: str) -> None:
    path = ROOT / "assets" / "boards" / f"{name}.json"
    fields = {"format": board.format} | board.model_dump(mode="json", exclude_defaults=True)
    # One territory a line keeps the file small and its changes readable.
    compact = json.dumps(fields, separators=(",", ":"), ensure_ascii=False).replace('{"id"', '\n{"id"')
    path.write_text(compact + "\n", encoding="utf-8")
    print(
        f"Wrote {path.relative_to(ROOT)}: {len(board.territories)} territories, {len(board.borders)} borders"
    )
