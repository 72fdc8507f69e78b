"""Choosing places on the map."""

from collections.abc import Container, Iterable

from referee.engine.blocks import Block, Button, Choices, Draft, Row
from referee.games.risk.rules.armies import describe
from referee.games.risk.rules.aspects.cavalry import regroupings
from referee.games.risk.rules.pieces import Force
from referee.games.risk.world import Raiders, RiskWorld, Ship


def chosen_place(draft: Draft, name: str, allowed: Container[str]) -> str:
    """The place that a draft names, unless the position has moved on since."""
    place = draft.get(name)
    return place if isinstance(place, str) and place in allowed else ""


def fresh(draft: Draft, **keep: str) -> Draft:
    """The edit that clears a draft of everything else."""
    return {**dict.fromkeys(draft), **keep}


def pick_places(world: RiskWorld, places: Iterable[str], name: str) -> dict[str, Button]:
    return {place: Button(world.called(place), {name: place}) for place in places}


def force_row(world: RiskWorld, place: str, force: Force) -> Row:
    role = "Raiders in " if isinstance(force, Raiders) else "Ship in the " if isinstance(force, Ship) else ""
    return Row(f"{role}{world.called(place)}", str(force.strength), describe(force), owner=force.owner)


def regroup_choices(world: RiskWorld, place: str) -> list[Block]:
    buttons = [
        way.button(world, " + ".join(map(str, way.strengths)), icon="cavalry")
        for way in regroupings(world, place)
    ]
    return [Choices("Regroup the cavalry as", buttons)] if buttons else []
