"""What a board needs for each aspect, and a first guess at it for the board editor to improve."""

from math import dist

from referee.boards.model import Board, Ocean, Territory
from referee.games.risk.settings import RiskSettings
from referee.kit.game import BoardNeed

_ARCTIC_SHARE = 7
_QUARTERS = ("Northern", "Eastern", "Southern", "Western")
_EDGES = ((0.5, 0.03), (0.97, 0.5), (0.5, 0.97), (0.03, 0.5))


def lacks(board: Board, settings: RiskSettings, players: int) -> list[BoardNeed]:
    found = []
    if len(board.territories) < players:
        found.append(BoardNeed(f"It needs a territory for each of the {players} players."))
    if settings.arctic and not any(territory.arctic for territory in board.territories):
        text = "It marks no Arctic. The northernmost seventh of its territories could be."
        found.append(BoardNeed(text, with_arctic, {"arctic": False}))
    if settings.sea and not board.sea_lanes:
        fill = with_lanes if board.borders else None
        found.append(BoardNeed("It marks no sea lanes. Its longest links could be.", fill, {"sea": False}))
    if settings.ships and not any(ocean.coasts for ocean in board.oceans):
        text = "It has no oceans. One could lie along each edge."
        found.append(BoardNeed(text, with_oceans, {"oceans": False}))
    return found


def with_arctic(board: Board) -> Board:
    count = max(1, len(board.territories) // _ARCTIC_SHARE)
    north = {territory.id for territory in sorted(board.territories, key=lambda t: t.y)[:count]}
    marked = [t.model_copy(update={"arctic": t.id in north}) for t in board.territories]
    return board.changed(territories=marked)


def with_lanes(board: Board) -> Board:
    """The longest tenth of the links, those between continents first."""

    def watery(link: tuple[str, str]) -> tuple[bool, float]:
        a, b = (board.at[end] for end in link)
        return a.continent != b.continent, dist((a.x, a.y), (b.x, b.y))

    longest = sorted(board.borders, key=watery, reverse=True)
    return board.changed(sea_lanes=longest[: len(longest) // 10 or 1])


def with_oceans(board: Board) -> Board:
    """Four in a ring, each with the sixth of the territories that lie nearest its edge as coasts."""
    middles = [(board.width * x, board.height * y) for x, y in _EDGES]
    ids = [f"{quarter} Ocean" for quarter in _QUARTERS]
    while any(id in board.at for id in ids):
        ids = [f"{id}*" for id in ids]

    def coasts(edge: int) -> list[str]:
        def inland(territory: Territory) -> float:
            return (territory.y, -territory.x, -territory.y, territory.x)[edge]

        return [t.id for t in sorted(board.territories, key=inland)[: len(board.territories) // 6 or 1]]

    oceans = [
        Ocean(id=id, name=id.rstrip("*"), x=x, y=y, coasts=coasts(n), touches=[ids[n - 1], ids[(n + 1) % 4]])
        for n, (id, (x, y)) in enumerate(zip(ids, middles, strict=True))
    ]
    return board.changed(oceans=oceans)
