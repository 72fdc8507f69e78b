"""The forces of a table battle, and their points (T17)."""

from referee.engine.battles import Army, Briefing

USUAL_POINTS = 1_000


def points_of(briefing: Briefing, agreed: int) -> list[int]:
    """Each army's points, where the strongest side has the agreed number (T17)."""
    strongest = strongest_side(briefing)
    return [round(agreed * army.strength / strongest) for army in briefing.armies]


def strongest_side(briefing: Briefing) -> int:
    sides: dict[str | int, int] = {}
    for index, army in enumerate(briefing.armies):
        sides[army.side or index] = sides.get(army.side or index, 0) + army.strength
    return max([1, *sides.values()])


def forces(army: Army) -> str:
    troops = ", ".join(f"{troops.label} × {troops.count}" for troops in army.troops)
    return army.forces or troops or "Nothing left"
