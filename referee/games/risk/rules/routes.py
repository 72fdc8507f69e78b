"""Where pieces can go."""

from referee.engine.errors import RuleError
from referee.engine.scene import border_id
from referee.games.risk.rules.pieces import HALTED, Piece
from referee.games.risk.world import RiskWorld

Routes = dict[str, list[str]]
"""Each place within reach, and the steps that lead to it."""


def crossable(world: RiskWorld, owner: str, a: str, b: str) -> bool:
    return not (world.parked and world.locked(b)) and bridged(world, owner, a, b)


def bridged(world: RiskWorld, owner: str, a: str, b: str) -> bool:
    """Whether a link is open to an owner: a lane takes a navy (79, 81)."""
    if not world.is_lane(a, b):
        return True
    lane = border_id(a, b)
    return world.navy(owner, lane) is not None and not world.locked(lane)


def check_step(world: RiskWorld, origin: str, target: str, rule: str) -> None:
    """One step by the player whose turn it is."""
    if target not in world.board.neighbours[origin]:
        raise RuleError(rule, f"{world.called(origin)} doesn't lead straight to {world.called(target)}.")
    if not crossable(world, world.now.seat, origin, target):
        if world.locked(target) or world.locked(border_id(origin, target)):
            raise RuleError("V96", "That way is frozen until its battle on the table is over.")
        raise RuleError("79", f"You need a navy on the lane to {world.called(target)}.")


def hampered(world: RiskWorld, piece: Piece, place: str) -> bool:
    """Cavalry in the Arctic are no better than infantry (44); the general is exempt (59)."""
    return piece.kind == "cavalry" and world.cold(place)


def full_range(world: RiskWorld, piece: Piece) -> int:
    """One step, and one more for each chip (11)."""
    if piece.kind == "general":
        return world.settings.general_range
    return piece.strength if piece.kind == "cavalry" else 1


def range_left(world: RiskWorld, piece: Piece) -> int:
    return max(0, full_range(world, piece) - piece.spent)


def _passes(world: RiskWorld, owner: str, place: str, piece: Piece) -> bool:
    return world.friendly(owner, place) and not hampered(world, piece, place)


def rides(world: RiskWorld, owner: str, piece: Piece, origin: str, steps: int) -> Routes:
    """The shortest ways through friendly ground (V14). The last step may be into empty or raided land.

    Among equal ways, one through the owner's HQ is taken, since that delivers reports (V63).
    """
    routes: Routes = {origin: []}
    hq = world.hq_of(owner) if piece.reports else None
    frontier = [origin]
    for _ in range(steps):
        if hq:
            frontier.sort(key=lambda place: hq not in routes[place])
        onward = []
        for place in frontier:
            for near in world.board.neighbours[place]:
                if near in routes or world.lands[near].owner not in (owner, ""):
                    continue
                if crossable(world, owner, place, near):
                    routes[near] = [*routes[place], near]
                    if _passes(world, owner, near, piece):
                        onward.append(near)
        frontier = onward
    del routes[origin]
    return routes


def withdrawals(world: RiskWorld, owner: str, piece: Piece, origin: str, steps: int) -> Routes:
    """Where a raider can fall back to: friendly ground all the way (24, V24)."""
    routes = rides(world, owner, piece, origin, steps)
    return {place: route for place, route in routes.items() if world.friendly(owner, place)}


def steps_to(world: RiskWorld, owner: str, goal: str, *, through_cold: bool) -> dict[str, int]:
    """How far each friendly territory is from a battle, by friendly ground (V35)."""
    far, queue = {goal: 0}, [goal]
    for place in queue:
        for near in world.board.touching[place]:
            if near in far or not world.friendly(owner, near) or place not in world.board.neighbours[near]:
                continue
            barred = (world.cold(near) and not through_cold) or (world.parked and world.locked(near))
            if not barred and bridged(world, owner, near, place):
                far[near] = far[place] + 1
                queue.append(near)
    return far


def spend(world: RiskWorld, piece: Piece, route: list[str]) -> None:
    """Entering the Arctic ends a detachment's move (V52)."""
    piece.spent = HALTED if hampered(world, piece, route[-1]) else piece.spent + len(route)
    piece.travelled = piece.travelled or bool(piece.reports)


def oceans_of(world: RiskWorld, place: str) -> list[str]:
    return [ocean.id for ocean in world.board.oceans if place in ocean.coasts] if world.settings.ships else []


def coasts_of(world: RiskWorld, ocean: str) -> list[str]:
    return next((each.coasts for each in world.board.oceans if each.id == ocean), [])


def oceans_beside(world: RiskWorld, ocean: str) -> list[str]:
    return next((each.touches for each in world.board.oceans if each.id == ocean), [])
