"""Y43: the club's own kinds of stand work wherever the author's do."""

import json
from collections import Counter
from random import Random

import pytest
from pydantic import ValidationError

from referee.cli.main import run
from referee.engine.asks import Decision, Roll
from referee.engine.blocks import Row, walk
from referee.engine.errors import Refusal, RuleError, first_fault
from referee.engine.world import GM
from referee.games.ayla.game import GAME
from referee.games.ayla.rules.budget import Budget
from referee.games.ayla.rules.own_troops import OwnTroop
from referee.games.ayla.rules.spending import Spend
from referee.games.ayla.rules.stands import HC, HI, MC, MI, PIKES
from referee.games.ayla.screens.primer import primer
from referee.games.ayla.settings import AylaSettings
from referee.games.ayla.umpire.cases import adjudicate
from referee.games.ayla.umpire.corrections import Correct
from referee.games.ayla.umpire.from_position import FromPosition
from referee.games.ayla.umpire.tray_melee import FightMelee, Tray
from referee.kit.game import Setup
from referee.kit.match import Match, usual_setup
from referee.kit.painting.position import Position, Stack
from referee.kit.primer import MOST_WORDS
from referee.lab.bench import Experiment, run_bench
from tests.games.ayla.helpers import (
    BOARD,
    OWN_TROOPS,
    at,
    attacking,
    give_orders,
    hang,
    marching,
    moving,
    order,
    position,
    run_errand,
    score,
    trial,
)
from tests.support.positions import arrange, start
from tests.support.wooden import tick_all, told

CLUB = {"own_troops": OWN_TROOPS}
SETTINGS = AylaSettings(**CLUB)


def kind(name, **fields):
    return {"name": name, "price": 10, "dice": 1, **fields}


def test_y43_they_are_bought_at_their_price_and_drawn_with_their_icon():
    game = trial(position(settings=CLUB), Spend(seats=["red"]))
    game.world.realms["red"].gold = 120
    details = {row.label: row.detail for row in walk(game.form("red").blocks) if isinstance(row, Row)}
    assert details["Elephants"] == "45 gold · 5 dice · takes 3 hits"
    assert details["Engines"] == "25 gold · 5 dice · takes 1 hit · never moves"
    with pytest.raises(RuleError, match="no dragons"):
        game.answer("red", Budget(recruits={"Ayla": ["dragons"]}))
    game.tap("red", "Elephants/All", "Engines/+", "Lock in")
    assert (at(game, "Ayla"), game.world.realms["red"].gold) == ("red 2 EL, 1 EN", 5)
    spot = GAME.view(game.world, None, {}).scene.spots["Ayla"]
    assert [(token.icon, token.text) for token in spot.tokens] == [("elephant", "2"), ("engine", "")]
    assert "Red: 2 elephants and 1 engine" in spot.notes


@pytest.mark.parametrize(
    ("hits", "left"), [(1, "1 EN, 1 HC, 1 HI, 1 LC"), (3, "1 HC, 1 HI, 1 MI"), (4, "1 HI, 1 MC, 1 MI")]
)
def test_y43_hits_go_to_the_clubs_kinds_first_in_the_order_listed(hits, left):
    game = attacking(position(settings=CLUB, Ash="red 2 EL", Bay="blue 1 HC, 1 EN, 1 LC, 1 EL"))
    assert [pool.count for pool in game.question(Roll).ask.pools] == [10, 14]
    score(game, hits, 0)
    assert at(game, "Bay") == f"blue {left}"


def test_y43_a_player_can_move_them_in_the_standing_order_or_place_hits_on_them():
    game = attacking(position(settings=CLUB, Ash="red 1 EL, 1 LC", Bay="blue 1 EN, 1 HC"))
    give_orders(game, "blue", "Heavy cavalry/Sooner")
    give_orders(game, "red", "Hits/Ask me")
    score(game, 1, 1)
    game.tap("red", "Hit/Light cavalry")
    assert at(game, "Bay") == "blue 1 EN, 1 MC"
    assert game.world.battles["Bay"].stands == ["elephants", MI]


def test_y43_one_that_does_not_move_neither_marches_nor_retreats():
    with pytest.raises(RuleError, match="Engines never leave"):
        order(moving(position(settings=CLUB, Ash="red 1 EN, 1 LC")), "Ash", "Bay", "1 EN")
    game = attacking(position(settings=CLUB, Ash="red 1 HC", Bay="blue 1 EN, 1 EL"))
    score(game, 0, 0)
    game.tap("red", "Fight on")
    game.tap("blue", "@Bor")
    assert at(game, "Bor") == "blue 1 EL" and "1 engine can't get away" in game.said()


def test_y43_a_table_battle_takes_their_hits_down_their_own_chain():
    game = attacking(position(settings=CLUB, Ash="red 2 EL", Bay="blue 1 EN"), how="typed")
    briefing = game.question(Decision, GM).step.engagement.briefing(game.world)
    assert [(troops.count, troops.icon) for troops in briefing.armies[0].troops] == [(3, "elephant")] * 2
    assert "Engines can't retreat: they are lost with the field." in briefing.notes
    game.answer(GM, {"winner": 0, "losses": [{"0": 1, "1": 2}, {"0": 1}]})
    assert at(game, "Bay") == "red 1 HI, 1 MI"


def test_y43_the_gm_can_correct_them_and_start_from_a_position_with_them():
    game = moving(position(settings=CLUB, Ayla="red 1 MI"))
    run_errand(game, Correct(), "@Ayla", "Elephants/+")
    assert at(game, "Ayla") == "red 1 EL, 1 MI"

    world, _ = GAME.from_position(Setup(game.world.players, SETTINGS, BOARD))
    game = trial(world, FromPosition())
    stacks = [
        Stack(place="Ayla", owner="red", counts={"elephants": 2}),
        Stack(place="Bor", owner="blue", counts={"engines": 1, HC: 1}),
    ]
    game.answer(GM, Position(stacks=stacks))
    assert (at(game, "Ayla"), at(game, "Bor")) == ("red 2 EL", "blue 1 EN, 1 HC")


def test_y43_the_list_for_the_table_names_them_even_after_the_club_drops_them(table):
    game = start(table, "ayla", settings=SETTINGS)
    arrange(table, game, marching("2 EL, 1 EN"))
    assert "2 elephants, 1 engine" in str(told(table, game))
    tick_all(table, game)

    def drop(world):
        world.replace("Ayla", [HI])
        world.settings = AylaSettings()

    arrange(table, game, drop)
    assert "2 elephants and 1 engine for 1 heavy infantry" in str(told(table, game))


def test_y43_the_tray_fights_with_them():
    tray = trial(Tray(players=[], settings=SETTINGS), FightMelee())
    assert "attackers/engines" not in [button.key for button in tray.form(GM).buttons()]
    tray.tap(GM, "attackers/elephants", "defenders/engines", "Roll")
    score(tray, 1, 1)
    assert "swap 1 elephant for 1 heavy infantry" in tray.said() and "attacker beats" in tray.said()


def test_y43_cases_and_the_command_line_take_their_names(capsys):
    case = {
        "game": "ayla",
        "settings": CLUB,
        "players": {"a": {"home": "Ayla", "gold": 60}, "b": {"home": "Ito"}},
        "phases": ["spending"],
        "spending": {"a": {"recruits": {"Ayla": "1 Elephant and 1 lc"}}},
    }
    assert adjudicate(case)["position"]["Ayla"] == ["a", "1 EL, 1 LC"]
    club = ["--set", f"own_troops={json.dumps(OWN_TROOPS)}", "--json"]
    assert run(["roll", "melee", "--attack", "el", "--defend", "Engine", "--dice", "1999919999", *club]) == 0
    assert json.loads(capsys.readouterr().out)["attacker"] == [HI]


@pytest.mark.parametrize("name", ["Éléphants", "слоны", "King's guard", "bow and spear", "12-pounders"])
def test_y43_any_name_can_be_written_in_an_army(name):
    roster = AylaSettings(own_troops=[kind(name)]).roster
    short = roster.troops[name].short
    assert roster.read(f"2 {name.upper()}, 1 HC + {short.lower()}") == sorted([name] * 3 + [HC])


@pytest.mark.parametrize(
    ("troops", "cause"),
    [
        ([kind("hydras", becomes="hydras")], "hits turn hydras into hydras again, so the chain never ends"),
        (
            [kind("cats", becomes="Dogs"), kind("dogs", becomes="mice"), kind("mice", becomes="dogs")],
            "hits turn dogs into mice, then dogs again",
        ),
        ([kind("cats", becomes="kittens")], "“kittens”, which is no kind of stand"),
        ([kind("Pike")], "“Pike” already means pikes"),
        ([kind("cats"), kind("CATS")], "already means cats"),
        ([kind("horse cops", short="hc")], "“hc” already means heavy cavalry"),
        ([kind("cats", short="C4")], "letters only"),
        ([kind(" ")], "needs a name"),
        ([kind("road")], "something else on the table"),
        ([kind("cats", dice=0)], "1 or more"),
        ([kind("cats", icon="cat")], "elephant"),
        ([{"name": "cats", "dice": 1}], "price: it is missing"),
    ],
)
def test_y43_troops_that_cannot_be_played_with_are_refused_with_the_cause(troops, cause):
    with pytest.raises(ValidationError) as caught:
        AylaSettings(own_troops=troops)
    assert cause in first_fault(caught.value)


def test_y43_a_hit_may_lead_to_a_later_kind_by_either_name_and_short_names_never_clash():
    troops = [kind("horse companions", becomes="hob"), kind("hobilars", short="Hob", becomes="Pike")]
    roster = AylaSettings(own_troops=troops).roster
    assert roster.decline("horse companions") == ["horse companions", "hobilars", PIKES]
    assert roster.troops["horse companions"].short == "HO"


def test_y43_every_icon_on_offer_is_drawn():
    offered = {option.icon for option in OwnTroop.options("icon", [], None)} - {""}
    assert len(offered) >= 10 and offered <= GAME.icons.keys()


def test_y43_rules_cannot_change_under_stands_that_need_them():
    def refusal(world, **changes):
        troops = [troop | changes if troop["name"] == "elephants" else troop for troop in OWN_TROOPS]
        with pytest.raises(Refusal) as caught:
            GAME.check_settings(world, AylaSettings(own_troops=troops))
        return str(caught.value)

    world = position(settings=CLUB, Ash="red 1 EL", Bay="blue 1 MI")
    assert "no elephants, and some stand in Ash" in refusal(world, name="mammoths")
    GAME.check_settings(world, AylaSettings(own_troops=[OWN_TROOPS[0] | {"becomes": MC, "moves": False}]))
    assert "until the fight in Bay is over" in refusal(attacking(world).world, becomes=MC)
    assert "never get off" in refusal(hang(position(settings=CLUB), "red", "Ash", "Bay", "1 EL"), moves=False)


def test_a_save_with_stands_that_its_rules_lack_does_not_open():
    saved = moving(position(settings=CLUB, Ash="red 1 EL")).play.state.dump()
    assert GAME.load(saved, BOARD).dump() == saved
    saved["world"]["settings"]["own_troops"] = []
    with pytest.raises(ValidationError, match="no elephants"):
        GAME.load(saved, BOARD)


@pytest.mark.parametrize(("price", "bought"), [(30, True), (200, False)])
def test_y43_bots_buy_a_kind_that_is_worth_its_price_and_finish_the_game(price, bought):
    settings = AylaSettings(own_troops=[OWN_TROOPS[0] | {"price": price}, *OWN_TROOPS[1:]], turn_limit=4)
    match = Match(GAME, GAME.begin(usual_setup(GAME, Random(1), 3, settings)), seed=1)
    seen = Counter()
    while match.step_bots({"green": "random"}):
        seen.update(kind for force in match.world.forces("red").values() for kind in force)
    assert match.world.winners and bool(seen["elephants"]) == bought


@pytest.mark.parametrize(
    ("price", "habit", "bought"), [(70, "", False), (70, "always", True), (30, "never", False)]
)
def test_y43_the_bench_has_a_bot_that_always_buys_a_kind_and_one_that_never_does(price, habit, bought):
    settings = AylaSettings(own_troops=[OWN_TROOPS[0] | {"price": price}, *OWN_TROOPS[1:]], turn_limit=2)
    habit = habit and f"{habit} elephants"
    match = Match(GAME, GAME.begin(usual_setup(GAME, Random(1), 2, settings)), seed=1)
    seen = Counter()
    while match.step_bots({"red": habit}):
        seen.update(kind for force in match.world.forces("red").values() for kind in force)
    assert bool(seen["elephants"]) == bought
    if habit:
        (share,) = run_bench(Experiment("ayla", 1, 2, settings, habits=(habit,)), cores=0).by_habit
        assert share.title == f"{habit.split()[0].title()} buys elephants" and share.games == 1


def test_the_newcomers_card_has_the_clubs_first_kinds_as_far_as_its_words_go(table):
    own = [{"name": name, "price": 35, "dice": 5} for name in ("war elephants", "camels", "chariots")]
    game = start(table, "ayla", settings=AylaSettings.model_validate({"own_troops": own}))
    card = primer(table.position(game).world)
    assert [point.text for point in card.key[5:-1]] == ["War elephants, 5 dice", "Camels, 5 dice"]
    assert card.words <= MOST_WORDS
