"""Before the hands are dealt: a field that is known already, and a pool that has run low."""

from functools import singledispatch

from referee.engine.blocks import Block, Choices, Text
from referee.engine.forms import Form
from referee.engine.words import counted
from referee.engine.world import World
from referee.games.terrain.rulebook import cite
from referee.games.terrain.rules.deal import Restock, Restocking, Revisit, Revisiting
from referee.games.terrain.rules.selection import Fight, Selecting
from referee.games.terrain.screens.pictures import Edged
from referee.kit.page import Page


@singledispatch
def background(fight: Fight, world: World) -> list[Block]:
    """What the room sees under the cards while they are chosen. A campaign battle registers its briefing."""
    return []


@Selecting.add_public
def _while_dealing(step: Selecting, world: World) -> list[Block]:
    return background(step.selection.then, world)


@Revisit.add_form
def revisit_form(step: Revisit, world: World, page: Page[Revisiting]) -> Form:
    edges = step.selection.edges(world)
    fields = [
        page.submit(known.name, n, detail=known.laid.card.contents, picture=Edged(known.laid.face, *edges))
        for n, known in enumerate(step.known)
    ]
    return Form(
        f"{step.selection.place_name} has been fought over before. Use a known field?",
        [Choices("Fight again on", fields, 1)],
        [page.submit("Select a new field", "new", icon="card", tone="primary")],
        rule=cite("T19"),
    )


@Restock.add_form
def restock_form(step: Restock, world: World, page: Page[Restocking]) -> Form:
    need = step.selection.settings.least_deal
    blocks: list[Block] = [
        Text(f"A deal takes at least {need}. Generate more, or draw some in the workshop and look again."),
        Choices("", [page.submit("Fight without a card", "without")]),
    ]
    if step.trouble:
        blocks.insert(0, Text(step.trouble, "warning"))
    actions = [page.submit("Look again", "again"), page.submit("Generate cards", "generate", tone="primary")]
    return Form(f"The pool has {counted(step.count, 'card')} free.", blocks, actions, rule=cite("18 T3"))
