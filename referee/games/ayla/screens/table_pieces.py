"""What stands on an AYLA table: stands, ownership markers, roads and the unrest marker."""

from referee.engine.pieces import Figure, Piece, Pieces, PieceSet, Pose
from referee.games.ayla.rules.stands import AUTHORS_KINDS, singular
from referee.games.ayla.settings import WORST_UNREST
from referee.games.ayla.world import AylaWorld

_TRACK = "unrest|"
"""No border has such an id, and no province can."""


def on_the_table(world: AylaWorld) -> Pieces:
    pieces = Pieces()
    if not any(realm.home for realm in world.realms.values()):
        return pieces
    for place, province in world.provinces.items():
        pieces.update(Piece(place, province.holder, kind) for kind in province.stands)
        if province.owner in world.realms:
            pieces[Piece(place, province.owner, "marker")] = 1
    for border, hung in world.hung.items():
        pieces.update(Piece(border, hung.owner, kind, "hung", hung.target) for kind in hung.stands)
    for place, battle in world.battles.items():
        # An ambush is fought from home.
        ground = place if place in world.provinces else battle.origin
        pieces.update(Piece(ground, battle.attacker, kind) for kind in battle.stands)
    pieces.update(Piece(border, "", "road") for border in world.roads)
    pieces[Piece(_TRACK, "", "unrest marker", str(world.unrest))] = 1
    return pieces


def _stand(kind: str) -> Figure:
    return Figure(singular(kind), kind, reach=2)


PIECES = PieceSet(
    on_the_table,
    figures={
        **{kind: _stand(kind) for kind in AUTHORS_KINDS},
        "marker": Figure("marker", alone="a marker"),
        "road": Figure("road", alone="a road", put_on="lay {}"),
        "unrest marker": Figure("marker", alone="the marker"),
    },
    poses={
        "hung": Pose("{} facing {to}", "turn {} to face {to}"),
        **{str(n): Pose(f"{{}} on {n}", f"move {{}} to {n}") for n in range(1, WORST_UNREST + 1)},
    },
    places={_TRACK: "Unrest"},
    club_figure=_stand,
)
