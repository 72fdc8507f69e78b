"""Who can attack whom (rule 8, G4, G5, G7)."""

from referee.boards.model import Board
from referee.games.aggression.world import AggressionWorld, Holdings


def facing(board: Board, holdings: Holdings, target: str) -> list[str]:
    """The surviving enemy regions that border a target, strongest first."""
    owner = holdings[target].owner
    found = [
        place
        for place in board.touching[target]
        if (held := holdings.get(place))
        and held.owner != owner
        and not held.struck
        and target in board.neighbours[place]
    ]
    return sorted(found, key=lambda place: -holdings[place].troops)


def attackers(board: Board, holdings: Holdings, target: str, *, combined: bool) -> list[str]:
    """The regions that would attack a target, or none if they aren't strong enough."""
    origins = facing(board, holdings, target)
    if not combined:
        origins = origins[:1]
    return origins if strength(holdings, origins) > holdings[target].troops else []


def strength(holdings: Holdings, places: list[str]) -> int:
    return sum(holdings[place].troops for place in places)


def targets(world: AggressionWorld, seat: str) -> dict[str, list[str]]:
    """Each region that a seat can attack, with the regions that would do it."""
    return {
        target: origins
        for target in world.regions(world.other(seat))
        if (origins := attackers(world.board, world.holdings, target, combined=world.settings.combined))
    }
