"""The lines' events tell the whole story, and the news says only what is true."""

from collections import Counter

import pytest

from referee.engine.events import BattleEnded, Captured, Corrected, Eliminated, Exchange, Moved, Placed
from referee.games.concurrent.game import GAME
from referee.games.concurrent.screens.stakes import stakes
from referee.games.concurrent.umpire.corrections import Correct
from referee.games.concurrent.umpire.errands import Arrival, Departure
from referee.kit.errands import Newcomer
from referee.kit.facts_form import Change
from tests.games.concurrent.helpers import errand, fighting, new_game, ordering, sheet, world_of


def events_of(trial, kind):
    return [line.event for line in trial.play.say.lines if isinstance(line.event, kind)]


def replayed(owners, trial):
    owners = dict(owners)
    for captured in events_of(trial, Captured):
        assert owners[captured.place] == captured.loser
        owners[captured.place] = captured.winner
    return owners


@pytest.mark.parametrize("habit", ["", "random"])
@pytest.mark.parametrize("seed", range(3))
def test_events_account_for_every_country_and_every_unit(seed, habit):
    trial = new_game(3, seed=seed, round_limit=4, move=True)
    habits = dict.fromkeys([*trial.world.seats, "gm"], habit)
    while not trial.world.owner:
        trial.step_bots(habits)
    dealt = dict(trial.world.owner)
    while trial.step_bots(habits):
        pass
    assert replayed(dealt, trial) == trial.world.owner != dealt
    units = Counter(dealt.values())
    for placed in events_of(trial, Placed):
        units[placed.owner] += placed.count
    for battle in events_of(trial, BattleEnded):
        units.subtract(battle.losses)
    assert units == {seat: trial.world.strength(seat) for seat in trial.world.seats}
    assert all(line.event for line in trial.play.say.lines if line.tag)
    if not habit:
        by_roll = sum((Counter(roll.losses) for roll in events_of(trial, Exchange)), Counter())
        assert by_roll == sum((Counter(end.losses) for end in events_of(trial, BattleEnded)), Counter())
        assert events_of(trial, Moved)


def test_countries_that_pass_to_a_newcomer_or_turn_neutral_are_reported():
    trial = ordering("Ural red 5, China red 2, Siberia blue 2, Peru green 1")
    before = dict(trial.world.owner)
    errand(trial, Departure, "blue")
    errand(trial, Arrival, Newcomer(name="Dev", places=["China", "Siberia"]))
    assert len(events_of(trial, Captured)) == 3
    assert replayed(before, trial) == trial.world.owner


def test_a05_only_a_correction_that_says_all_there_is_to_say_can_be_merged():
    trial = fighting("Ural red 5, Siberia blue 2, Peru red 1", red=sheet(("Ural", "Siberia", 3)))
    errand(trial, Correct, Change(at="Ural", fact="units/Ural", value=6))
    errand(trial, Correct, Change(at="Ural", fact="owner", value=""))
    assert [event.subject for event in events_of(trial, Corrected)] == ["Ural", "", ""]
    assert (
        "The GM corrects Ural. Now Red 6.\nThe GM corrects Ural. Was Red 6. Now out of play." in trial.said()
    )


AMERICA = "Peru red 1, Brazil red 1, Argentina red 1"
CHAIN = "Alaska Alberta Ontario Quebec Greenland Iceland Scandinavia Ukraine Ural China Siam"
CUT = ", ".join(f"{place} {'blue' if place == 'Iceland' else 'red'} 1" for place in CHAIN.split())


@pytest.mark.parametrize(
    ("position", "seat", "place", "told"),
    [
        (f"{AMERICA}, Venezuela blue 1", "red", "Venezuela", "Without it you miss the 2 a round"),
        (f"{AMERICA}, Venezuela red 1, Ural blue 1", "red", "Venezuela", ""),
        (CUT, "red", "Iceland", "Your income is 5 a round, and with it would be 7."),
        (f"{AMERICA}, Venezuela red 1, Ural blue 1".replace("red", "blue"), "blue", "Peru", "You hold all"),
        ("Peru blue 1, Ural green 1", "red", "Peru", "You have no country left."),
        ("Peru blue 1, Ural green 1, Siam red 1", "green", "Peru", "Blue is 2 countries short of winning."),
    ],
)
def test_a07_the_news_says_what_a_capture_means_now(position, seat, place, told):
    said = GAME.stakes(world_of(position, share=100), seat, Captured(place=place, winner="blue", loser="red"))
    assert said.startswith(told) if told else "miss" not in said


def test_a_player_who_is_back_in_the_game_is_not_told_that_they_are_out():
    assert stakes(world_of("Peru blue 1"), "red", Eliminated(seat="red")) == "You are out of the game."
    assert stakes(world_of("Peru blue 1, Ural red 1"), "red", Eliminated(seat="red")) == ""
