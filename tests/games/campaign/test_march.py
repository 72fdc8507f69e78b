"""Orders, the march and sight."""

import pytest

from referee import kit
from referee.games.campaign.rules.contacts import Settle
from referee.games.campaign.rules.march import Go
from referee.games.campaign.rules.orders import Merge, Sheet, Split
from referee.games.campaign.screens.maps import side_map
from referee.games.campaign.umpire.editing import Correct
from referee.table import seats
from tests.games.campaign.helpers import AtTable, Campaign, force


def test_o03_a_place_costs_one_to_enter_unless_the_scenario_says_more():
    game = Campaign(sites={"Cot": {"cost": 2}}, Foot=force("red Ash"), Horse=force("red Ash", speed=3))
    assert game.march(Foot="Bay Cot", Horse="Bay Cot").at == {"Foot": "Bay", "Horse": "Cot"}


def test_o04_allies_pass_through_one_another_and_an_allys_ally_is_an_enemy():
    allies = [["red", "blue"], ["blue", "green"]]
    forces = {"Foot": force("red Ash", speed=3), "Ally": force("blue Bay"), "Host": force("green Cot")}
    assert Campaign(sides=3, allies=allies, **forces).march(Foot="Bay Cot Dun").contacts == {
        "Cot": ["Foot", "Host"]
    }


def test_o04_the_umpires_own_forces_march_and_are_everybodys_enemies():
    game = Campaign(Foot=force("red Ash"), Bandits=force("neutral Cot")).order()
    assert game.answer(Go(routes={"Bandits": ["Bay", "Ash"]})).contacts == {"Ash": ["Bandits", "Foot"]}


def test_o04_the_umpire_makes_and_breaks_an_alliance():
    game, change = Campaign(), kit.Change(at="side/red", fact="allies", value="blue")
    assert game.do(Correct(), change).world.friends("blue") == {"red", "blue"}
    assert game.do(Correct(), change).world.friends("blue") == {"blue"}


def test_o06_a_march_is_two_taps_and_shows_how_far_it_gets_each_turn(table):
    game = AtTable(table, sites={"Dun": {"cost": 3}}, Foot=force("red Ash"))
    game.tap("red", "@Ash")
    assert game.screen("red").in_hand.form.lit == ["Bay", "Cot"]
    game.tap("red", "@Elm")
    screen = game.screen("red")
    assert "From Ash to Cot this turn, Elm in turn 3" in repr(screen.in_hand.form.blocks)
    assert [(arrow.target, arrow.text) for arrow in screen.scene.arrows if arrow.text] == [
        ("Cot", "T1"),
        ("Elm", "T3"),
    ]


def test_o06_an_unfinished_route_is_offered_again_and_words_reach_the_umpire(table):
    game = AtTable(table, Foot=force("red Ash"))
    game.tap("red", "@Ash", "@Elm", words="Dig in at the end.")
    game.lock()
    assert "Dig in at the end." in repr(game.screen(kit.GM).in_hand.form)
    game.tap(kit.GM, "March", "Send the reports")
    assert "From Cot to Elm this turn" in repr(game.screen("red").in_hand.form.blocks)


@pytest.mark.parametrize(
    ("sheet", "cause"),
    [
        (Sheet(routes={"Foot": ["Cot"]}), "Foot can't go from Ash to Cot"),
        (Sheet(routes={"Foot": ["Zed"]}), "can't go from Ash to Zed"),
        (Sheet(routes={"Host": ["Gap"]}), "no such force"),
        (Sheet(routes={"Nobody": []}), "no such force"),
        (Sheet(regroups=[Merge(force="Foot", into="Horse")]), "in one place"),
        (Sheet(regroups=[Split(force="Foot", name="All", taken=[10])]), "some to stay"),
        (Sheet(regroups=[Split(force="Foot", name="More", taken=[11])]), "doesn't have"),
    ],
)
def test_o06_impossible_orders_are_refused_with_the_cause(sheet, cause):
    game = Campaign(Foot=force("red Ash"), Horse=force("red Bay"), Host=force("blue Hay"))
    with pytest.raises(kit.RuleError, match=cause):
        game.answer(sheet)


def test_o06_a_merged_force_keeps_the_slower_pace_and_a_split_gives_the_quicker_back():
    game = Campaign(Foot=force("red Ash", 20), Horse=force("red Ash", 5, speed=4, sight=2))
    game.answer(Sheet(regroups=[Merge(force="Horse", into="Foot")])).answer(Sheet()).answer(Go()).answer(
        "send"
    )
    assert [(f.strength, f.speed, f.sight) for f in game.world.forces.values()] == [(25, 2, 2)]
    split = Split(force="Foot", name="Scouts", taken=[0, 5])
    game.answer(Sheet(regroups=[split], routes={"red-2-0": ["Bay", "Cot", "Dun"]})).answer(Sheet()).answer(
        Go()
    )
    assert [(f.name, f.strength, f.at) for f in game.world.forces.values()] == [
        ("Foot", 20, "Ash"),
        ("Scouts", 5, "Dun"),
    ]


def test_o06_orders_that_an_edit_overtakes_stay_locked_and_are_dropped():
    game = Campaign(Foot=force("red Ash"), Horse=force("red Ash"))
    game.answer(Sheet(routes={"Foot": ["Bay"], "Horse": ["Bay"]}))
    game.do(Correct(), kit.Change(at="force/Foot", fact="Or to the place called", value="fen"))
    assert [question.key for question in game.waiting()] == ["blue"]
    assert game.answer(Sheet()).answer(Go()).answer("send").at == {"Foot": "Fen", "Horse": "Bay"}
    assert "overtook" in game.report("red")["Marches"][0]


def test_o07_the_umpire_amends_an_order_and_steps_through_the_march(table):
    game = AtTable(table, Foot=force("red Cot"))
    game.tap("red", "@Cot", "@Ash")
    game.lock()
    game.tap(kit.GM, "@Cot", "@Elm", "One impulse")
    assert game.world.forces["Foot"].at == "Dun"
    game.tap(kit.GM, "March on")
    assert game.world.forces["Foot"].at == "Elm"


def test_o08_a_slow_force_moves_in_the_first_impulses():
    game = Campaign(Foot=force("red Ash", speed=1), Horse=force("blue Hay", speed=3))
    game.order(Foot="Bay Cot", Horse="Gap Fen Elm")
    steps = [tuple(game.answer(Go(one_impulse=True)).at.values()) for _ in range(3)]
    assert steps == [("Bay", "Gap"), ("Bay", "Fen"), ("Bay", "Elm")] and game.asked == "Reports"


@pytest.mark.parametrize(
    ("second", "ends"), [({}, "Cot"), ({"Foot": "Cot Dun"}, "Cot"), ({"Foot": "Ash"}, "Bay")]
)
def test_o09_points_are_kept_unless_the_next_place_changes(second, ends):
    game = Campaign(sites={"Ash": {"cost": 4}, "Cot": {"cost": 4}}, Foot=force("red Bay"))
    assert game.turn(Foot="Cot").turn(**second).at == {"Foot": ends}


def test_o09_a_contact_costs_a_force_its_points():
    game = Campaign(sites={"Ash": {"cost": 3}}, Foot=force("red Bay"), Host=force("blue Dun"))
    assert game.march(Foot="Ash", Host="Cot Bay").world.forces["Foot"].spent == 0


def test_o10_only_enemies_who_would_cross_in_one_impulse_meet_on_the_border():
    forces = {"Foot": force("red Bay"), "Host": force("blue Cot")}
    assert Campaign(**forces).march(Foot="Cot", Host="Bay").contacts == {"Bay|Cot": ["Foot", "Host"]}
    uphill = Campaign(sites={"Cot": {"cost": 2}}, **forces)
    assert uphill.march(Foot="Cot", Host="Bay").contacts == {"Bay": ["Foot", "Host"]}


@pytest.mark.parametrize(("cost", "contacts"), [(1, {}), (2, {"Bay": ["Foot", "Host"]})])
def test_o11_enemies_that_begin_together_part_only_in_the_first_impulse(cost, contacts):
    game = Campaign(sites={"Ash": {"cost": cost}}, Foot=force("red Bay"), Host=force("blue Bay"))
    assert game.march(Foot="Ash").contacts == contacts


def test_o12_the_umpire_takes_contacts_in_any_order():
    game = Campaign(Foot=force("red Bay"), Host=force("blue Cot"), Raiders=force("blue Ash"))
    game.march(Foot="Cot", Host="Bay", Raiders="Bay")
    with pytest.raises(kit.RuleError, match="no contact"):
        game.answer(Settle(site="Hay", way="leave"))
    assert game.answer(Settle(site="Bay|Cot", way="leave")).asked == "Contacts"
    assert game.answer(Settle(site="Bay", way="leave")).asked == "Reports"


def test_o13_a_force_that_only_passes_within_sight_is_seen():
    game = Campaign(Watch=force("red Ash"), Horse=force("blue Cot", speed=4, sight=0))
    assert game.seen("red") == {}
    assert game.march(Horse="Bay Cot Dun Elm").seen("red") == {"Horse": ("Bay", 1, "10+")}
    assert game.seen("blue") == {}


def test_o13_with_no_hidden_movement_every_force_is_seen_and_on_the_rooms_map():
    game = Campaign({"hidden": False}, Watch=force("red Ash"), Horse=force("blue Hay")).turn(Horse="Gap")
    assert game.seen("red") == {"Horse": ("Gap", 2, "10+")}
    assert {seen.at for seen in game.world.published.sightings.values()} == {"Ash", "Gap"}


@pytest.mark.parametrize(
    ("exact", "strength", "size"),
    [(False, 9, "<10"), (False, 24, "10+"), (False, 70, "50+"), (True, 24, "24")],
)
def test_o14_a_sighting_gives_a_size_band_and_no_name(exact, strength, size):
    game = Campaign({"exact": exact}, Watch=force("red Ash"), Host=force("blue Bay", strength))
    assert game.seen("red") == {"Host": ("Bay", 1, size)} and "Host" not in game.shown("red")


def test_o14_a_contact_gives_the_units_to_allies_too():
    forces = {"Foot": force("red Ash"), "Host": force("blue Bay", 37)}
    game = Campaign(sides=4, allies=[["red", "green"]], **forces).march(Foot="Bay")
    assert ["Foot 37" in game.shown(seat) for seat in ("red", "green", "yellow", None)] == [
        True,
        True,
        False,
        False,
    ]


def test_o14_a_sighting_follows_a_players_change_of_name(table):
    game = AtTable(table, Foot=force("red Ash"), Host=force("blue Ash"))
    seats.rename(table, game.game, "blue", "Boris")
    assert "Boris, Host: Foot 10 (in sight)" in game.screen("red").scene.spots["Ash"].notes


def test_o14_a_last_sighting_fades_and_gives_its_age():
    game = Campaign(Watch=force("red Ash"), Host=force("blue Bay")).turn(Host="Cot Dun").turn()
    spot = side_map(game.world, "red").spots["Bay"]
    assert [(token.text, token.faint) for token in spot.tokens] == [("T1", True)]
    assert "last seen in turn 1, 2 turns ago" in spot.notes[-1]
