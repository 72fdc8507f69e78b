"""The reinforcement screen: tap a territory, then tap what goes in it. Trading cards comes with it."""

from collections.abc import Iterable

from referee.engine.blocks import Block, Button, Choices, Group, Meter, Row, Text
from referee.engine.errors import RuleError
from referee.engine.forms import Form
from referee.engine.scene import border_id
from referee.engine.words import counted, listed
from referee.engine.world import MOST_UNITS
from referee.games.risk.rules.actions import Done
from referee.games.risk.rules.aspects.cities import BuildCity
from referee.games.risk.rules.aspects.generals import Promote, generals_posts
from referee.games.risk.rules.aspects.headquarters import RebuildHQ
from referee.games.risk.rules.aspects.intelligence import Coup, Removal, Trade, removable, removal_of
from referee.games.risk.rules.aspects.lanes import LaunchNavy, SwitchEnds
from referee.games.risk.rules.cards import CardSet, TradeSets, deck_of, pictured, set_value, sets_in
from referee.games.risk.rules.pieces import Force
from referee.games.risk.rules.reinforcement import Recruit, TradeUp, prices
from referee.games.risk.rules.turn import Reinforce, ReinforcingAction
from referee.games.risk.screens.inputs import Tallies, force_row, regroup_choices, stored_as
from referee.games.risk.screens.view import hand_rows
from referee.games.risk.screens.warnings import cold_warnings
from referee.games.risk.world import Raiders, RiskWorld
from referee.kit.inputs import pick_place, stepper
from referee.kit.page import DraftModel, Page, button


class ReinforcingDraft(DraftModel):
    at: str = ""


ReinforcingPage = Page[ReinforcingAction, ReinforcingDraft]


@Reinforce.add_form
def reinforcement_form(step: Reinforce, world: RiskWorld, page: ReinforcingPage) -> Form:
    now, held = world.now, world.held_by(world.now.seat)
    done = page.submit_if_legal("To battle", Done(), icon="swords")
    places = pick_place(world.board, held, page.sets("at"))
    form = Form(f"{now.purse} to spend.", [], [done], "V3 V4 V6", places)
    if (place := page.draft.at or step.at) in held:
        form.chosen = [place]
        form.blocks += [force_row(world, place, world.lands[place]), *_buying(world, place, page)]
        form.blocks += [*_lanes(world, place, page), *_trading_up(world, place, page)]
        form.blocks += regroup_choices(world, place, page)
    else:
        form.prompt += " Tap a territory."
    form.blocks += [*_appointments(world, page), *_trades(world, page)]
    if now.levy:
        form.blocks.append(Text(f"{now.levy} of these must go on infantry or cavalry.", "muted", rule="75"))
    if not done.refusal:
        done.tone = "primary"
        ports = (port for port in held if world.lands[port].infantry and world.lands[port].figures > 1)
        navies = " Launch any navies, then go to battle." if any(map(world.lanes_from, ports)) else ""
        form.prompt = f"All spent.{navies}"
    return form


def _buying(world: RiskWorld, place: str, page: ReinforcingPage) -> list[Block]:
    counts = {"+1": 1, "+5": 5, "All": max(1, min(world.now.purse, MOST_UNITS - world.lands[place].worth))}
    infantry = [
        page.submit_if_legal(label, Recruit(place=place, count=count), counts=label != "All")
        for label, count in counts.items()
    ]
    others = [
        page.submit_if_legal(kind.title(), Recruit(place=place, kind=kind), icon=kind, detail=f"Costs {n}")
        for kind, n in prices(world).items()
    ]
    if world.settings.cities:
        cost = f"Costs {world.settings.city_price}"
        others.append(page.submit_if_legal("City", BuildCity(place=place), icon="city", detail=cost))
    return [Choices("Infantry", infantry, 3), *([Choices("Buy", others, 3)] if others else [])]


def _legal_ones(label: str, buttons: Iterable[Button], columns: int = 0) -> list[Block]:
    legal = [button for button in buttons if not button.refusal]
    return [Choices(label, legal, columns)] if legal else []


def _trading_up(world: RiskWorld, place: str, page: ReinforcingPage) -> list[Block]:
    ways = (
        page.submit_if_legal(kind.title(), TradeUp(place=place, kind=kind), icon=kind)
        for kind in prices(world)
    )
    return _legal_ones("Trade infantry up for", ways, 2)


def _appointments(world: RiskWorld, page: ReinforcingPage) -> list[Block]:
    settings, seat = world.settings, world.now.seat
    posts = generals_posts(world, seat) if settings.generals and not world.has_general(seat) else []
    generals = (page.submit_if_legal(world.called(p), Promote(place=p), icon="general") for p in posts)
    sites = world.held_by(seat) if settings.headquarters and not world.hq_of(seat) else []
    hqs = (page.submit_if_legal(world.called(p), RebuildHQ(place=p), icon="hq") for p in sites)
    promotion = f"A new general for {settings.general_price}"
    return [*_legal_ones(promotion, generals), *_legal_ones("Rebuild your HQ", hqs)]


def _trades(world: RiskWorld, page: ReinforcingPage) -> list[Block]:
    settings = world.settings
    coup = f"{settings.trade_points} troops, and remove {settings.trade_removes} of an enemy's"
    rewards = [
        page.submit_if_legal("A coup", Trade(reward="coup"), detail=coup, icon="eye"),
        page.submit_if_legal(f"{settings.trade_points} points", Trade(reward="points"), icon="gold"),
    ]
    for place in world.held_by(world.now.seat):
        if world.lands[place].cities:
            label = f"A cannon in {world.called(place)}"
            rewards.append(page.submit_if_legal(label, Trade(reward="cannon", place=place), icon="cannon"))
    return _legal_ones(f"Trade {settings.reports_per_trade} reports for", rewards, 1)


def _lanes(world: RiskWorld, port: str, page: ReinforcingPage) -> list[Block]:
    rows: list[Block] = []
    for far in world.lanes_from(port):
        lane = border_id(port, far)
        navy = world.navy(world.now.seat, lane)
        buttons = [
            page.submit_if_legal("Buy", LaunchNavy(port=port, far=far)),
            page.submit_if_legal("Convert", LaunchNavy(port=port, far=far, drawn=True)),
        ]
        if navy and navy.port != port:
            buttons.append(page.submit_if_legal("This end", SwitchEnds(port=port, far=far)))
        others = [each for each in world.navies.get(lane, []) if each is not navy]
        detail = ", ".join(f"{world.name(n.owner)} has {counted(n.infantry, 'ship')}" for n in others)
        ships = str(navy.infantry if navy else 0)
        rows.append(Row(world.called(far), ships, detail, "navy", buttons=buttons))
    land = world.lands[port]
    drawn = cold_warnings(world, {port: land.strength - 1}) if land.infantry else []
    how = "Troops cross only where you have a ship. Buy one for 1, or convert 1 infantry for good."
    return [Group("Ships on the lane to", [*rows, Text(how, "muted", rule="79 V73"), *drawn])] if rows else []


@TradeSets.add_form
def sets_form(step: TradeSets, world: RiskWorld, page: Page[CardSet]) -> Form:
    seat, deck = world.now.seat, deck_of(world)
    buttons = [
        page.submit(
            listed(deck[card].name for card in cards),
            CardSet(cards=cards, pictured=place),
            detail=f"And {world.settings.pictured_bonus} infantry in {world.called(place)}" if place else "",
            icon="card",
        )
        for cards in sets_in(world, seat)[:10]
        for place in pictured(world, seat, cards) or [""]
    ]
    blocks: list[Block] = [Choices("Sets", buttons, 1)] if buttons else hand_rows(world, seat)
    prompt = f"Your next set is worth {set_value(world)}." if buttons else "Your cards make no set yet."
    if step.forced(world):
        return Form(f"{prompt} You must trade.", blocks, rule="V91")
    return Form(prompt, blocks, [page.submit("Keep my cards", CardSet(), tone="primary")], rule="V91")


def _tally_of(place: str, force: Force) -> str:
    return f"{'raiders' if isinstance(force, Raiders) else 'garrisons'} {place}"


@Coup.add_form
def coup_form(step: Coup, world: RiskWorld, page: Page[Removal, Tallies]) -> Form:
    most, targets = world.settings.trade_removes, step.targets(world)
    wishes = [(place, force, page.draft.tally(_tally_of(place, force), 0, most)) for place, force in targets]
    plan = removal_of(world, wishes)
    total = sum(plan.garrisons.values()) + sum(plan.raiders.values())
    form = Form(
        f"Remove up to {most} enemy strength. Each tap on a territory takes 1.",
        [Meter("Removed", total, most, world.now.seat, rule="75")],
        [page.submit("Remove", plan, tone="primary") if total else page.submit("Remove none", plan)],
        "75 76 V70",
        chosen=[*plan.garrisons, *plan.raiders],
    )
    for place, force in targets:
        raiders, to = isinstance(force, Raiders), stored_as(_tally_of(place, force))
        count = (plan.raiders if raiders else plan.garrisons).get(place, 0)
        limit = min(count + most - total, removable(world, force, place))
        full = RuleError("76", "No more can be removed there.") if count == limit else None
        label = world.called(place) + (" raiders" if raiders else "")
        if count or raiders:
            steps = [*stepper(count, to, most=limit, too_many=full), button("Most", to(limit), refusal=full)]
            left = f"Leaves {force.strength - count}"
            form.blocks.append(Row(label, str(count), left, owner=force.owner, buttons=steps))
        if not raiders:
            form.places[place] = button(label, to(count + 1), owner=force.owner, refusal=full, counts=True)
    return form
