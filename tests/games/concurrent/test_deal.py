from collections import Counter
from random import Random

import pytest

from referee.boards.model import Board
from referee.engine.errors import Refusal, RuleError
from referee.engine.words import listed
from referee.engine.world import GM, NEUTRAL
from referee.games.concurrent.game import GAME
from referee.games.concurrent.rules.deal import starting_units
from referee.games.concurrent.rules.telling import MOST_NAMED
from referee.games.concurrent.settings import DEFAULTS, ConcurrentSettings
from referee.games.concurrent.umpire.errands import Arrival, Departure
from referee.kit.errands import Newcomer
from referee.kit.match import usual_setup
from tests.games.concurrent.helpers import board_of, errand, new_game


def dealt(players, board=None):
    trial = new_game(players, board)
    trial.tap(GM, "Deal")
    trial.let_the_app_roll()
    return trial


def test_2_every_card_is_dealt_and_listed_for_its_owner():
    trial = dealt(4)
    assert Counter(trial.world.owner.values()) == {"red": 11, "blue": 11, "green": 10, "yellow": 10}
    for seat in trial.world.seats:
        assert (
            f"{trial.world.name(seat)}'s countries: {listed(sorted(trial.world.held(seat)))}." in trial.said()
        )


def test_2_a_deal_with_real_cards_is_painted_in():
    trial = new_game(2)
    trial.tap(GM, "Paint in real cards", "@Ural", "@Siam", "@Peru", "@Peru")
    with pytest.raises(RuleError, match="Still to go"):
        trial.tap(GM, "Done")
    trial.tap(GM, "blue", "Rest", "Done")
    assert sorted(trial.world.held("red")) == ["Siam", "Ural"]
    assert len(trial.world.held("blue")) == 40


def test_2_a_painted_deal_leaves_nobody_out():
    trial = new_game(2)
    with pytest.raises(RuleError, match="none for Blue"):
        trial.tap(GM, "Paint in real cards", "Rest", "Done")


@pytest.mark.parametrize(("players", "army"), list(enumerate([40, 35, 30, 25, 20, 18, 16], 2)))
def test_3_c3_armies_by_number_of_players_with_one_more_for_a_smaller_deal(players, army):
    trial = dealt(players)
    world = trial.world
    most = max(len(world.held(seat)) for seat in world.seats)
    for seat in world.seats:
        trial.tap(seat, "Spread", "Lock")
    assert [world.strength(seat) for seat in world.seats] == [
        army + (len(world.held(seat)) < most) for seat in world.seats
    ]
    assert world.turn == 1


def test_c3_armies_scale_with_the_board():
    trial = dealt(2, board_of({"a": "b", "b": "ac", "c": "bd", "d": "ce", "e": "df", "f": "e"}))
    assert starting_units(trial.world, "red")[0] == 6 - 3


def test_c3_nothing_shows_until_everybody_has_placed():
    trial = dealt(2)
    home, before = trial.world.held("red")[0], trial.said()
    trial.tap("red", "Each tap places/All", f"@{home}", "Lock")
    assert (trial.world.units[home], trial.said()) == (1, before)
    trial.play.stand_in(trial.waiting()[0])
    assert trial.world.units[home] == 20
    assert trial.world.strength("blue") == 40


def test_3_the_whole_army_goes_on_your_own_countries():
    trial = dealt(2)
    ours, theirs = trial.world.held("red")[0], trial.world.held("blue")[0]
    for deploy, cause in [
        ({ours: 18}, "1 unit to place"),
        ({ours: 20}, "have 19"),
        ({theirs: 19}, "held by"),
    ]:
        with pytest.raises(RuleError, match=cause):
            trial.answer("red", {"deploy": deploy})


def test_a_board_says_what_it_lacks():
    def lacks(board: Board, players=2, settings=DEFAULTS):
        return [lack.text for lack in GAME.lacks(board, settings, players)]

    islands, endless = board_of({"a": "b", "b": "a", "c": "d", "d": "c"}), ConcurrentSettings(round_limit=0)
    assert lacks(islands) == []
    assert "5 players" in lacks(islands, 5)[0]
    assert "linked" in lacks(board_of({"a": "", "b": ""}))[0]
    (lack,) = GAME.lacks(islands, endless, 2)
    assert lacks(islands, settings=endless.model_copy(update=lack.switch_off)) == []


def test_a_game_has_two_to_eight_players():
    with pytest.raises(Refusal, match="2 to 8"):
        GAME.begin(usual_setup(GAME, Random(0), 1))


@pytest.mark.parametrize("players", [2, 8])
def test_long_lists_of_countries_are_left_to_the_details(players):
    trial = dealt(players)
    for _ in range(2 * players):  # Everybody is away for the muster and for round 1.
        trial.play.stand_in(trial.waiting()[0])
    trial.answer(GM, "reveal")
    errand(trial, Departure, "red")
    if players < 8:
        errand(trial, Arrival, Newcomer(name="Cleo", places=trial.world.held(NEUTRAL)))
    lines = trial.play.say.lines
    told = [line for line in lines if line.depth != "detail"]
    assert max(sum(name in line.text for name in trial.world.board.at) for line in told) <= MOST_NAMED
    mustered = {place for line in lines if line.rule == "C3" for place in line.places}
    assert mustered and all(any(p in line.text for line in lines if line.rule == "C3") for p in mustered)
    if players == 2:
        assert "Red is dealt 21 countries." in [line.text for line in told]
        assert any("adds 19 units in 19 countries." in line.text for line in told)
