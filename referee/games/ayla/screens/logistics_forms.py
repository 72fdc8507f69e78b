"""The screens for outlaws and unrest."""

from referee.engine.blocks import Block, Choices, Row, Text
from referee.engine.forms import Form
from referee.games.ayla.rules.fortune import RollEvent
from referee.games.ayla.rules.outlaws import Guide, Strike, numbered
from referee.games.ayla.rules.unrest import Unrest
from referee.games.ayla.world import AylaWorld
from referee.kit.page import Page


@Guide.add_form
def guide_form(step: Guide, world: AylaWorld, page: Page[str]) -> Form:
    cards = []
    for kingdom in step.cards:
        garrisons = " · ".join(
            f"{world.name(world.holder(place))}: {world.roster.brief(world.stands_at(place)) or 'empty'}"
            for place in numbered(world.board, kingdom)
        )
        cards.append(page.submit(world.kingdom_name(kingdom), kingdom, detail=garrisons, icon="card"))
    note = "Only a sponsor's pick counts. Everybody picks, so that the sponsors stay hidden."
    blocks: list[Block] = [Text(note, "muted", rule="Y36")] if world.settings.secrets else []
    ours = page.key in step.sponsors and not page.on_paper
    prompt = "Where do your outlaws go?" if ours else "Pick a kingdom for the outlaws."
    chosen = [place for kingdom in step.cards for place in world.board.members[kingdom]]
    return Form(prompt, [*blocks, Choices("", cards, 1)], rule="24 Y36", chosen=chosen)


@Guide.add_receipt
def guide_receipt(step: Guide, world: AylaWorld, seat: str, kingdom: str) -> Form:
    return Form("Locked in.", [Row("Your pick", world.kingdom_name(kingdom), icon="outlaw")])


@Strike.add_public
def where_outlaws_may_land(step: Strike, world: AylaWorld) -> list[Block]:
    return [Row(step.ask(world).pools[0].label, detail=step.table(world), icon="outlaw", rule="24")]


@Unrest.add_public
def gifts_for_peace(step: Unrest, world: AylaWorld) -> list[Block]:
    return [Row("Gifts for peace", f"{step.gifts} gold", "taken off the roll", "peace", rule="27")]


@RollEvent.add_public
def table_to_roll_on(step: RollEvent, world: AylaWorld) -> list[Block]:
    table = step.table(world)
    return [Row(table.name, table.dice, "The turn opens with an event", "scroll", rule="Y46")]
