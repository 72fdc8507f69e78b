from random import Random

import pytest

from referee.engine.errors import Refusal
from referee.games.aggression.game import GAME
from referee.games.aggression.umpire.corrections import Correct, EndNow
from referee.kit.facts_form import Change
from tests.games.aggression.helpers import attack, attacking, deploying, errand, island, mover, opening, place


def correct(trial, *keys):
    errand(trial, "gm", 0, *keys)


def test_a_miswritten_number_is_mended_with_its_reserve():
    trial = deploying()
    place(trial, "A15")
    correct(trial, "@A", "Or set it to/5")
    assert trial.world.reserves["red"] == 95 and mover(trial) == "blue"
    assert "The GM corrects A. Now Ann's 5. Ann has 95 to place; Ben has 100 to place." in trial.said()
    (line,) = [line for line in trial.play.say.lines if line.tag == "correction"]
    assert line.event.subject == "A" and "Ann's 15" in line.why


def test_a_paper_game_can_be_copied_in_before_the_first_move():
    trial = opening()
    correct(
        trial,
        "@A",
        "Held by/Ann",
        "Or set it to/9",
        "@B",
        "Held by/Ben",
        "Correct something else",
        "Phase/Attack",
    )
    attack(trial, "B")
    assert trial.world.winners == ["red"]


def test_f17_taking_away_the_movers_only_attack_passes_the_move():
    trial = attacking("AB CD", "A5 C1", "B1 D5")
    correct(trial, "@B", "Or set it to/5")
    assert mover(trial) == "blue"


def test_a_correction_between_games_scores_the_first_again():
    trial = deploying("ABC", match=True)
    place(trial, "A5", "B5", "C5")
    trial.tap("red", "Ready for game 2")
    correct(trial, "@C", "Held by/Ben")
    assert [result.winner for result in trial.world.results] == ["blue"] and len(trial.waiting()) == 2


def test_the_post_mortem_starts_from_the_last_correction():
    trial = attacking("BAC", "A5", "B1 C1")
    attack(trial, "B")
    correct(trial, "@B", "State/Standing")
    attack(trial, "CB")
    review = trial.world.results[0].review
    assert review.corrected and [blow.target for blow in review.played] == ["C", "B"]
    assert "No mistake was made after the last correction" in trial.said()


@pytest.mark.parametrize(
    "change",
    [
        Change(at="Z", fact="owner", value=""),
        Change(at="A", fact="owner", value="green"),
        Change(fact="mover", value="gm"),
    ],
)
def test_strangers_and_unknown_regions_are_refused(change):
    with pytest.raises(Refusal, match="isn't in this game"):
        deploying().play.run_errand(Correct(), change)


@pytest.mark.parametrize("seed", range(25))
def test_a_match_survives_any_run_of_corrections(seed):
    rng, draft = Random(seed), {}
    trial = opening(island(8), match=True, combined=seed % 2 == 1, first_attack="first to finish")
    while trial.step_bots({"red": "random"}) and trial.world.winners is None:
        while rng.random() < 0.5 and trial.world.winners is None:
            draft = {"at": rng.choice(["", *trial.world.board.at])}
            changes = [b.answer for b in Correct().form(trial.world, "gm", draft).buttons() if b.answer]
            trial.play.run_errand(Correct(), rng.choice(changes))
        saved = trial.play.state.dump()
        assert GAME.load(saved, trial.world.board).dump() == saved and GAME.view(trial.world, None, {}).scene
    assert len(trial.world.results) == 2


@pytest.mark.parametrize("order", ["first", "second"])
def test_a_reserve_corrected_before_the_choice_of_order_stands(order):
    trial = opening()
    trial.play.run_errand(Correct(), Change(fact="reserve/red", value=90))
    trial.answer("blue", order)
    assert trial.world.reserves == {"red": 90, "blue": 100}


def test_4_7_a_phase_begun_by_a_correction_begins_with_the_first_player():
    trial = opening("AB CD EF")
    correct(trial, "Phase/Deployment")
    assert mover(trial) == "red"
    place(trial, "A5", "B1", "C1", "D5", "E1")
    correct(trial, "Phase/Attack")
    assert mover(trial) == "red"


@pytest.mark.parametrize(("match", "text"), [(True, "The match is drawn."), (False, "The game is drawn.")])
def test_stopping_early_names_what_was_being_played(match, text):
    trial = deploying(match=match)
    trial.play.run_errand(EndNow(), "end")
    assert trial.said().endswith(text)
