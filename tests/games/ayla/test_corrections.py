from referee.engine.asks import Roll
from referee.engine.forms import edited
from referee.engine.play import parse
from referee.games.ayla.corrections import Correct
from referee.games.ayla.spending import Spend
from tests.games.ayla.helpers import (
    at,
    attacking,
    is_moving,
    moving,
    order,
    position,
    score,
    trial,
)


def correct(game, *keys):
    draft = {}
    for key in keys:
        button = Correct().form(game.world, "change", draft).ready(draft).press(key)
        if button.answer is not None:
            game.play.run_errand(Correct(), parse(Correct().asks(game.world)["change"].answer, button.answer))
        draft = edited(draft, button.edit)


def test_a_correction_is_two_taps_after_correct_and_is_logged_with_its_difference():
    game = moving(position(Ayla="red 5 MI"))
    correct(game, "@Ayla", "Pikes/+")
    assert (
        "Ayla was Red with 5 medium infantry, and is now Red with 5 medium infantry and 1 pike" in game.said()
    )


def test_every_public_part_of_the_position_can_be_corrected():
    game = moving(position(Ayla="red 1 MI"))
    world, blue = game.world, game.world.realms["blue"]
    correct(
        game,
        "@Ito",
        "Held by/Blue",
        "Home of/Blue",
        "@Bay",
        "Held by/Outlaws",
        "@Ayla",
        "This turn/Has moved",
    )
    correct(
        game,
        "@Ash",
        "Roads and hung forces, on the border with/Ito",
        "/Road",
        "Hung here/Blue",
        "Bound for/Ash",
        "Heavy cavalry/+",
    )
    correct(
        game,
        "Unrest/5",
        "Gold, victories and rank/Blue",
        "Victories/+",
        "Rank/Prince",
        "Gold, unseen/+10",
        "Ito's bonus/Yes",
    )
    assert [at(game, place) for place in ("Ito", "Bay", "Ash|Ito")] == [
        "blue 1 MI, 1 P",
        "outlaws 1 MC, 2 MI",
        "blue 1 HC",
    ]
    assert (world.roads, world.unrest, world.ready("Ayla"), world.hung["Ash|Ito"].target) == (
        ["Ash|Ito"],
        5,
        [],
        "Ash",
    )
    assert (blue.home, blue.victories, blue.rank, blue.gold, blue.ito) == ("Ito", 1, 3, 30, True)
    assert "30" not in game.said()


def test_a_correction_in_mid_battle_changes_the_dice_or_ends_the_fight():
    game = attacking(position(Ash="red 1 HC", Bay="blue 1 MI"))
    correct(game, "@Bay", "Pikes/+", "Attacking heavy cavalry/+")
    assert [pool.count for pool in game.question(Roll).ask.pools] == [6, 5]
    score(game, 0, 0)
    correct(game, "@Bay", "Held by/Red")
    assert at(game, "Bay") == "red 2 HC, 1 MI, 1 P" and is_moving(game)


def test_a_crossing_is_called_off_if_its_stands_are_corrected_away():
    game = moving(position(Ayla="red 1 HC"))
    order(game, "Ayla", "Ash")
    correct(game, "@Ayla", "Heavy cavalry/−")
    assert is_moving(game) and "called off" in game.said()


def test_a_correction_hands_back_sealed_spending_that_no_longer_fits():
    game = trial(position(Ayla="red 4 MI"), Spend(seats=["red", "blue"]))
    game.tap("red", "Medium infantry/+", "Lock in")
    correct(game, "@Ayla", "Pikes/+")
    assert [question.ask.seat for question in game.waiting()] == ["red", "blue"]
    assert "Ayla holds at most 5" in game.said("red") and "at most" not in game.said("blue")
