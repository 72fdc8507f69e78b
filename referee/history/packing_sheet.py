"""The packing-up sheet. It holds only what the whole room may know."""

from dataclasses import dataclass

from referee.boards.model import Board
from referee.engine.scene import Scene
from referee.history.atlas import Atlas
from referee.history.campaigns import campaign_of, date_text
from referee.history.printing import printed
from referee.history.recap import recap_of
from referee.table.table import Table


@dataclass(frozen=True, slots=True)
class Placement:
    """What to put in one place."""

    place: str
    region: str
    pieces: list[str]


def packing_sheet(table: Table, game: str) -> str:
    """All that is needed to set the physical board up again."""
    with table.paused(game):
        screen = table.screen(game, None)
        recap = recap_of(table, game)
    board, scene = screen.board, screen.scene
    return printed(
        "packing.html",
        f"{screen.title}: packing up",
        campaign=campaign_of(table, game),
        screen=screen,
        recap=recap,
        date=date_text(recap.last_played),
        stands=_stands(board, scene, [seat.seat for seat in screen.seats]) if board and scene else {},
        atlas=Atlas(table.club),
        kind=lambda block: type(block).__name__,
    )


def _stands(board: Board, scene: Scene, seats: list[str]) -> dict[str, list[Placement]]:
    """Every place with anything in it, by owner and then by continent. "" holds those that nobody owns."""
    regions = {place: c.name for c in board.continents for place in board.members[c.id]}
    found: dict[str, list[Placement]] = {seat: [] for seat in seats}
    for place, spot in scene.spots.items():
        pieces = spot.notes or [
            " ".join(filter(None, (t.text, t.icon.replace("-", " ")))) for t in spot.tokens
        ]
        if spot.owner or spot.tokens or spot.struck:
            stand = Placement(
                board.called(place),
                regions.get(place, ""),
                pieces or ["Out of the game" if spot.struck else "Empty"],
            )
            found.setdefault(spot.owner or "", []).append(stand)
    ordered = sorted(found.items(), key=lambda pair: not pair[0])
    return {owner: sorted(mine, key=lambda s: (s.region, s.place)) for owner, mine in ordered if mine}
