"""A table battle from its briefing to its result."""

from referee.engine.blocks import Block, Choices, Group, Text
from referee.engine.forms import Form
from referee.engine.world import World
from referee.games.miniatures.rules.battle import Points, TakeResult
from referee.games.miniatures.rules.commanders import Mustering, NameCommanders
from referee.games.miniatures.screens.briefing import briefing_blocks
from referee.games.miniatures.screens.result_form import ResultPage, result_form
from referee.games.terrain.rulebook import cite
from referee.games.terrain.rules.selection import role_of
from referee.games.terrain.screens.dealing import background
from referee.games.terrain.screens.pictures import set_up_blocks
from referee.kit.inputs import pick_owner
from referee.kit.page import Page

_POINTS = (100, 200, 300, 500, 750, 1_000, 1_500, 2_000)


@background.register
def _briefing(fight: TakeResult, world: World) -> list[Block]:
    return briefing_blocks(fight.engagement.briefing(world), fight.points)


@Mustering.add_public
def _while_mustering(step: Mustering, world: World) -> list[Block]:
    return background(step.fight, world)


@NameCommanders.add_form
def commander_form(step: NameCommanders, world: World, page: Page[str]) -> Form:
    players = pick_owner("Commander", world, step.players(world, role_of(page.key)), None, page.sends(str))
    return Form(f"Who commands the {page.key}s?", [players], rule=cite("T8 T16"))


@TakeResult.add_public
def _field_and_forces(step: TakeResult, world: World) -> list[Block]:
    if step.field is None:
        return background(step, world)
    picture, *measures = set_up_blocks(step.field)
    return [picture, *background(step, world), *measures]


@TakeResult.add_form
def report_form(step: TakeResult, world: World, page: ResultPage) -> Form:
    extras = step.shows(world)
    if step.on_table:
        sizes = [page.submit(f"{n:,}", Points(points=n), selected=n == step.points) for n in _POINTS]
        extras.append(Text("It can wait as long as it must. Whatever doesn't depend on it goes on.", "muted"))
        extras.append(Group("Points for the stronger side", [Choices("", sizes, 4)], folded=True))
    ways = []
    if step.engagement.by_dice(world) is not None:
        ways.append(page.submit("Roll it after all", "dice", icon="dice"))
    if step.field:
        ways.append(page.submit("Give the card back", "no field", icon="card"))
    if ways:
        extras.append(Group("Not fought?", [Choices("", ways)], folded=True))
    return result_form(step, world, page, extras)
