"""The fields that have been chosen and are waiting to be fought over, in every game."""

from dataclasses import dataclass

from referee.engine.blocks import Block
from referee.games.terrain.rules.claims import claims_in
from referee.games.terrain.rules.field import Battlefield
from referee.games.terrain.rules.selection import Fight
from referee.games.terrain.screens.dealing import background
from referee.sitting.sitting import Sitting
from referee.table.table import Table


@dataclass(frozen=True, slots=True)
class Waiting:
    game: str
    title: str
    field: Battlefield
    briefing: list[Block]


def waiting_in(sitting: Sitting) -> list[Waiting]:
    """All of it is public: a field is shown to the room as soon as it is chosen."""
    found = []
    for agenda in sitting.state.agendas if claims_in(sitting.world.claims).held else ():
        if isinstance(fight := agenda.steps[0], Fight) and (field := fight.ground(sitting.world)):
            title = agenda.title or f"{field.south.name} against {field.north.name}"
            found.append(Waiting(sitting.row.id, title, field, background(fight, sitting.world)))
    return found


def waiting_fields(table: Table) -> list[Waiting]:
    found = []
    for game, claims in table.club.claims().items():
        if claims_in(claims).held:
            with table.sitting(game) as sitting:
                found += waiting_in(sitting)
    return found
