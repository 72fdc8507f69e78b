from random import Random

import pytest

from referee.games.aggression.game import GAME
from referee.games.aggression.rules.review import after, review, turning_point
from referee.games.aggression.rules.solver import Solver
from referee.games.aggression.screens import post_mortem
from tests.games.aggression.helpers import attack, attacking, island, looked, opening, place, words


def thrown_away(**settings):
    """Ann should take C before it takes D, and takes the harmless B instead."""
    trial = attacking("BAC CD E", "A5 D1", "B1 C2 E1", **settings)
    attack(trial, "BDC")
    return trial


def struck(view):
    return [place for place, spot in view.scene.spots.items() if spot.struck]


def test_the_post_mortem_names_the_turning_point_and_each_sides_best():
    shown = words(looked(thrown_away().world)[0].stage)
    assert "The game turned at attack 1: Ann took B, which meant a draw. Taking C meant a win by 1." in shown
    assert "Perfect play: Ann by 1" in shown
    assert "Ann's best: a win by 1" in shown and "Ben's best: a draw" in shown


def test_a_faultless_game_has_no_turning_point():
    trial = attacking("BAC CD E", "A5 D1", "B1 C2 E1")
    attack(trial, "CB")
    assert "Neither side made a mistake" in trial.said()


def test_lines_can_be_stepped_through_on_the_map_without_solving_again(monkeypatch):
    world = thrown_away().world
    monkeypatch.delattr(Solver, "__init__")
    assert struck(looked(world)[0]) == ["B", "C", "D"]
    assert struck(looked(world, "Best line")[0]) == []
    view, _ = looked(world, "Best line", "Next", "Next", "Next", "Back")
    assert struck(view) == ["C"] and [(a.origin, a.target) for a in view.scene.arrows] == [("A", "C")]
    assert struck(looked(world, "What if", "End")[0]) == ["B", "C"]
    assert "A slip: C meant a win by 1, not a draw." in words(looked(world, "Start", "Next")[0].stage)


def test_each_game_of_a_match_keeps_its_post_mortem():
    trial = thrown_away(match=True)
    _, old_look = looked(trial.world, "Best line", "Next")
    for seat in trial.world.seats:
        trial.tap(seat, "Ready for game 2")
    assert not struck(GAME.view(trial.world, None, old_look))
    place(trial, "E100", "A100")
    assert "Nobody had an attack" in words(GAME.view(trial.world, None, old_look).stage)
    assert struck(looked(trial.world, "Game 1")[0]) == ["B", "C", "D"]


@pytest.mark.parametrize("junk", [{"game": 7}, {"line": ["x"]}, {"made": 99}, {"made": "1", "game": -1}])
def test_a_stale_look_shows_the_end_of_the_game(junk):
    world = thrown_away().world
    assert post_mortem.post_mortem(world, {"of": 1} | junk) == post_mortem.post_mortem(world, {})


def played_at_random(seed, **settings):
    trial = opening(island(), **settings)
    trial.rng = Random(seed)
    trial.play_out(["random", "random"])
    return trial.world


@pytest.mark.parametrize("seed", range(20))
def test_every_line_ends_in_the_result_that_is_claimed_for_it(seed):
    world = played_at_random(seed, combined=seed % 2 == 1, tie=["draw", "most troops"][seed % 4 > 1])
    found = world.results[0].review

    def lead(line):
        left = [held.owner for held in after(found.start, line).values() if not held.struck]
        return left.count("red") - left.count("blue")

    def claimed(prospect):
        return prospect.margin * (1 if prospect.winner == "red" else -1)

    assert after(found.start, found.played) == world.holdings
    assert lead(found.best) == claimed(found.prospect)
    assert sum(claimed(s.after) - claimed(s.before) for s in found.slips) == lead(found.played) - lead(
        found.best
    )
    assert claimed(found.chances["blue"]) <= lead(found.played) <= claimed(found.chances["red"])
    if found.turning:
        assert lead(found.mended) == claimed(found.turning.before)
        assert found.mended[found.turning.number - 1].target == found.turning.better


def test_a_game_too_large_to_solve_is_labelled_and_still_has_its_ending_judged():
    world = played_at_random(3, combined=True)
    found = world.results[0].review = review(world, effort=20)
    assert 0 < found.unsolved < len(found.played) and not found.prospect.exact
    shown = words(looked(world, "Best guess")[0].stage)
    assert "too large to solve" in shown and "Perfect play" not in shown
    assert "Neither side" not in turning_point(world, found)
