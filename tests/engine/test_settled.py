import gc
import pickle
import weakref
from copy import copy, deepcopy

import pytest

from referee.engine.scene import Spot
from referee.engine.settled import settled, shared
from referee.engine.world import World


def told(world, word):
    return Spot(notes=[f"{word} {world.turn}"])


def test_a_world_in_play_is_worked_out_afresh():
    world = World(players=[])
    assert shared(told, world, "turn").notes == ["turn 0"]
    world.turn = 1
    assert shared(told, world, "turn").notes == ["turn 1"]


def test_a_settled_world_is_worked_out_once_for_each_question():
    world = settled(World(players=[]))
    assert shared(told, world, "turn") is shared(told, settled(world), "turn")
    assert shared(told, world, "round").notes == ["round 0"]
    assert shared(told, settled(World(players=[], turn=2)), "turn").notes == ["turn 2"]


def test_the_work_goes_with_its_world():
    class Work:
        def __init__(self, world):
            self.turn = world.turn

    world = settled(World(players=[]))
    work = weakref.ref(shared(Work, world))
    assert work() is not None
    del world
    gc.collect()
    assert work() is None


@pytest.mark.parametrize(
    "copied", [copy, deepcopy, World.model_copy, lambda w: pickle.loads(pickle.dumps(w))]
)
def test_a_copy_of_a_settled_world_is_equal_to_it_but_may_change(copied):
    world = settled(World(players=[]))
    shared(told, world, "turn")
    other = copied(world)
    assert other == world
    for turn in (1, 2):
        other.turn = turn
        assert shared(told, other, "turn").notes == [f"turn {other.turn}"]
