"""Forces in words: read, written, and told of."""

import re

from referee.engine.errors import Refusal
from referee.engine.events import Lost, Moved, Placed
from referee.engine.narration import Depth, Say
from referee.engine.scene import Icon
from referee.engine.words import counted, listed
from referee.engine.world import MOST_UNITS
from referee.games.risk.rules.pieces import ANY_INFANTRYMAN, Force, Kind, Piece, Readiness
from referee.games.risk.settings import RiskSettings
from referee.kit.army_lists import read_items

_NAMES: dict[Kind, str] = {
    "infantry": r"|inf|infantry(?:s|m[ae]n)?|infantries",
    "cavalry": r"cav|cavalrys?|cavalries|(?:cavalry)?detachments?",
    "cannon": r"cannons?|guns?",
    "general": r"generals?",
}
_STATES: dict[Readiness, str] = {
    "ready": "",
    "down": "laid down",
    "captured": "just captured",
    "limbered": "out of action",
    "unlimbering": "out of action",
}


def read_army(text: str, settings: RiskSettings) -> Force:
    """An army as people type it. A bare number is infantry, and "cavalry of 3" has lost two chips.

    >>> read_army("5 Infantry,2 cannons and 1 cavalry of 3", RiskSettings()).strength
    28
    """
    force, strength = Force(), 0
    for count, name, written in read_items(text):
        name, of, left = name.partition("of")
        kind = next((kind for kind, names in _NAMES.items() if re.fullmatch(names, name)), None)
        if not kind or (of and (kind != "cavalry" or not re.fullmatch("[1-9]", left))):
            raise Refusal(
                f"“{written[:40]}” is not a number of infantry, cavalry, cannon or generals. "
                "Write an army like “5 infantry, 2 cavalry, 1 general”."
            )
        each = int(left or settings.strength_of(kind))
        if each > settings.strength_of(kind):
            raise Refusal(f"A cavalry detachment is {settings.cavalry_strength} strong at most.")
        if (strength := strength + count * each) > MOST_UNITS:
            raise Refusal(f"An army can be {MOST_UNITS:,} strong at most.")
        if kind == "infantry":
            force.infantry += count
        else:
            first = len(force.pieces) + 1
            force.pieces += [Piece(id=first + n, kind=kind, strength=each) for n in range(count)]
    if len(force.all_of("general")) > 1:
        raise Refusal("An army has one general at most.")
    if not strength:
        raise Refusal("An army needs at least one piece.")
    return force


def piece_name(piece: Piece, *, several: bool = False) -> str:
    """
    >>> piece_name(Piece(kind="cavalry", strength=3, reports=1))
    'cavalry (3 strong, 1 report)'
    """
    strength = f"{piece.strength} strong" if piece.kind == "cavalry" else ""
    reports = counted(piece.reports, "report") if piece.reports else ""
    remark = ", ".join(filter(None, [strength, _STATES[piece.state], reports]))
    name: str = "courier" if piece.kind == "infantry" else piece.kind
    if several:
        name += "s" if piece.kind == "infantry" else ""
        remark += " each" if strength or reports else ""
    return f"{name} ({remark})" if remark else name


def piece_icon(piece: Piece) -> Icon:
    if piece.kind == "infantry" and piece.reports:
        return "courier"
    return "cannon-down" if piece.state == "down" else piece.kind


def alike(pieces: list[Piece]) -> dict[str, list[Piece]]:
    """Pieces under their names, the fast and strong ones first."""
    order = ("general", "cavalry", "cannon", "infantry")
    groups: dict[str, list[Piece]] = {}
    for piece in sorted(pieces, key=lambda p: (order.index(p.kind), -p.strength)):
        groups.setdefault(piece_name(piece), []).append(piece)
    return groups


def one_of_each(force: Force) -> dict[str, Piece]:
    """A piece of each kind under its name, plain infantry first."""
    plain = {"infantry": ANY_INFANTRYMAN} if force.infantry else {}
    return plain | {name: group[0] for name, group in alike(force.pieces).items()}


def items(force: Force) -> list[str]:
    found = [f"{force.infantry} infantry"] if force.infantry else []
    for name, pieces in alike(force.pieces).items():
        if pieces[0].kind == "general":
            found.append(f"the {name}")
        else:
            found.append(f"{len(pieces)} {piece_name(pieces[0], several=len(pieces) > 1)}")
    return found


def describe(force: Force) -> str:
    """
    >>> describe(read_army("3, 2 cavalry, general", RiskSettings()))
    '3 infantry, the general and 2 cavalry (5 strong each)'
    """
    return listed(items(force))


def tell(say: Say, text: str, rule: str, event: Placed | Moved | Lost, depth: Depth = "event") -> None:
    """A line that concerns the seats and the places that its event names."""
    if say.listening:
        seats = [event.to, event.owner] if isinstance(event, Lost) and event.to else [event.owner]
        places = [event.origin, event.target] if isinstance(event, Moved) else [event.place]
        say(text, depth=depth, rule=rule, event=event, seats=seats, places=places)
