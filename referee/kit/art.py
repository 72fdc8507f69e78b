"""How a game draws its own icons: silhouettes in a square of 24, from SVG path data.

Fill and stroke are left unsaid, so that whoever places an icon gives it its colour. Parts are joined with +.
"""

__all__ = ["disc", "line", "solid"]


def solid(path: str) -> str:
    """A filled shape. Where its outlines overlap, they cut a hole."""
    return f'<path d="{path}" fill-rule="evenodd" stroke="none"/>'


def line(path: str, width: float = 2.2) -> str:
    """A stroke along a path, with round ends."""
    ends = 'stroke-linecap="round" stroke-linejoin="round"'
    return f'<path d="{path}" fill="none" stroke-width="{width}" {ends}/>'


def disc(x: float, y: float, r: float) -> str:
    """Path data for a circle, to give to `solid` or `line`."""
    return f"M{x - r:g} {y:g}a{r} {r} 0 1 0 {2 * r:g} 0a{r} {r} 0 1 0 {-2 * r:g} 0z"


def turned(art: str, *degrees: int) -> str:
    """A copy at each angle, about the centre."""
    return "".join(f'<g transform="rotate({angle} 12 12)">{art}</g>' for angle in degrees)


HORSE = solid(
    "M6 22C6 17.5 10 16 11 12.2C9.8 13 8.6 13.1 7.6 13.3L5.6 15C4.4 15.5 2.3 14 2.5 12.6L7.2 5.8L7.5 1.6"
    "L10.3 3.9C17.5 3.6 21 10 20.5 22z" + disc(8.8, 8, 1)
)
SHIELD = "M2.5 2.6Q8 2.6 12 .6Q16 2.6 21.5 2.6V12C21.5 18 16 21.6 12 23.4C8 21.6 2.5 18 2.5 12z"
