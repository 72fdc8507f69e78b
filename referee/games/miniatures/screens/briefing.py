"""What the players are told before a table battle: the forces, their points, and anything special."""

from referee.engine.battles import Briefing
from referee.engine.blocks import Block, Group, Row, Text
from referee.games.miniatures.rules.briefing import forces, points_of, strongest_side
from referee.games.terrain.rulebook import cite


def briefing_blocks(briefing: Briefing, agreed: int) -> list[Block]:
    strongest = strongest_side(briefing)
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
    return [Group("Briefing", [*(Text(note) for note in briefing.notes), *rows])]
