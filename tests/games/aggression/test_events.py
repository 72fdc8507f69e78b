from referee.engine.events import BattleEnded, Captured, Placed, Won
from referee.games.aggression.game import GAME
from tests.games.aggression.helpers import attack, attacking, deploying, place


def events(trial, kind):
    return [line.event for line in trial.play.say.lines if isinstance(line.event, kind)]


def test_a_region_that_is_wiped_out_is_nobodys_and_the_score_is_what_it_means():
    trial = attacking("AB CD EF", "A5 C1 E9", "B2 D4 F3")
    attack(trial, "B")
    (battle,), (crossed,) = events(trial, BattleEnded), events(trial, Captured)
    assert (battle.winner, battle.losers, battle.losses["blue"], battle.strength) == ("red", ["blue"], 2, 7)
    assert crossed == Captured(place="B", loser="blue")
    assert GAME.stakes(trial.world, "blue", crossed) == "You trail 2–3 in regions."
    attack(trial, "CF")
    assert events(trial, Won) == [Won(winners=["red"])] and GAME.stakes(trial.world, "blue", crossed) == ""


def test_with_hints_on_a_placement_means_what_it_threatens_or_risks():
    trial = deploying()
    place(trial, "B5", "C9", "E1", "A2")
    assert not any(GAME.stakes(trial.world, "red", event) for event in events(trial, Placed))
    trial.world.hints = "on"
    told = [GAME.stakes(trial.world, "red", event) for event in events(trial, Placed)]
    assert told == ["", "It can wipe out your B.", "", "You can wipe it out from B."]
