import pytest

from referee.engine.errors import Refusal
from referee.games.risk.umpire.corrections import Correct
from tests.games.risk.helpers import INDIAN, PACIFIC, WIN, correct, navy, play


def test_a_territory_is_corrected_by_one_tap_on_it_and_one_on_the_change_and_the_difference_is_logged():
    table = correct(play(Ural="red 3"), "@Ural", "Infantry/+5")
    assert table["Ural"] == "red 8 infantry"
    (line,) = [line for line in table.play.say.lines if line.tag == "correction"]
    assert "3 infantry" in line.why and "8 infantry" in line.text and line.places == ["Ural"]
    assert line.event.subject == "Ural"


def test_every_kind_of_piece_and_state_can_be_set():
    table = play(Brazil="red 1", Peru="blue 1, 1 general", hqs={"blue": "Peru"})
    correct(
        table,
        "@Brazil",
        "Owner/Blue",
        "Add/Cavalry",
        "Cavalry (5 strong)/− chip",
        "Add/Cannon",
        "Cannon/Down",
    )
    correct(
        table,
        "@Brazil",
        "Add/General",
        "General/+ report",
        "Cities/+",
        "Raided by/Red",
        "Were attacked/Yes",
    )
    correct(table, "@Brazil", "HQ/Here", "Cannon towards Peru/Add one", "Ships to North Africa/+")
    correct(table, f"@{INDIAN}", "Put a ship here/Red", "Add/Cannon", "Has escaped/Yes")
    correct(table, "Blue/+", "Blue/+#2")
    world, land = table.world, table.world.lands["Brazil"]
    assert table["Brazil"] == "blue 1 infantry, 1 cannon, 1 cavalry of 4, 1 general" and land.strength == 6
    assert (table["Peru"], world.hq_of("blue"), land.cities, land.reports) == (
        "blue 1 infantry",
        "Brazil",
        1,
        1,
    )
    assert land.raiders.attacked and world.guns[0].target == "Peru" and world.ships["red"].safe
    assert table.ships_on("Brazil", "North Africa") == {"red": 1} and world.ships["red"].armed
    assert world.confirmed["blue"] == world.built["blue"] == 1
    ids = [piece.id for _, force in world.forces() for piece in force.pieces] + [world.guns[0].piece.id]
    assert len(set(ids) - {0}) == len(ids)


def test_f17_a_correction_in_mid_battle_changes_the_dice_or_ends_the_battle():
    table = play(Ural="red 9", China="blue 1").attack("Ural", "China")
    assert correct(table, "@China", "Add/Cannon").dice == (3, 3)
    assert correct(table, "@China", "Owner/Red").asking == ("red", "Battles") and not table.world.battles
    table = play(Ural="red 9", China="blue 1").attack("Ural", "China").throw(WIN)
    assert (
        correct(table, "@China", "Infantry/+").asking == ("red", "Battles")
        and table["China"] == "blue 1 infantry"
    )


def test_the_gm_can_lift_what_a_turn_has_used_up():
    table = play("fortification", Ural="red 3", China="red 1").move("Ural", "China", "2")
    correct(table, "This turn/Forget its moves, raids and attacks")
    assert table.move("China", "Ural", "2")["Ural"] == "red 3 infantry"


@pytest.mark.parametrize(
    ("at", "fact", "value"),
    [
        ("Atlantis", "owner", "red"),
        ("Ural", "owner", "pink"),
        ("Peru", "/infantry", 1),
        ("Ural", "red/infantry", 9_999),
        ("Ural", "piece/1", "− chip"),
        ("Ural", "piece/1", "− report"),
        ("Ural", "piece/2", "+ chip"),
        ("Ural", "add/blue", "courier"),
        ("Ural", "hq", "blue"),
        ("Ural", "ship", "red"),
        ("Ural", "navy/China/red", 1),
        ("Ural", "guns/Peru", "add"),
        ("", "cards/pink", 1),
    ],
)
def test_a_correction_that_is_no_position_is_refused(at, fact, value):
    table = play(Ural="red 3, 1 cannon, 1 cavalry", raiders={"Ural": "blue 1 cavalry"})
    before = table.world.model_dump()
    with pytest.raises(Refusal):
        table.errand(Correct(), {"at": at, "fact": fact, "value": value})
    assert table.world.model_dump() == before


def test_raiders_put_in_during_their_owners_attack_join_the_garrison_when_it_succeeds():
    table = correct(play(Ural="red 4", China="blue 1").attack("Ural", "China"), "@China", "Raided by/Red")
    assert table.throw(WIN)["China"] == "red 3 infantry, 1 cavalry of 5" and table.raiders("China") is None


def test_border_guns_navies_and_ships_can_be_turned_moved_and_taken_off():
    table = play(Brazil="red 1", navies=[navy("red", "North Africa", "Brazil")], ships={"red": (INDIAN, 2)})
    correct(table, "@Brazil", "Ships to North Africa/This end", "Cannon towards Peru/Add one")
    correct(table, "@Peru", "Red's cannon aimed at Peru/Turn round", f"@{PACIFIC}", "Put a ship here/Red")
    (afloat,), (gun,) = table.world.navies["Brazil|North Africa"], table.world.guns
    assert (afloat.port, gun.target, table.ship("red")) == ("Brazil", "Brazil", (PACIFIC, "2 infantry"))
    correct(table, f"@{PACIFIC}", f"Came from/{INDIAN}")
    assert table.world.ships["red"].came_from == INDIAN and "changes nothing" not in table.said()
    correct(table, f"@{PACIFIC}", "Infantry/−", "Infantry/−", "@Brazil", "Ships to North Africa/−")
    correct(table, "@Brazil", "Red's cannon aimed at Brazil/Remove")
    assert not (table.world.ships or table.world.navies or table.world.guns)


@pytest.mark.parametrize(
    ("more", "fault"),
    [
        ({"raiders": {"Ural": "blue 1"}}, "all mounted"),
        ({"raiders": {"Ural": "red 1 cavalry"}}, "somebody else's"),
        ({"raiders": {"Ural": "pink 1 cavalry"}}, "need an owner"),
        ({"reports": {"pink": 1}}, "need an owner"),
        ({"hqs": {"blue": "Ural"}}, "enemy's territory"),
        ({"hqs": {"pink": "Peru"}}, "belongs to a player"),
        ({"ships": {"red": ("Ural", 1)}}, "oceans"),
        ({"navies": [navy("red", "Ural", "China")]}, "sea lane"),
        ({"navies": [navy("red", "Brazil", "North Africa")] * 2}, "one navy"),
    ],
)
def test_a_case_that_is_no_position_is_refused(more, fault):
    with pytest.raises(Refusal, match=fault):
        play(Ural="red 3", **more)
