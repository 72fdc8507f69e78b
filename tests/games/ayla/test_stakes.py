"""Each sentence of a player's news is held against what the rules then do."""

from referee.engine.events import BattleEnded, Captured, Moved, Noted, Promoted
from referee.games.ayla.game import GAME
from referee.games.ayla.world import OUTLAWS
from tests.games.ayla.helpers import hang, income, position


def lost(world, place):
    return GAME.stakes(world, "red", Captured(place=place, winner="blue", loser="red"))


def won(world, place):
    return GAME.stakes(world, "red", Captured(place=place, winner="red", loser="blue"))


def test_a07_a_lost_capital_says_what_income_becomes_until_it_is_retaken():
    world = position(Ayla="blue 1 HC", settings={"exile_income": 25})
    assert "a flat 25 gold" in lost(world, "Ayla") and income(world) == 25
    world.provinces["Ayla"].owner = "red"
    assert lost(world, "Ayla") == "" and "You roll" in won(world, "Ayla")


def test_other_losses_say_what_they_cost():
    usual = income(position())
    world = position(Ash="blue 1 MI")
    assert "no income" in lost(world, "Ash") and income(world) == usual
    world = position(Ayla="outlaws 1 MI")
    assert "a home of 2 provinces" in lost(world, "Ayla") and income(world) == usual - 10
    assert "no longer pays you 5 gold" in lost(position(), "Dun")
    assert "Ayla is your last province" in lost(position(Ash="blue", Alder="blue"), "Ash")


def test_gains_say_how_near_the_kingdom_and_the_next_rank_are():
    world = position(Cam="red", Dun="red")
    assert "3 provinces short of the kingdom of Cor" in won(world, "Cam")
    assert "Dun counts towards your rank" in won(world, "Dun") and world.conquests("red") == ["Dun"]
    world.realms["red"].victories = 1
    battle = BattleEnded(place="Dun", winner="red", losers=[OUTLAWS])
    assert GAME.stakes(world, "red", battle) == "You have 1 victory, and Commander takes 2."
    assert GAME.stakes(world, "blue", battle) == ""


def test_a_threat_is_told_only_while_it_stands():
    world = position()
    threats = [
        Promoted(seat="blue", rank=3),
        Noted(kind="unrest"),
        Moved(owner="red", origin="Ash", target="Ash|Bay", count=1),
    ]
    assert not any(GAME.stakes(world, "red", event) for event in threats)
    world.realms["blue"].rank, world.unrest = 3, 3
    hang(world, "red", "Ash", "Bay", "1 MI")
    assert all(GAME.stakes(world, "red", event) for event in threats)
    world.realms["red"].out = True
    assert not any(GAME.stakes(world, "red", event) for event in threats)
