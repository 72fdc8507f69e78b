"""A treaty forbids nothing. Whoever attacks a partner breaks it, and all are told."""

from collections.abc import Callable, Iterable, Mapping
from typing import Any

from referee.engine.events import Noted
from referee.engine.narration import Say
from referee.engine.words import listed, quoted
from referee.engine.world import Treaty, World

Attacked = Callable[[Any, str, Any], Iterable[str]]
"""(world, seat, answer) -> the owners whom that decision attacks."""


def in_force(world: World) -> list[Treaty]:
    return [
        treaty
        for treaty in world.treaties
        if (treaty.until is None or world.turn <= treaty.until)
        and sum(not world.is_out(seat) for seat in treaty.parties) > 1
    ]


def partners(world: World, seat: str) -> list[str]:
    """Those with whom a seat is at peace."""
    signed = {party for treaty in in_force(world) if seat in treaty.parties for party in treaty.parties}
    return [other for other in world.seats if other in signed and other != seat and not world.is_out(other)]


def betrayed(world: World, seat: str, answer: Any, attacked: Attacked) -> list[str]:
    """The partners whom a decision would attack."""
    at_peace = partners(world, seat)
    victims = set(attacked(world, seat, answer)) if at_peace else ()
    return [partner for partner in at_peace if partner in victims]


def break_treaties(world: World, victims: Mapping[str, list[str]], say: Say) -> None:
    """`victims` is by traitor. A treaty goes on among those who have kept it, if there are two."""
    for treaty in list(world.treaties):
        wronged = {seat: [v for v in victims.get(seat, ()) if v in treaty.parties] for seat in treaty.parties}
        for traitor, hit in wronged.items():
            if hit and (treaty.until is None or world.turn <= treaty.until):
                terms = f" Its terms were: {quoted(treaty.terms)}" if treaty.terms else ""
                text = f"{world.name(traitor)} breaks the treaty, and attacks {listed(map(world.name, hit))}."
                say(text + terms, depth="headline", event=Noted(kind="betrayal"), seats=[traitor, *hit])
        treaty.parties = [seat for seat, hit in wronged.items() if not hit]
    world.treaties = [treaty for treaty in world.treaties if len(treaty.parties) > 1]
