"""What the players are told before a table battle: the forces, their points, and anything special."""

from referee.engine.battles import Army, Briefing
from referee.engine.blocks import Block, Group, Row, Text
from referee.games.terrain.rulebook import cite

USUAL_POINTS = 1_000


def points_of(briefing: Briefing, agreed: int) -> list[int]:
    """Each army's points, where the strongest side has the agreed number (T17)."""
    strongest = _strongest_side(briefing)
    return [round(agreed * army.strength / strongest) for army in briefing.armies]


def _strongest_side(briefing: Briefing) -> int:
    sides: dict[str | int, int] = {}
    for index, army in enumerate(briefing.armies):
        sides[army.side or index] = sides.get(army.side or index, 0) + army.strength
    return max([1, *sides.values()])


def forces(army: Army) -> str:
    troops = ", ".join(f"{troops.label} × {troops.count}" for troops in army.troops)
    return army.forces or troops or "Nothing left"


def briefing_blocks(briefing: Briefing, agreed: int) -> list[Block]:
    strongest = _strongest_side(briefing)
    rows: list[Block] = [
        Row(
            army.label,
            f"{points:,} points",
            f"{army.side.title()}: {forces(army)}" if army.side else forces(army),
            owner=army.owner,
            rule=cite("T17"),
            why=f"{agreed:,} points × strength {army.strength} ÷ the strongest side's {strongest}",
        )
        for army, points in zip(briefing.armies, points_of(briefing, agreed), strict=True)
    ]
    return [Group(f"Briefing: {briefing.title}", [*rows, *(Text(note) for note in briefing.notes)])]
