import pytest

from referee.engine.asks import Draw
from referee.games.ayla.rules.unrest import Desert, Desertion, Gifts, deserters
from referee.games.ayla.settings import AylaSettings
from tests.games.ayla.helpers import at, hang, position, trial


@pytest.mark.parametrize(
    ("level", "gifts", "face", "after"),
    [
        (1, 0, 51, 2),
        (2, 0, 50, 2),
        (2, 0, 11, 2),
        (2, 0, 10, 1),
        (1, 0, 1, 1),
        (3, 15, 80, 3),
        (3, 15, 81, 4),
        (3, 15, 40, 2),
    ],
)
def test_25_27_y32_all_the_gifts_are_taken_off_the_unrest_roll(level, gifts, face, after):
    world = position()
    assert world.unrest == 1
    world.unrest = level
    world.realms["red"].gift = world.realms["blue"].gift = gifts
    trial(world, Gifts()).roll(face)
    assert world.unrest == after


def test_y32_after_a_turn_at_six_unrest_drops_to_four_with_no_roll():
    world = position()
    world.unrest = 6
    assert not trial(world, Gifts()).waiting() and world.unrest == 4


def test_25_26_y33_desertion_starts_at_three_and_grows():
    means = [sum(deserters(AylaSettings(), level, face) for face in range(1, 11)) for level in range(1, 7)]
    assert means == [0, 0, 3, 6, 9, 12]
    world = position(Ayla="red 1 HC, 1 HI, 1 MI", Bor="blue 1 HC, 1 MI")
    world.unrest = 2
    assert not trial(world, Desertion()).waiting()
    world.unrest = 4
    trial(world, Desertion()).roll(1, 1)
    assert (at(world, "Ayla"), at(world, "Bor")) == ("red 1 MI", "blue 1 MI")


def test_y33_the_dearest_goes_by_lot_among_equals_even_from_a_border():
    world = hang(position(Ayla="red 2 P, 1 MI"), "red", "Ash", "Bay", "1 MC")
    game = trial(world, Desert(owner="red"))
    deck = game.question(Draw).ask.deck
    assert list(deck.values()) == ["Ayla: pikes (1)", "Ayla: pikes (2)", "Ash–Bay: medium cavalry"]
    game.draw(list(deck)[2])
    assert not world.hung and at(game, "Ayla") == "red 1 MI, 2 P"


def test_y15_the_club_may_have_neutral_kingdoms_desert():
    world = position(settings={"neutrals_desert": True})
    world.unrest = 3
    trial(world, Desertion()).roll(10, 10, 10, 1, 1, 10)
    assert [at(world, place) for place in ("Ito", "Cor", "Dun")] == [
        "neutral 1 MI, 1 P",
        *["neutral 1 MI"] * 2,
    ]


def test_y37_a_gift_lowers_the_givers_own_level_and_rivals_never_learn_it():
    world = position(Ayla="red 3 MI", Bor="blue 3 MI", settings={"gifts_calm_troops": True})
    world.unrest, world.realms["red"].gift, world.realms["blue"].gift = 5, 10, 9
    game = trial(world, Desertion())
    assert all(question.ask.secret for question in game.waiting())
    game.roll(4)
    game.roll(4)
    assert (at(world, "Ayla"), at(world, "Bor")) == ("red 3 MI", "blue 2 MI")
    assert not any(line.dice or "level" in line.why for line in game.play.say.lines if line.to is None)
