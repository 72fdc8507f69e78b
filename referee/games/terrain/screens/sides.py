"""Making two teams, and saying which invades."""

from referee.engine.blocks import Button, Choices, Group, Row
from referee.engine.forms import Form
from referee.games.terrain.rulebook import cite
from referee.games.terrain.rules.sides import ChooseSides, Teams
from referee.games.terrain.world import TerrainWorld
from referee.kit.inputs import toggled
from referee.kit.page import DraftModel, Page


class TeamsDraft(DraftModel):
    order: list[str] = []
    """The seats. Whoever comes first in a team leads it."""
    first: list[str] | None = None
    """The seats of one team."""


@ChooseSides.add_form
def sides_form(step: ChooseSides, world: TerrainWorld, page: Page[Teams, TeamsDraft]) -> Form:
    order = page.draft.order if sorted(page.draft.order) == sorted(world.seats) else world.seats
    first = [seat for seat in order if seat in (page.draft.first or world.seats[::2])]
    if len(first) in (0, len(order)):
        first = order[::2]
    second = [seat for seat in order if seat not in first]

    def row(seat: str, team: list[str]) -> Row:
        commander, buttons = team[0], []
        if seat != commander:
            buttons.append(Button("Lead", page.edit(order=[seat, *toggled(order, seat)])))
        if len(team) > 1:
            buttons.append(Button("Switch", page.edit(first=toggled(first, seat)), counts=False))
        job = "Commander" if seat == commander else f"Advises {world.name(commander)}"
        return Row(world.name(seat), detail=job, owner=seat, buttons=buttons)

    invades = [
        page.submit(f"{world.name(one[0])} invades", Teams(first=one, second=other), owner=one[0])
        for one, other in ((first, second), (second, first))
    ]
    toss = page.submit(
        "Toss for it", Teams(first=first, second=second, toss=True), icon="dice", tone="primary"
    )
    form = Form("Who invades?", [Choices("", invades, 2)], [toss], rule=cite("T7 T8"))
    if len(order) > 2:
        form.prompt = "Make two teams. Which invades?"
        form.blocks[:0] = [
            Group(f"{world.name(team[0])}'s team", [row(seat, team) for seat in team])
            for team in (first, second)
        ]
    return form
