"""The chosen field while it is fought over, who won, and its name."""

from referee.engine.blocks import Block, Choices, Text
from referee.engine.forms import Form
from referee.engine.world import World
from referee.games.terrain.rulebook import cite
from referee.games.terrain.rules.battle import Battle, Outcome
from referee.games.terrain.rules.naming import NameField
from referee.games.terrain.screens.pictures import field_picture, set_up_blocks
from referee.games.terrain.world import TerrainWorld
from referee.kit.inputs import text
from referee.kit.page import DraftModel, Page


@Battle.add_public
def _the_field(step: Battle, world: TerrainWorld) -> list[Block]:
    field = step.ground(world)
    return set_up_blocks(field) if field else []


@Battle.add_form
def outcome_form(step: Battle, world: TerrainWorld, page: Page[Outcome]) -> Form:
    outcomes = [
        page.submit(f"{world.name(team[0])} won", role, owner=team[0]) for role, team in world.teams.items()
    ]
    outcomes += [page.submit("A draw", "draw"), page.submit("Not fought", "unplayed")]
    wait = Text("The field is kept for as long as the battle takes.", "muted", cite("T13"))
    return Form("Set the table and fight. Who won?", [Choices("", outcomes, 2), wait], rule=cite("17"))


class NameDraft(DraftModel):
    name: str = ""


@NameField.add_public
def _unnamed(step: NameField, world: World) -> list[Block]:
    return [field_picture(step.field)]


@NameField.add_form
def name_form(step: NameField, world: World, page: Page[str, NameDraft]) -> Form:
    ideas = [page.submit(idea, idea) for idea in step.ideas(world)]
    name = page.submit("Name the field", page.draft.name, icon="flag", tone="primary")
    prompt = "The day is yours. Name the field." if step.winner in world.seats else "Name the field."
    blocks: list[Block] = [text("name", "Its name", enter=name.label), Choices("Or call it", ideas)]
    # Beside a map there is little room, so the name comes before the picture.
    beside_map = bool(step.places)
    if beside_map:
        blocks.append(field_picture(step.field))
    return Form(prompt, blocks, [name], rule=cite("17 T13"), whole=beside_map)
