"""A turn of the open campaign on 1,000 places, resolved and saved through the real table and store.

python -m benchmarks.campaign_turn

Every force has a long route. A turn is the last lock, the march and the reports. Settling each
contact is the umpire's time, and is left out. The baseline is the same turn with a tenth of the forces.
"""

import time
from contextlib import closing
from pathlib import Path
from random import Random
from statistics import median
from tempfile import TemporaryDirectory

from referee import kit
from referee.boards.paths import cheapest_ways
from referee.games.campaign.rules.contacts import Settle, unsettled
from referee.games.campaign.rules.march import Go
from referee.games.campaign.rules.orders import Sheet
from referee.games.campaign.scenario import Force, Scenario, Site, Unit, improvised
from referee.kit.testing.stored_games import next_question, start
from referee.table.table import Table

WIDE, HIGH, SIDES, TURNS = 40, 25, 8, 5
TARGET_MS, TARGET_RATIO = 1_000, 12
_AROUND = ((1, 0), (-1, 0), (0, 1), (0, -1), (1, -1), (-1, 1))


def hexes() -> kit.Board:
    cells = {(x, y): f"{x + 1:02}{y + 1:02}" for x in range(WIDE) for y in range(HIGH)}
    places = [
        kit.Territory(
            id=name,
            name=name,
            x=60 * x + 30 * y + 50,
            y=52 * y + 50,
            neighbours=[cells[x + a, y + b] for a, b in _AROUND if (x + a, y + b) in cells],
        )
        for (x, y), name in cells.items()
    ]
    return kit.Board(name="Hexes", width=3_200, height=1_400, territories=places)


def scenario(board: kit.Board, forces: int, speed: int, sight: int) -> Scenario:
    rng, one, places = Random(1), improvised(board, SIDES), list(board.at)
    one.forces = {}
    one.sites = {place: Site(cost=rng.choice((1, 1, 2)), income=1) for place in places} | one.sites
    for number in range(forces):
        at, units = rng.choice(places), [Unit(name=f"Unit {n}", strength=5) for n in range(5)]
        ways = cheapest_ways(at, board.neighbours, lambda place: one.site(place).cost)
        route = ways[rng.choice(list(ways)[-300:])][1]
        owner = kit.COLOURS[number % SIDES]
        force = Force(name=f"Force {number}", owner=owner, at=at, speed=speed, sight=sight, units=units)
        force.follow(route)
        one.raise_force(force)
    return one


def turn(table: Table, game: str) -> float:
    """Milliseconds, counting the answers that move the turn on to its next phase."""
    spent, number = 0.0, table.position(game).world.turn
    while (world := table.position(game).world).turn == number:
        with table.sitting(game) as sitting:
            question = next_question(sitting)
            ask = sitting.ask_id(question)
        contacts = [Settle(site=contact.site, way="leave") for contact in unsettled(world)]
        answer = {"Orders": Sheet(), "March": Go()}.get(world.phase) or next(iter(contacts), "send")
        began = time.perf_counter()
        table.submit(game, question.ask.seat, ask, answer)
        if table.position(game).world.phase != world.phase:
            spent += time.perf_counter() - began
    return 1000 * spent


def main() -> None:
    board = hexes()
    print(
        f"Median of {TURNS} turns, in ms (targets: {TARGET_MS:,} ms, and {TARGET_RATIO} times the baseline)"
    )
    with TemporaryDirectory() as folder, closing(Table(Path(folder), Random(1))) as table:
        for speed, sight in ((3, 2), (12, 6)):
            times = []
            for forces in (20, 200):
                chosen = scenario(board, forces, speed, sight)
                game = start(table, "campaign", SIDES, board=board, scenario=chosen)
                times.append([turn(table, game) for _ in range(TURNS)])
            few, many = map(median, times)
            print(
                f"Speed {speed:2}, sight {sight}: 20 forces {few:4.0f}, 200 forces {many:4.0f} "
                f"(slowest {max(times[1]):.0f}), {many / few:.1f} times"
            )


if __name__ == "__main__":
    main()
