"""Steps and worlds can be moved, renamed and reshaped without losing a save."""

import inspect
from dataclasses import replace
from random import Random

import pytest

from referee.engine.errors import Refusal
from referee.engine.step import Park, Step, dump_step, load_step, step_named, steps_of
from referee.engine.world import World
from referee.games.registry import GAMES, all_tools, game_named
from referee.kit.match import usual_setup


class Renamed(Step[World], saved_as="names.Now", was=["names.Then"]):
    count: int


def test_a_step_is_read_under_an_old_name_and_saved_under_its_new_one():
    step = load_step({"step": "tests:names.Then", "count": 2})
    assert dump_step(step) == {"step": "tests:names.Now", "count": 2}
    assert list(steps_of("tests:names")) == ["tests:names.Now"]


def test_a_step_from_outside_cannot_take_the_name_of_one_of_ours():
    class Impostor(Step[World], saved_as="engine.Park", was=["risk.Deploy"]):
        pass

    assert type(load_step(dump_step(Impostor()))) is Impostor
    assert step_named("engine.Park") is Park


@pytest.mark.parametrize(
    "names", [{"saved_as": "names.Now"}, {"saved_as": "other.Name", "was": ["names.Then"]}]
)
def test_two_steps_cannot_share_a_name(names):
    with pytest.raises(TypeError, match="Two steps would be saved as tests:names"):

        class Other(Step[World], **names):
            pass


@pytest.mark.parametrize("package", [*GAMES, "tray", "miniatures"])
def test_every_step_that_can_be_saved_states_its_name(package):
    all_tools()
    shipped = {
        name: step for name, step in steps_of(package).items() if step.__module__.startswith("referee.")
    }
    steps = {name: step for name, step in shipped.items() if step.resolve is not Step.resolve}
    assert steps
    assert [name for name, step in steps.items() if f'saved_as="{name}"' not in inspect.getsource(step)] == []


def test_a_save_is_upgraded_one_version_at_a_time():
    game = game_named("aggression")
    setup = usual_setup(game, Random(1))
    saved = game.begin(setup).dump()

    def upgrade(saved, version):
        saved["world"]["players"][0]["name"] += f" {version}"
        return saved

    later = replace(game, version=game.version + 2, upgrade=upgrade)
    state = later.load(saved, setup.board)
    first = saved["world"]["players"][0]["name"]
    assert state.world.players[0].name == f"{first} {game.version} {game.version + 1}"
    assert later.load(state.dump(), setup.board).dump() == state.dump()
    with pytest.raises(Refusal, match="saved by a newer Aggression"):
        game.load(state.dump(), setup.board)
