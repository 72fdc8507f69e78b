from functools import cache
from itertools import combinations
from random import Random

import pytest

from referee.games.aggression.rules.solver import Solver
from referee.games.aggression.settings import AggressionSettings
from tests.games.aggression.helpers import SEATS, board_of, island, lattice, scattered


def brute_force(board, holdings, settings):
    """Plain minimax from the written rules, sharing nothing with the solver. Red's (regions, troops) lead."""

    def targets(alive, seat):
        for target in alive:
            if holdings[target].owner != seat:
                near = [
                    holdings[p].troops
                    for p in alive
                    if holdings[p].owner == seat and target in board.neighbours[p]
                ]
                if (sum(near) if settings.combined else max(near, default=0)) > holdings[target].troops:
                    yield target

    @cache
    def value(alive, seat):
        for mover in (seat, other := "blue" if seat == "red" else "red"):
            following = other if mover == seat else seat
            if results := [value(alive - {target}, following) for target in targets(alive, mover)]:
                return max(results) if mover == "red" else min(results)
        signed = [holdings[p].troops * (1 if holdings[p].owner == "red" else -1) for p in alive]
        return sum(1 if n > 0 else -1 for n in signed), sum(signed) if settings.tie == "most troops" else 0

    return value, targets


def tangle(rng):
    """Any graph at all, one-way links included."""
    letters, density = "ABCDEFGHIJK"[: rng.randint(2, 11)], rng.uniform(0.15, 0.7)
    shapes = ["{}{}"] * 4 + ["{}>{}", "{1}>{0}"]
    links = [rng.choice(shapes).format(*pair) for pair in combinations(letters, 2) if rng.random() < density]
    return board_of(" ".join([*letters, *links]))


@pytest.mark.parametrize("tie", ["draw", "most troops"])
@pytest.mark.parametrize("combined", [False, True])
def test_the_solver_and_its_line_agree_with_brute_force(combined, tie):
    settings = AggressionSettings(combined=combined, tie=tie)
    for seed in range(300):
        rng = Random(seed)
        board = tangle(rng) if seed % 6 else island(13, seed % 5)
        holdings, seat = scattered(board, rng, rng.choice([4, 30])), rng.choice(SEATS)
        value, targets = brute_force(board, holdings, settings)
        alive = frozenset(holdings)
        right = value(alive, seat)
        solver = Solver(board, holdings, SEATS, settings)
        prospect = solver.prospect(solver.solve(seat))
        winner = None if right == (0, 0) else SEATS[right < (0, 0)]
        assert (prospect.winner, prospect.margin) == (winner, abs(right[0])), seed
        for target in solver.line(seat):
            possible = list(targets(alive, seat)) or list(targets(alive, SEATS[seat == "red"]))
            assert target in possible, seed
            alive, seat = alive - {target}, holdings[target].owner
            assert value(alive, seat) == right, seed
        assert not [target for seat in SEATS for target in targets(alive, seat)], seed


def test_a_position_too_large_to_solve_gets_a_guess_that_says_so():
    board = lattice(1000)
    solver = Solver(board, scattered(board, Random(0)), SEATS, AggressionSettings())
    assert solver.solve("red") is None and not solver.judge("red").exact
    assert solver.choose("red") in board.at


def test_any_budget_gives_the_right_answer_with_a_perfect_line_or_none():
    board, settings = island(), AggressionSettings(combined=True)
    outcomes = set()
    for seed in range(12):
        holdings = scattered(board, Random(seed))
        right = Solver(board, holdings, SEATS, settings).solve("red")
        for effort in (0, 30, 100, 300, 1000, 3000):
            solver = Solver(board, holdings, SEATS, settings, effort)
            found = solver.solve("red")
            assert found is None or found == right == solver.solve("red", solver.line("red"))
            outcomes.add(found is None)
    assert outcomes == {True, False}
