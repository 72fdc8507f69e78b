"""A position as it is drawn on the map."""

from referee.engine.scene import Arrow, Scene, Spot, Token
from referee.engine.words import counted, listed
from referee.games.aggression.world import AggressionWorld, Blow, Holdings


def scene_of(world: AggressionWorld, holdings: Holdings, blow: Blow | None = None) -> Scene:
    scene, board = Scene(), world.board
    for place, neighbours in board.neighbours.items():
        spot = scene.spots[place] = Spot()
        if held := holdings.get(place):
            spot.owner, spot.struck = held.owner, held.struck
            spot.tokens = [Token(held.owner, str(held.troops), faint=held.struck)]
            spot.notes = [counted(held.troops, "troop") + (", wiped out" if held.struck else "")]
        if world.phase == "opening":
            spot.notes.append(f"Borders {listed(map(board.called, neighbours))}")
    if blow:
        scene.arrows = [Arrow(origin, blow.target, blow.seat) for origin in blow.origins]
    return scene
