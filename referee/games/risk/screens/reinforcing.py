"""The reinforcement screen: tap a territory, then tap what goes in it."""

from referee.engine.blocks import Block, Button, Choices, Draft, Group, Row, Text
from referee.engine.errors import RuleError
from referee.engine.forms import Form
from referee.engine.scene import border_id
from referee.engine.words import counted
from referee.engine.world import MOST_UNITS
from referee.games.risk.rules.actions import Done
from referee.games.risk.rules.aspects.intelligence import Trade
from referee.games.risk.rules.reinforcement import (
    BuildCity,
    LaunchNavy,
    Promote,
    RebuildHQ,
    Recruit,
    SwitchEnds,
    TradeUp,
    generals_posts,
)
from referee.games.risk.screens.places import chosen_place, force_row, pick_places, regroup_choices
from referee.games.risk.screens.warnings import cold_warnings
from referee.games.risk.world import RiskWorld


def reinforcement_form(world: RiskWorld, draft: Draft, *, finished: bool) -> Form:
    now, held = world.now, world.held_by(world.now.seat)
    place, purse = chosen_place(draft, "at", held), now.points + now.levy
    blocks: list[Block] = []
    if place:
        blocks += [force_row(world, place, world.lands[place]), *_placing(world, place)]
        blocks += [*_lanes(world, place), *_trading_up(world, place), *regroup_choices(world, place)]
    blocks += [*_appointments(world), *_trades(world)]
    if now.levy:
        blocks.append(Text(f"{now.levy} of these must go on infantry or cavalry.", "muted", rule="75"))
    early = None if finished else RuleError("V6", f"Points can't be saved. Spend your last {purse}.")
    done = Button(
        "To battle", answer=Done(), icon="swords", tone="primary" if finished else "plain", refusal=early
    )
    if finished:
        ports = (port for port in held if world.lands[port].infantry and world.lands[port].figures > 1)
        ships = any(world.is_lane(port, far) for port in ports for far in world.board.touching[port])
        prompt = "All spent." + (" Launch any navies, then go to battle." if ships else "")
    else:
        prompt = f"{purse} to spend." + ("" if place else " Tap a territory.")
    return Form(prompt, blocks, [done], "V3 V4 V6", pick_places(world, held, "at"), [place] if place else [])


def _placing(world: RiskWorld, place: str) -> list[Block]:
    settings, purse = world.settings, min(MOST_UNITS, world.now.points + world.now.levy)
    counts = {"+1": 1, "+5": 5, "All": max(1, min(purse, MOST_UNITS - world.lands[place].worth))}
    infantry = [Recruit(place=place, count=n).button(world, label) for label, n in counts.items()]
    for button in infantry:
        button.counts = button.label != "All"
    others = []
    if settings.forces:
        for kind, price in (("cavalry", settings.cavalry_strength), ("cannon", settings.cannon_strength)):
            recruit = Recruit.model_validate({"place": place, "kind": kind})
            others.append(recruit.button(world, kind.title(), icon=kind, detail=f"Costs {price}"))
    if settings.cities:
        others.append(
            BuildCity(place=place).button(world, "City", icon="city", detail=f"Costs {settings.city_price}")
        )
    return [Choices("Infantry", infantry, 3), *([Choices("Buy", others, 3)] if others else [])]


def _trading_up(world: RiskWorld, place: str) -> list[Block]:
    ways = [TradeUp(place=place, kind="cavalry"), TradeUp(place=place, kind="cannon")]
    buttons = [way.button(world, way.kind.title(), icon=way.kind) for way in ways if not way.refusal(world)]
    return [Choices("Trade infantry up for", buttons, 2)] if buttons else []


def _appointments(world: RiskWorld) -> list[Block]:
    settings, seat = world.settings, world.now.seat
    blocks: list[Block] = []
    if settings.generals and not world.has_general(seat) and world.now.points >= settings.general_price:
        buttons = [
            Promote(place=place).button(world, world.called(place), icon="general")
            for place in generals_posts(world, seat)
        ]
        blocks.append(Choices(f"A new general for {settings.general_price}", buttons))
    if settings.headquarters and not world.hq_of(seat):
        sites = [RebuildHQ(place=place) for place in world.held_by(seat)]
        able = [site.button(world, world.called(site.place), icon="hq") for site in sites]
        if buttons := [button for button in able if not button.refusal]:
            blocks.append(Choices("Rebuild your HQ", buttons))
    return blocks


def _trades(world: RiskWorld) -> list[Block]:
    settings = world.settings
    if Trade(reward="points").refusal(world):
        return []
    coup = f"{settings.trade_points} troops, and remove {settings.trade_removes} of an enemy's"
    buttons = [
        Trade(reward="coup").button(world, "A coup", detail=coup, icon="eye"),
        Trade(reward="points").button(world, f"{settings.trade_points} points", icon="gold"),
    ]
    for place in world.held_by(world.now.seat):
        if world.lands[place].cities and not (gun := Trade(reward="cannon", place=place)).refusal(world):
            buttons.append(gun.button(world, f"A cannon in {world.called(place)}", icon="cannon"))
    return [Choices(f"Trade {settings.reports_per_trade} reports for", buttons, 1)]


def _lanes(world: RiskWorld, port: str) -> list[Block]:
    rows: list[Block] = []
    for far in world.board.touching[port]:
        if not world.is_lane(port, far):
            continue
        lane = border_id(port, far)
        navy = world.navy(world.now.seat, lane)
        buttons = [
            LaunchNavy(port=port, far=far).button(world, "Buy"),
            LaunchNavy(port=port, far=far, drawn=True).button(world, "Convert"),
        ]
        if navy and navy.port != port:
            buttons.append(SwitchEnds(port=port, far=far).button(world, "This end"))
        others = [each for each in world.navies.get(lane, []) if each is not navy]
        detail = ", ".join(
            f"{world.name(each.owner)} has {counted(each.infantry, 'ship')}" for each in others
        )
        ships = str(navy.infantry if navy else 0)
        rows.append(Row(world.called(far), ships, detail, "navy", buttons=buttons))
    land = world.lands[port]
    drawn = cold_warnings(world, {port: land.strength - 1}) if land.infantry else []
    how = "Troops cross only where you have a ship. Buy one for 1, or convert 1 infantry for good."
    return [Group("Ships on the lane to", [*rows, Text(how, "muted", rule="79 V73"), *drawn])] if rows else []
