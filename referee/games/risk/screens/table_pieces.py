"""What stands on a Risk table: troops and their chips, guns, buildings, navies and ships."""

from referee.engine.pieces import ANYWHERE, Figure, Piece, Pieces, PieceSet, Pose
from referee.engine.words import counted
from referee.engine.world import NEUTRAL
from referee.games.risk.rules.pieces import Force
from referee.games.risk.world import RiskWorld

_MOST_CHIPS = 19


def _troops(place: str, force: Force) -> Pieces:
    owner = force.owner or NEUTRAL
    pieces = Pieces({Piece(place, owner, "infantry"): force.infantry})
    for piece in force.pieces:
        if piece.kind == "cavalry":
            pose = f"chips {piece.strength - 1}"
        else:
            pose = "" if piece.state == "ready" else "down"
        pieces[Piece(place, owner, piece.kind, pose)] += 1
    pieces[Piece(place, owner, "report")] = force.reports
    return pieces


def on_the_table(world: RiskWorld) -> Pieces:
    pieces = Pieces()
    for place, force in world.forces():
        pieces.update(_troops(place, force))
    for place, land in world.lands.items():
        pieces[Piece(place, "", "city")] = land.cities
        if land.hq:
            pieces[Piece(place, land.hq, "hq")] = 1
    for gun in world.guns:
        pieces[Piece(gun.border, gun.owner, "cannon", "aimed", gun.target)] += 1
        pieces[Piece(gun.border, gun.owner, "report")] += gun.piece.reports
    for lane, navies in world.navies.items():
        for navy in navies:
            pieces[Piece(lane, navy.owner, "navy", "moored", navy.port)] = navy.infantry
    for ship in world.ships.values():
        pieces[Piece(ship.ocean, ship.owner, "ship")] = 1
    return +pieces


def _on_chips(count: int) -> Pose:
    chips = counted(count, "chip") if count else "no chips"
    return Pose(f"{{}} on {chips}", f"restack {{}} to {chips}")


PIECES = PieceSet(
    on_the_table,
    figures={
        "ship": Figure("ship", reach=ANYWHERE, alone="the ship"),
        "infantry": Figure("infantry", "infantry", reach=1),
        "cavalry": Figure("cavalry", "cavalry", reach=4),
        "cannon": Figure("cannon", "cannon", reach=2),
        "general": Figure("general", reach=ANYWHERE, alone="the general"),
        "report": Figure("report chip", reach=4),
        "navy": Figure("ship"),
        "hq": Figure("HQ", reach=ANYWHERE, alone="the HQ"),
        "city": Figure("city", "cities"),
    },
    poses={
        "down": Pose("{} laid down", "lay {} down"),
        "aimed": Pose("{} aimed at {to}", "aim {} at {to}"),
        "moored": Pose("{} at the {to} end", "slide {} to the {to} end"),
        **{f"chips {count}": _on_chips(count) for count in range(_MOST_CHIPS + 1)},
    },
)
