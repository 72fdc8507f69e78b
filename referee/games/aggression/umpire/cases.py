"""An Aggression case: a position after deployment, played out perfectly by both sides."""

from typing import Any, Literal

from pydantic import StrictBool

from referee.boards.model import MOST_TERRITORIES, Board, Territory
from referee.engine.errors import Refusal
from referee.engine.words import listed
from referee.engine.world import Model, Name, Player
from referee.games.aggression.rules.review import best_line, outcome
from referee.games.aggression.rules.solver import EFFORT, Solver
from referee.games.aggression.settings import AggressionSettings
from referee.games.aggression.world import AggressionWorld, Holding
from referee.kit.cases import Some, read_case, squeezed

_SEATS = ("red", "blue")


class Case(Model):
    game: Literal["aggression"]
    borders: list[tuple[Name, Name]]
    position: dict[Name, tuple[Name, Some]]
    first: Name
    combined: StrictBool = False
    tie: Literal["draw", "most troops"] = "draw"


def adjudicate(case: dict[str, Any]) -> dict[str, Any]:
    given = read_case(Case, case)
    world, ids = _set_up(given)
    names = {place: name for name, place in ids.items()}
    solver = Solver.of(world, 2 * EFFORT)
    exact = solver.solve(world.first) is not None
    line = best_line(world, solver, world.holdings, [], world.first)
    result = outcome(world, solver, line, exact=exact)
    return {
        "margin": result.margin if result.winner == world.first else -result.margin,
        "exact": exact,
        "winner": world.name(result.winner) if result.winner else None,
        "line": [
            {"by": world.name(blow.seat), "from": [names[o] for o in blow.origins], "to": names[blow.target]}
            for blow in line
        ],
    }


def _set_up(case: Case) -> tuple[AggressionWorld, dict[str, str]]:
    holders = list(dict.fromkeys(owner for owner, _ in case.position.values()))
    if len(holders) > len(_SEATS):
        raise Refusal(f"Aggression is for two, but the position has {listed(holders[:8])}.")
    if len(holders) == len(_SEATS) and case.first not in holders:
        raise Refusal(f"“first” must be {listed(holders, 'or')}, not “{case.first}”.")
    other = next((owner for owner in holders if owner != case.first), "The other side")
    # A border's end that is read as another region would be an empty one, and quietly change the result.
    held = {squeezed(name): name for name in case.position}
    borders = [
        [end if end in case.position else held.get(squeezed(end), end) for end in ends]
        for ends in case.borders
    ]
    regions = dict.fromkeys([*case.position, *(end for ends in borders for end in ends)])
    if len(regions) > MOST_TERRITORIES:
        raise Refusal(f"A board has at most {MOST_TERRITORIES:,} regions, not {len(regions):,}.")
    ids = {name: str(number) for number, name in enumerate(regions)}
    links: dict[str, dict[str, None]] = {name: {} for name in regions}
    for a, b in borders:
        if a == b:
            raise Refusal(f"“{a}” can't border itself.")
        links[a][ids[b]] = links[b][ids[a]] = None
    territories = [
        Territory(id=ids[name], name=name, x=0, y=0, neighbours=list(links[name])) for name in regions
    ]
    world = AggressionWorld(
        players=[
            Player(seat=seat, name=name) for seat, name in zip(_SEATS, (case.first, other), strict=True)
        ],
        board=Board(name="Case", width=1, height=1, territories=territories),
        settings=AggressionSettings(match=False, combined=case.combined, tie=case.tie),
        phase="attack",
        first=_SEATS[0],
        mover=_SEATS[0],
        reserves=dict.fromkeys(_SEATS, 0),
        holdings={
            ids[name]: Holding(owner=_SEATS[owner != case.first], troops=troops)
            for name, (owner, troops) in case.position.items()
        },
    )
    return world, ids
