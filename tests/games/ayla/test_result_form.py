"""For every kind of battle: the result form's preview, the log and the new position agree."""

import re
from copy import deepcopy
from random import Random

import pytest

from referee.engine.blocks import Choices, Group, Row, walk
from referee.engine.events import BattleEnded
from referee.engine.world import GM
from referee.games.ayla.game import GAME
from referee.games.ayla.rules.outlaws import Land
from referee.games.ayla.rules.roster import AUTHORS
from referee.games.ayla.rules.turn import NewTurn
from tests.games.ayla.helpers import attacking, events, hang, moving, order, position, trial

KINDS = ("player", "neutrals", "outlaws", "ambush", "alarm")


def force(rng, fewest=1, pikes=False):
    kinds = [troop.short for troop in AUTHORS.troops.values() if pikes or troop.moves]
    return ", ".join(f"1 {rng.choice(kinds)}" for _ in range(rng.randint(fewest, 5)))


def typed_battle(kind, rng):
    """Blue's land behind Bay has any amount of room, none included."""
    places = {name: f"blue {force(rng, 0)}" for name in ("Bor", "Ito")} | {"Ash": f"red {force(rng)}"}
    holder = {"neutrals": "neutral", "outlaws": "outlaws"}.get(kind, "blue")
    world = position(**places, Bay=f"{holder} {force(rng, pikes=True)}")
    if kind == "alarm":
        game = trial(world, Land(sponsor="red", place="Bay"), NewTurn())
        game.answer("blue", "typed")
    elif kind == "ambush":
        game = moving(hang(world, "blue", "Bay", "Ash", force(rng)))
        order(game, "Ash", "Ash|Bay", do="ambush", how="typed")
    else:
        game = attacking(world, how="typed")
    return game


def filled_in(kind, seed):
    rng = Random(f"{kind} {seed}")
    game = typed_battle(kind, rng)
    game.tap(GM, rng.choice(game.form(GM).blocks[0].buttons).key)
    for _ in range(rng.randint(0, 6)):
        game.tap(GM, rng.choice([b for b in game.form(GM).buttons() if b.label != "Preview"]).key)
    return game


def is_ready(game):
    return not game.form(GM).actions[0].refusal


def steps_by_holder(world):
    steps = {}
    for place in [*world.provinces, *world.hung]:
        steps[world.holder(place)] = steps.get(world.holder(place), 0) + AUTHORS.steps_in(
            world.stands_at(place)
        )
    for battle in world.battles.values():
        steps[battle.attacker] = steps.get(battle.attacker, 0) + AUTHORS.steps_in(battle.stands)
    return steps


@pytest.mark.parametrize("kind", KINDS)
def test_the_preview_the_log_and_the_new_position_agree(kind):
    games = [game for seed in range(30) if is_ready(game := filled_in(kind, seed))]
    assert len(games) > 15
    for game in games:
        before, said = steps_by_holder(game.world), len(game.play.say.lines)
        game.tap(GM, "Preview")
        blocks = game.form(GM).blocks
        groups = {block.title: block.blocks for block in blocks if isinstance(block, Group)}
        armies = [block for block in blocks if isinstance(block, Row)]
        game.tap(GM, "Apply")

        foretold = [text.text for text in groups["What will happen"]]
        assert [line.text for line in game.play.say.lines[said + 1 :]][: len(foretold)] == foretold
        after = steps_by_holder(game.world)
        lost = {army.owner: int(re.search(r"\d+", army.value)[0]) for army in armies}
        assert lost == {owner: before[owner] - after.get(owner, 0) for owner in lost}
        assert lost == events(game, BattleEnded)[0].losses
        spots = GAME.view(game.world, None, {}).scene.spots
        for row in groups["On the board afterwards"]:
            if row.label in spots:
                assert (row.owner, row.detail) == (spots[row.label].owner, " · ".join(spots[row.label].notes))


def outcome(game, key):
    game = deepcopy(game, {id(game.world.board): game.world.board, id(GAME): GAME})
    game.tap(GM, key)
    if not is_ready(game):
        return None
    game.tap(GM, "Preview", "Apply")
    return game.world.model_dump_json(include={"provinces", "hung", "realms"}), events(game, BattleEnded)[
        0
    ].winner


@pytest.mark.parametrize("kind", KINDS)
def test_each_winner_and_each_retreat_on_offer_makes_a_difference(kind):
    compared = 0
    for seed in range(12):
        game = filled_in(kind, seed)
        for block in walk(game.form(GM).blocks):
            if isinstance(block, Choices) and block.label:
                ends = [end for button in block.buttons if (end := outcome(game, button.key))]
                assert len(set(ends)) == len(ends), block.label
                compared += len(ends) > 1
    assert compared > 8
