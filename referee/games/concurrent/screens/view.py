"""The game as a seat, or the room, sees it."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import replace

from referee.engine.blocks import Block, Draft, Group, Meter, Row, Text
from referee.engine.forms import View
from referee.engine.scene import Arrow, Scene, Spot, Token
from referee.engine.settled import shared
from referee.engine.words import counted
from referee.games.concurrent.rules.cards import set_value, symbol
from referee.games.concurrent.rules.dice import die_of, sizes
from referee.games.concurrent.rules.fronts import fronts, next_front
from referee.games.concurrent.rules.income import bonus, holder, income
from referee.games.concurrent.settings import ConcurrentSettings
from referee.games.concurrent.world import ConcurrentWorld


def scene_of(world: ConcurrentWorld, planned: Mapping[str, int] = {}) -> Scene:
    """The map, with a player's own deployments pencilled in."""
    scene, pencilled = shared(_public_scene, world), {}
    for place, units in planned.items():
        if (spot := scene.spots.get(place)) and spot.owner:
            token = Token(spot.owner, f"+{units}", faint=True)
            pencilled[place] = replace(spot, tokens=[*spot.tokens, token])
    return replace(scene, spots=scene.spots | pencilled) if pencilled else scene


def _public_scene(world: ConcurrentWorld) -> Scene:
    scene = Scene()
    continents = {continent.id: continent.name for continent in world.board.continents}
    for place, territory in world.board.at.items():
        if (owner := world.owner.get(place)) is None:
            scene.spots[place] = Spot(notes=["Not in play"], struck=True) if world.owner else Spot()
        elif units := world.units[place]:
            notes = [f"{world.name(owner)}: {counted(units, 'unit')}"]
            scene.spots[place] = Spot(owner, [Token(owner, str(units))], notes)
        else:
            scene.spots[place] = Spot(notes=["The garrison has fallen, and the spoils are to be fought for"])
        if not world.owner and territory.continent:
            scene.spots[place].notes.append(f"In {continents[territory.continent]}")
    for column in world.columns:
        scene.arrows.append(Arrow(column.origin, column.target, column.owner, str(column.units)))
        marching = f"{counted(column.units, 'unit')} attacking {world.called(column.target)}"
        scene.spots[column.origin].notes.append(f"{world.name(column.owner)}: {marching}")
    for seat, surge in world.surges.items():
        scene.arrows.append(Arrow(surge.origin, surge.target, seat, dashed=True))
    # The arrows show every battle, so the mark is kept for the one in hand and any that wait for the table.
    in_hand = next_front(world)
    scene.battles = [front.site for front in fronts(world) if front == in_hand or world.locked(front.site)]
    return scene


def view(world: ConcurrentWorld, seat: str | None, look: Draft) -> View:
    stage = "Game over" if world.winners is not None else world.phase
    when = f"Round {world.turn}" if world.turn else "Set-up"
    shown = View(f"{when} · {stage}", scene_of(world))
    if world.owner:
        counts = Counter(world.owner.values())
        for each in world.seats:
            cards = f" · {counted(len(hand), 'card')}" if (hand := world.hand(each)) else ""
            held = f"{counts[each]} held"
            shown.notes[each] = "Out" if each in world.out and not counts[each] else held + cards
        ranked = sorted(world.playing, key=lambda each: -counts[each])
        meters: list[Block] = [Meter(world.name(s), counts[s], world.goal, s, "18 C21") for s in ranked]
        shown.panels.append(Group(f"First to {world.goal} countries ({world.settings.share}%)", meters))
        if seat in ranked:
            shown.panels.append(_hand(world, seat))
        incomes: list[Block] = [shared(_income, world, each) for each in ranked]
        shown.panels.append(Group("Armies and income", incomes, folded=True))
    if continents := shared(_continents, world):
        shown.panels.append(Group("Continents", continents, folded=True))
    shown.panels.append(shared(_dice, world))
    return shown


def _dice(world: ConcurrentWorld) -> Group:
    return Group("The dice", dice_rows(world.settings), folded=True)


def _hand(world: ConcurrentWorld, seat: str) -> Group:
    cards = sorted((symbol(world, card), world.called(card)) for card in world.hand(seat))
    blocks: list[Block] = [Row(name, kind.capitalize(), icon=kind) for kind, name in cards]
    hint = "Three alike, or one of each, make a set." if cards else "Take a country to earn a card."
    blocks.append(Text(f"{hint} The next set is worth {set_value(world)}.", "muted", "C5"))
    return Group("Your cards", blocks)


def _income(world: ConcurrentWorld, seat: str) -> Row:
    earned = income(world, seat)
    detail = f"{counted(world.strength(seat), 'unit')}, {counted(len(world.hand(seat)), 'card')}"
    return Row(world.name(seat), f"+{earned.total}", detail, owner=seat, rule="C4", why=earned.why)


def _continents(world: ConcurrentWorld) -> list[Block]:
    rows: list[Block] = []
    for continent in world.board.continents:
        if members := world.board.members[continent.id]:
            owner = holder(world, continent)
            detail = (
                f"Held by {world.name(owner)}" if owner else counted(len(members), "country", "countries")
            )
            rows.append(Row(continent.name, f"{bonus(world, continent):+}", detail, owner=owner or ""))
    return rows


def dice_rows(settings: ConcurrentSettings) -> list[Block]:
    armies, garrisons, rows = sizes(settings), sizes(settings, garrison=True), list[Block]()
    for rank in sorted(armies | garrisons):
        die, loss = die_of(rank, settings), counted(settings.losses[rank - 1], "unit")
        detail = " ".join(map(str, die.faces))
        if settings.garrison_dice:
            detail += f" · garrisons: {garrisons.get(rank, 'never')}"
        why = f"When this is the weakest die in a battle, a lost roll costs {loss}."
        rows.append(Row(die.colour.capitalize(), armies.get(rank, ""), detail, "dice", rule="C1", why=why))
    return rows


def totals(world: ConcurrentWorld) -> dict[str, dict[str, int]]:
    return {
        seat: {
            "Land": len(world.held(seat)),
            "Strength": world.strength(seat),
            "Income": income(world, seat).total,
        }
        for seat in world.seats
    }
