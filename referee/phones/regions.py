"""The parts of a seat's page, or the room's, that are replaced when the game changes."""

import hashlib

from referee.drawing.direction import markup_in_order
from referee.phones.pages import templates
from referee.screens.map_layers import focus, marks_layer, position_layer
from referee.screens.screen import Screen


def regions(screen: Screen, base: str, before: tuple[Screen, dict[str, str]] | None = None) -> dict[str, str]:
    """Given the last screen and its regions, each is drawn again only if it would differ."""
    parts = templates.get_template("regions.html").module
    sources, old_sources = _sources(screen), _sources(before[0]) if before else {}
    drawn: dict[str, str] = {}
    for name, source in sources.items():
        if before and old_sources.get(name) == source:
            drawn[name] = before[1][name]
        elif name not in ("position", "marks"):
            drawn[name] = markup_in_order(str(getattr(parts, name)(screen, base)))
        elif screen.board and screen.scene and name == "position":
            drawn[name] = position_layer(screen.board, screen.scene)
        elif screen.board and screen.scene:
            box = " ".join(f"{number:.0f}" for number in focus(screen, screen.board, screen.scene))
            drawn[name] = f'<g data-focus="{box}">{marks_layer(screen, screen.board, screen.scene)}</g>'
    return drawn


def _sources(screen: Screen) -> dict[str, object]:
    """All that each region's template reads."""
    hand = screen.in_hand
    waiting = screen.waiting if hand is None or hand.locked else ""
    place = screen.place, screen.notes_on(screen.place)
    sources: dict[str, object] = {
        "bar": (
            screen.my_turn,
            screen.name(screen.viewer or ""),
            screen.title,
            screen.headline,
            screen.deadline,
        ),
        "news": (screen.news, hand and hand.locked),
        "seats": screen.seats,
        "actions": hand,
        "menu": (screen.undo, screen.errands),
        "stage": (screen.stage, screen.shows),
        "form": (hand, screen.verdict, place, waiting, screen.shows, screen.offers, screen.last_exchange),
        "after": (screen.todo, screen.latest, screen.unshown, screen.panels),
    }
    if screen.board and screen.scene:
        sources["position"] = screen.scene
        sources["marks"] = screen.scene, hand, screen.place, screen.todo and screen.todo.places
        sources["count"] = screen.todo and len(screen.todo.left)
    return sources


def fingerprint(drawn: dict[str, str]) -> str:
    return hashlib.sha256("\0".join(drawn.values()).encode(errors="replace")).hexdigest()[:16]
