"""The forms for sharing out the land and placing the first troops."""

from referee.engine.blocks import Block, Choices, Row, Text
from referee.engine.forms import Form
from referee.engine.world import MOST_UNITS
from referee.games.risk.rules.armies import describe
from referee.games.risk.rules.aspects.generals import PostGenerals
from referee.games.risk.rules.reinforcement import prices
from referee.games.risk.rules.setup import ChooseStart, Claim, Deploy, Placement, Start
from referee.games.risk.world import RiskWorld
from referee.kit.inputs import pick_place
from referee.kit.page import DraftModel, Page


@ChooseStart.add_form
def start_form(step: ChooseStart, world: RiskWorld, page: Page[Start]) -> Form:
    first = "Each picks an HQ, the rest is dealt" if world.settings.headquarters else "The land is dealt"
    quick = "Land dealt and troops spread, ready to play"
    ways = [
        page.submit("Quick start", "quick", detail=quick, icon="dice"),
        page.submit("Deal the land", "deal", detail=f"{first}, and players place troops", icon="card"),
        page.submit("Claim in turn", "claim", detail="Players claim the land and place troops", icon="flag"),
    ]
    blocks: list[Block] = [Choices("Set-up", ways, 1)]
    if world.settings.forces:
        warning = "Cavalry and cannon are pieces of their own here. Use chips for big stacks of infantry."
        blocks.append(Text(warning, "muted", rule="1 V5"))
    return Form("How shall the land be shared out?", blocks, rule="V95")


@Claim.add_form
def claim_form(step: Claim, world: RiskWorld, page: Page[str]) -> Form:
    places = {
        place: page.submit(world.called(place), place, icon="snow" if world.cold(place) else "")
        for place in world.held_by("")
    }
    hq = world.settings.headquarters and step.seat not in world.homes
    prompt = "Tap a territory for your HQ." if hq else "Tap a territory to claim it."
    cold = Text("The cold empties an Arctic territory that holds only 1.", "muted", rule="42")
    return Form(prompt, [cold] if any(map(world.cold, places)) else [], [], "63" if hq else "V95", places)


class DeployDraft(DraftModel):
    at: str = ""


@Deploy.add_form
def deploy_form(step: Deploy, world: RiskWorld, page: Page[Placement, DeployDraft]) -> Form:
    left, place = world.reserves[step.seat], page.draft.at
    places = pick_place(world.board, world.held_by(step.seat), page.sets("at"))
    spread = page.submit("Spread the rest", Placement())
    if place not in places:
        return Form(f"{left} to place. Tap a territory.", [], [spread], "V4 V95", places)
    land, called = world.lands[place], world.called(place)
    counts = {"+1": 1, "+3": 3, "+5": 5, "All": min(left, MOST_UNITS - land.worth)}
    infantry = [
        page.submit(text, Placement(place=place, count=n)) for text, n in counts.items() if 0 < n <= left
    ]
    blocks: list[Block] = [
        Row(called, detail=describe(land), owner=step.seat),
        Choices("Infantry", infantry, 4),
    ]
    others = [
        page.submit(kind.title(), Placement(place=place, kind=kind), detail=f"Costs {price}", icon=kind)
        for kind, price in prices(world).items()
        if price <= left
    ]
    if others:
        blocks.append(Choices("Buy", others, 2))
    return Form(f"{left} to place. What goes in {called}?", blocks, [spread], "V4 V95", places, [place])


@PostGenerals.add_form
def general_form(step: PostGenerals, world: RiskWorld, page: Page[str]) -> Form:
    places = pick_place(world.board, world.held_by(step.seat(world)), page.sends(str))
    return Form("Tap a territory for your general.", rule="56 57", places=places)
