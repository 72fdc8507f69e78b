"""The events of a game add up to its position, and mean something true for each player."""

from random import Random

import pytest

from referee.engine.events import Captured, Eliminated, Lost
from referee.engine.world import NEUTRAL
from referee.games.risk.game import GAME
from referee.games.risk.settings import RiskSettings
from referee.games.risk.umpire.errands import Departure, LateArrival
from referee.kit.match import Match, usual_setup
from tests.games.risk.helpers import INDIAN, WIN, play


@pytest.mark.parametrize("seed", range(3))
def test_every_change_of_owner_is_a_public_capture(seed):
    setup = usual_setup(GAME, Random(seed), 4, RiskSettings(round_limit=8, least_income=12))
    match = Match(GAME, GAME.begin(setup), seed=seed, listening=True)
    world, habits, lines = match.world, dict.fromkeys(match.world.seats, "random"), match.play.say.lines
    while world.now.phase == "set-up":
        match.step_bots(habits)
    owners = {place: land.owner or None for place, land in world.lands.items()}
    lines.clear()
    while match.step_bots(habits):
        for line in lines:
            assert line.tag == (line.event.tag if line.event else "")
            if isinstance(event := line.event, Captured):
                assert line.to is None and owners[event.place] == event.loser != event.winner
                owners[event.place] = event.winner
        lines.clear()
        assert owners == {place: land.owner or None for place, land in world.lands.items()}


def test_arrivals_and_departures_are_captures_too():
    table = play(Ural="red 3", Peru="blue 1", hqs={"blue": "Peru"})
    table.errand(LateArrival(), {"name": "Cy", "places": ["Ural"]}).errand(Departure(), "blue")
    assert table.events(Captured) == [
        Captured(place="Ural", winner="green", loser="red"),
        Captured(place="Peru", winner=NEUTRAL, loser="blue", capital=True),
        Captured(place="Eastern Australia", winner=NEUTRAL, loser="blue"),
    ]
    assert table.events(Eliminated) == [Eliminated(seat="blue")]


def test_the_cold_and_the_sea_are_losses_outside_a_battle():
    table = play(Yakutsk="red 1", ships={"red": (INDIAN, "1 cannon"), "blue": (INDIAN, "4")})
    table.do("hunt", enemy="blue").throw(WIN).do("done")
    assert table.events(Lost) == [
        Lost(owner="blue", place=INDIAN, count=4, to="red"),
        Lost(owner="red", place="Yakutsk", count=1),
    ]
    assert table.events(Captured) == [Captured(place="Yakutsk", loser="red")]
    assert GAME.stakes(table.world, "blue", table.events(Lost)[0]).startswith("You have no ship")


def stakes(table, seat):
    return GAME.stakes(table.world, seat, table.events(Captured)[0])


def test_a_lost_hq_is_told_until_it_is_rebuilt():
    table = play(Ural="red 9", China="blue 1", Peru="blue 1", hqs={"blue": "China"}).conquer("Ural", "China")
    assert table.events(Captured) == [Captured(place="China", winner="red", loser="blue", capital=True)]
    assert stakes(table, "blue").startswith("Your HQ is gone")
    table.world.lands["Peru"].hq = "blue"
    assert stakes(table, "blue") == ""


def test_a_continent_and_its_cities_are_told_to_the_loser_the_winner_and_the_rest():
    south = dict.fromkeys(["Peru", "Brazil", "Argentina"], "blue 1")
    table = play(Central_America="red 9", Venezuela="blue 1", cities={"Venezuela": 1}, **south)
    table.conquer("Central America", "Venezuela")
    assert (
        stakes(table, "blue")
        == "Without it you go short of 2 for South America and 5 for its city each turn."
    )
    assert stakes(table, "red") == "It brings you 5 for its city each turn."
    table.world.lands["Venezuela"].owner = "blue"
    assert stakes(table, "blue") == stakes(table, "red") == ""

    table = play(Venezuela="red 1", Egypt="green 1", **south | {"Peru": "blue 9"}).skip_to("blue")
    table.conquer("Peru", "Venezuela")
    assert stakes(table, "blue") == "It brings you 2 for all of South America each turn."
    assert stakes(table, "green") == "Blue holds all of South America, which pays 2 each turn."
    assert stakes(table, "red") == "Madagascar is your last territory."
