"""The form for each move: the choice of order, a placement, an attack, and the start of game 2."""

from pydantic import Field

from referee.engine.blocks import Block, Choices, Text
from referee.engine.forms import Form
from referee.engine.scene import Arrow
from referee.engine.words import counted, listed
from referee.games.aggression.bot.strategy import best_placement
from referee.games.aggression.rules.attack import Attack, Strike
from referee.games.aggression.rules.combat import facing, strength, targets
from referee.games.aggression.rules.deployment import Place, Placement
from referee.games.aggression.rules.opening import ChooseOrder, Order
from referee.games.aggression.rules.review import told_to
from referee.games.aggression.rules.scoring import Ready, ReturnGame, verdict
from referee.games.aggression.screens.hints import outlook
from referee.games.aggression.world import AggressionWorld
from referee.kit.inputs import To, number_pad, pick_place
from referee.kit.page import DraftModel, Page, button


@ChooseOrder.add_form
def order_form(step: ChooseOrder, world: AggressionWorld, page: Page[Order]) -> Form:
    notes: list[Block] = [
        Text("Going first gives you first pick. Going second lets you answer each placement.", rule="4 G9"),
        Text("Agree on the borders now: tap a region to see its neighbours.", "muted", rule="G3"),
    ]
    actions = [page.submit("Go first", "first", tone="primary"), page.submit("Go second", "second")]
    return Form(f"{world.name(world.mover)}, first or second?", notes, actions, rule="4 G3 G9")


class PlacementDraft(DraftModel):
    region: str = ""
    pad_page: int = Field(0, alias="page")


@Place.add_form
def placement_form(step: Place, world: AggressionWorld, page: Page[Placement, PlacementDraft]) -> Form:
    called, left, region = world.board.called, world.reserves[world.mover], page.draft.region
    form = Form(f"Tap an empty region. You have {counted(left, 'troop')} left.", rule="4 5 G2")
    form.places = pick_place(world.board, world.empty, page.sets("region"))
    if world.hints == "on":
        where, troops = best_placement(world, world.mover)
        hint = f"Hint: the computer would place {troops} in {called(where)}."
        form.blocks.append(Text(hint, "good", "G14"))
    if region in form.places:
        place: To[int] = page.sends(lambda troops: Placement(region=region, troops=troops))
        form.prompt, form.chosen = f"How many of your {left} go in {called(region)}?", [region]
        form.blocks += number_pad("Troops", left, None, place, page.draft.pad_page, page.sets("pad_page"))
        form.blocks.append(_surroundings(world, region))
        form.actions = [button("Back", page.start_over()), button(f"All {left}", place(left))]
    return form


def _surroundings(world: AggressionWorld, region: str) -> Text:
    enemy = world.other(world.mover)
    foes = [place for place in world.board.touching[region] if place in world.regions(enemy)]
    beside = listed(f"{world.holdings[place].troops} in {world.board.called(place)}" for place in foes)
    left = world.reserves[enemy] or "none"
    return Text(f"{world.name(enemy)} has {beside} next door, and {left} to place.", "muted")


@Attack.add_form
def attack_form(step: Attack, world: AggressionWorld, page: Page[Strike]) -> Form:
    called, seat, enemy = world.board.called, world.mover, world.other(world.mover)
    possible = targets(world, seat)
    hints = outlook(world, seat) if world.hints == "on" else None
    form = Form("Tap a lit region to attack it.", rule="8 9 10 G5 G6")
    for target, origins in possible.items():
        detail = f"{strength(world.holdings, origins)} against {world.holdings[target].troops}"
        if hints and target in hints.prospects:
            detail += f": {told_to(seat, hints.prospects[target])}"
        form.places[target] = page.submit(called(target), Strike(target=target), detail=detail)
        best = hints is not None and target in hints.best
        form.arrows += [Arrow(origin, target, seat, dashed=not best) for origin in origins]
    for target in world.regions(enemy):
        if target not in possible and facing(world.board, world.holdings, target):
            form.places[target] = page.submit_if_legal(called(target), Strike(target=target))
    if hints:
        form.blocks.append(Text(hints.text, "good", rule="G14"))
    if len(possible) > 1 and not targets(world, enemy):
        label, everything = f"Take all {len(possible)}", Strike(target=next(iter(possible)), finish=True)
        take_all = page.submit(label, everything, icon="swords", tone="primary", key=label)
        note = Text(f"{world.name(enemy)} has no attack left, so all of these will fall.", rule="11")
        # Not at the foot, where “Ready for game 2” would take its place.
        form.blocks += [note, Choices("", [take_all], 1)]
    return form


@ReturnGame.add_form
def return_form(step: ReturnGame, world: AggressionWorld, page: Page[Ready]) -> Form:
    first = world.name(world.other(world.first))
    result = Text(f"{verdict(world, world.results[-1])}.", "heading")
    note = Text(f"Game 2 is on a clean copy of the map, and {first} goes first.", rule="G9")
    ready = page.submit("Ready for game 2", "ready", tone="primary")
    return Form(f"{world.name(page.key)}, ready for game 2?", [result, note], [ready], "12 G9 G12")
