from collections import Counter
from random import Random

import pytest
from pydantic import ValidationError

from referee.boards.shipped import shipped_board
from referee.engine.asks import Decision, Draw
from referee.engine.errors import Refusal, RuleError
from referee.engine.world import GM, Player
from referee.games.ayla.budget import Budget
from referee.games.ayla.errands import Arrive, EndNow, Leave
from referee.games.ayla.game import GAME
from referee.games.ayla.movement import March
from referee.games.ayla.orders import END
from referee.games.ayla.settings import AylaSettings
from referee.games.ayla.stands import HC, HI, MI, PIKES
from referee.games.ayla.turn import Deal, NewTurn, new_world
from referee.games.ayla.world import capital
from referee.lab.match import Match, usual_setup
from tests.games.ayla.helpers import BOARD, at, attacking, hang, is_moving, moving, position, trial


def campaign(seed, players=4, preset="plain", board=None, listening=False, **changes):
    settings = GAME.preset(preset).settings.model_copy(update=changes)
    return Match(
        GAME,
        GAME.begin(usual_setup(GAME, Random(seed), players, settings, board)),
        seed=seed,
        listening=listening,
    )


def test_1_9_10_y1_the_shipped_board_has_eighteen_kingdoms_with_ito_one_province_from_ayla():
    board = shipped_board("ayla")
    assert Counter(map(len, board.members.values())) == {1: 1, 2: 7, 3: 7, 4: 3}
    assert len(board.members["Ito"]) == 1
    ours, theirs = (set(board.neighbours[capital(board, kingdom)]) for kingdom in ("Ayla", "Ito"))
    assert capital(board, "Ito") not in ours and ours & theirs
    assert GAME.lacks(board, AylaSettings(), 6) == []


@pytest.mark.parametrize("players", [1, 7])
def test_y1_two_to_six_play(players):
    with pytest.raises(Refusal, match="2 to 6"):
        campaign(0, players)


def test_7_21_y20_y29_homes_are_dealt_and_unspent_points_become_gold():
    world = new_world(usual_setup(GAME, Random(0), 2))
    game = trial(world, Deal(seats=world.seats))
    assert len(game.question(Draw).ask.deck) == 18
    game.draw("Ayla", "Ito")
    home = capital(world.board, "Ayla")
    for wrong in (Budget(recruits={home: [HC] * 3}), Budget(recruits={"Ito": [MI]}), Budget(gift=5)):
        with pytest.raises(RuleError):
            game.answer("red", wrong)
    game.answer("red", Budget(recruits={home: [HC, HI, HI]}))
    game.tap("blue", "Heavy cavalry/+", "Lock in")
    assert [(realm.gold, realm.ito) for realm in world.realms.values()] == [(20, False), (70, True)]
    assert (at(game, home), at(game, "Ito")) == ("red 1 HC, 2 HI", "blue 1 HC")


def test_y13_y40_a_turn_runs_in_order_recruits_move_at_once_and_the_lead_passes_round():
    world = position(homes=("Ayla", "Bor", "Dun"))
    world.turn, world.unrest = 0, 6
    game, seen = trial(world, NewTurn()), []
    while world.turn < 3:
        question = game.waiting()[0]
        name = type(question.step).__name__
        seen.append(question.ask.seat if name == "March" else name)
        if name == "Spend":
            seat = question.ask.seat
            bands = int(seat == "red" and world.turn == 1)
            game.answer(seat, Budget(recruits={world.realms[seat].home: [MI]}, bands=bands))
        elif name == "Wander":
            game.draw("Eye")
        elif name == "March":
            game.answer(question.ask.seat, END)
        else:
            game.roll(*[10] * len(question.ask.pools))
    logistics = ["Income"] * 3 + ["Spend"] * 3
    first = [*logistics, "Wander", "Desertion", "red", "blue", "green"]
    assert seen == [*first, *logistics, "Unrest", "Desertion", "blue", "green", "red"]


def test_y28_at_the_turn_limit_the_highest_rank_wins():
    world = position(Ito="red", settings={"turn_limit": 1})
    world.realms["blue"].rank = 1
    trial(world, NewTurn())
    assert world.winners == ["blue"]


def test_the_gm_can_end_the_game_at_once():
    game = moving(position(Ito="red 1 MI"))
    game.play.run_errand(EndNow(), True)
    assert game.world.winners == ["red"]


@pytest.mark.parametrize(("turn", "points"), [(1, 120), (3, 200), (9, 240)])
def test_y26_a_latecomer_gets_an_untouched_kingdom_more_points_and_the_lowest_rank(turn, points):
    world = position(Ayla="red 1 MI", Ito="neutral 1 P", Cam="red")
    world.turn, world.realms["red"].rank, world.realms["blue"].rank = turn, 2, 1
    game = moving(world, NewTurn())
    for wrong in (
        Player(seat="red", name="Dana"),
        Player(seat="gm", name="Dana"),
        Player(seat="teal", name="red"),
    ):
        with pytest.raises(Refusal):
            game.play.run_errand(Arrive(), wrong)
    game.play.run_errand(Arrive(), Player(seat="teal", name="Dana"))
    assert list(game.question(Draw).ask.deck) == ["Dun", "Eye"]
    game.draw("Eye")
    game.answer("red", END)
    assert world.turn == turn and world.locked("Eye")
    game.answer("teal", Budget(recruits={"Eye": [PIKES]}))
    realm = world.realms["teal"]
    assert (at(game, "Eye"), realm.rank, realm.gold, world.turn) == ("teal 1 P", 1, points, turn + 1)
    assert "teal" in [question.ask.seat for question in game.waiting()]


def test_y41_a_leavers_land_turns_neutral_even_in_mid_battle():
    world = hang(
        position(homes=("Ayla", "Bor", "Dun"), Ash="red 1 HC", Ayla="red 1 P", Bay="blue 1 MI"),
        "red",
        "Ayla",
        "Alder",
        "1 MI",
    )
    game = attacking(world)
    game.play.run_errand(Leave(), "red")
    assert (at(game, "Ayla"), at(game, "Bay"), world.hung, world.battles) == (
        "neutral 1 P",
        "blue 1 MI",
        {},
        {},
    )
    assert world.in_play() == ["blue", "green"] and not game.waiting()


@pytest.mark.parametrize(("preset", "players"), [("plain", 2), ("short", 6), ("tuned", 4)])
def test_bots_crown_a_king_and_keep_to_the_stacking_limit(preset, players):
    match = campaign(1, players, preset)
    while match.step_bots({}):
        assert all(
            len(match.world.stands_at(place)) <= 5 for place in [*match.world.provinces, *match.world.hung]
        )
    assert [match.world.realms[seat].rank for seat in match.world.winners] == [4]


def test_the_bot_beats_three_who_play_at_random():
    for seed in range(4):
        match = campaign(seed, preset="short")
        match.play_out(["" if n == seed else "random" for n in range(4)])
        assert match.world.winners == [match.world.seats[seed]]


@pytest.mark.parametrize(
    ("habit", "tag"), [("roads", "road"), ("outlaws", "sponsor"), ("peacekeeping", "gift")]
)
def test_only_the_bot_with_a_habit_has_it(habit, tag):
    match = campaign(2, listening=True, turn_limit=5, unrest_starts=3)
    match.play_out(["", habit, "", ""])
    assert {line.seats[0] for line in match.play.say.lines if line.tag == tag} == {"blue"}


def test_the_bot_never_reads_a_rivals_treasury():
    match = campaign(3, turn_limit=4)
    while questions := match.waiting():
        if isinstance((question := questions[0]).ask, Decision):
            other = match.world.model_copy(
                update={"realms": {s: r.model_copy() for s, r in match.world.realms.items()}}
            )
            for seat, realm in other.realms.items():
                realm.gold += 500 * (seat != question.ask.seat)
            answers = [GAME.bot(w, question.step, question.key, Random(0), "") for w in (match.world, other)]
            assert answers[0] == answers[1]
        match.step_bots({})


@pytest.mark.parametrize("players", [2, 6])
@pytest.mark.parametrize("strip", ["nothing", "kingdoms", "links"])
def test_any_board_can_be_made_to_suit_and_bots_finish_on_it(strip, players):
    board = shipped_board("world")
    gone = {"kingdoms": {"continent": ""}, "links": {"neighbours": []}, "nothing": {}}[strip]
    board = board.changed(territories=[t.model_copy(update=gone) for t in board.territories], sea_lanes=[])
    lacks = GAME.lacks(board, AylaSettings(), players)
    with pytest.raises(Refusal, match="doesn't suit"):
        campaign(0, players, board=board)
    board = lacks[0].fill(board)
    assert GAME.lacks(board, AylaSettings(), players) == []
    assert campaign(0, players, board=board, turn_limit=6).play_out()


def test_a_small_board_offers_easier_ranks_and_a_tiny_one_is_refused():
    def part(count):
        kept = [t.id for t in BOARD.territories[:count]]
        cut = [
            t.model_copy(update={"neighbours": [n for n in t.neighbours if n in kept]})
            for t in BOARD.territories
        ]
        return BOARD.changed(territories=cut[:count])

    (lack,) = GAME.lacks(part(6), AylaSettings(), 2)
    assert GAME.lacks(part(6), AylaSettings(**lack.switch_off), 2) == []
    split = GAME.lacks(part(6), AylaSettings(), 5)[0].fill(part(6))
    assert sum(map(bool, split.members.values())) == 5
    assert [(lack.fill, lack.switch_off) for lack in GAME.lacks(part(3), AylaSettings(), 4)] == [(None, {})]


@pytest.mark.parametrize(
    "wrong",
    [
        {"prices": {HC: 30}},
        {"rank_gold": [1]},
        {"income_bands": [9, 8, 7, 6]},
        {"unrest_falls": 60},
        {"hits_on": 0},
    ],
)
def test_settings_that_cannot_be_played_are_refused(wrong):
    with pytest.raises(ValidationError):
        AylaSettings(**wrong)


def test_the_gms_first_errand_is_the_correction_and_a_missing_mover_stands_still():
    game = moving(position(Ayla="red 1 MI"))
    assert GAME.errands(game.world, GM)[0].title == "Correct" and is_moving(game)
    assert March(seat="red").stand_in(game.world, "move") == END
