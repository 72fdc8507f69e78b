"""The fields that have been chosen and are waiting to be fought over, in every game."""

from dataclasses import dataclass

from referee.engine.blocks import Block
from referee.games.terrain.rules.claims import claims_in
from referee.games.terrain.rules.field import Battlefield
from referee.games.terrain.rules.selection import Fight
from referee.table.table import Table


@dataclass(frozen=True, slots=True)
class Waiting:
    game: str
    title: str
    field: Battlefield
    briefing: list[Block]


def waiting_fields(table: Table, game: str | None = None) -> list[Waiting]:
    """All of it is public: a field is shown to the room as soon as it is chosen."""
    found = []
    for holder, claims in table.club.claims().items():
        if game not in (None, holder) or not claims_in(claims).held:
            continue
        with table.sitting(holder) as sitting:
            for agenda in sitting.state.agendas:
                if isinstance(fight := agenda.steps[0], Fight) and (field := fight.ground(sitting.world)):
                    title = agenda.title or f"{field.south.name} against {field.north.name}"
                    found.append(Waiting(holder, title, field, fight.background(sitting.world)))
    return found
