"""The shared form by itself: the game is given just what was previewed, and the log says the same."""

from random import Random

import pytest

from referee.engine.blocks import Row
from referee.engine.world import GM
from tests.games.miniatures.helpers import army, battle

WAYS = {"china": "China", "siam": "Siam"}


def any_battle(rng):
    sides = rng.choice([("invader", "defender"), ("invader", "invader", "defender"), (None, None, None)])
    armies = [
        army(owner, side, foot=rng.randint(1, 30), retreats=rng.choice([{}, WAYS]))
        for owner, side in zip(("red", "blue", "green"), sides, strict=False)
    ]
    return battle(*armies, typed=True), armies


def edits(trial):
    return [button for button in trial.form(GM).buttons() if button.edit and button.key != "Preview"]


def result_of(trial, *keys):
    """What the game would be given after these taps; None if it couldn't be applied."""
    draft = trial.drafts.get(GM, {})
    trial.tap(GM, *keys)
    result = None
    if not trial.form(GM).actions[0].refusal:
        trial.tap(GM, "Preview")
        result = trial.form(GM).press("Apply").answer
    trial.drafts[GM] = draft
    return result


@pytest.mark.parametrize("seed", range(4))
def test_the_preview_the_log_and_what_the_game_is_given_agree(seed):
    rng, applied = Random(seed), 0
    for _ in range(25):
        trial, armies = any_battle(rng)
        for _ in range(rng.randint(1, 8)):
            trial.tap(GM, rng.choice(edits(trial)).key)
        if result_of(trial) is None:
            continue
        trial.tap(GM, "Preview")
        verdict, *rows = trial.form(GM).blocks[: 1 + len(armies)]
        trial.tap(GM, "Apply")
        (given,) = trial.world.applied
        for index, (one, lost, row) in enumerate(zip(armies, given.losses, rows, strict=True)):
            lost, size = sum(lost.values()), sum(troops.count for troops in one.troops)
            fate = "Wiped out" if lost == size else ""
            if index in given.retreats:
                fate = f"Retreat: {WAYS[given.retreats[index]]}"
            assert row == Row(one.label, f"loses {lost} of {size}", fate, owner=one.owner)
            assert f"{one.label} {lost}" in trial.said()
        assert verdict.text in trial.said()
        assert (
            verdict.text == "A draw" if given.winner is None else armies[given.winner].label in verdict.text
        )
        applied += 1
    assert applied > 15


@pytest.mark.parametrize("seed", range(8))
def test_every_winner_and_every_retreat_on_offer_gives_a_result_of_its_own(seed):
    trial, armies = any_battle(Random(seed))
    results, sides = [], {one.side or one.owner for one in armies}
    winners = [button.key for button in edits(trial)]
    assert len(winners) == len(sides) + 1
    for winner in winners:
        trial.drafts.clear()
        trial.tap(GM, winner)
        others = [b.key for b in edits(trial) if "retreat/" in b.key and not b.selected]
        more = [b.key for b in edits(trial) if b.key.endswith("/+")]
        results += [result_of(trial), *(result_of(trial, key) for key in [*others, *more])]
    assert len(set(map(repr, results))) == len(results)
