import pytest

from referee.engine.errors import Refusal
from referee.games.risk.umpire.corrections import Correct
from tests.games.risk.helpers import INDIAN, WIN, correct, play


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
        "The raid/Were attacked",
    )
    correct(table, "@Brazil", "HQ/Here", "Cannon towards Peru/Add one", "Ships to North Africa/+")
    correct(table, f"@{INDIAN}", "Put a ship here/Red", "Add/Cannon", "The ship/Has escaped")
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
    "fix",
    [
        {"lands": {"Atlantis": {}}},
        {"lands": {"Ural": {"owner": "pink", "infantry": 1}}},
        {"lands": {"Ural": {"infantry": 1}}},
        {"lands": {"Ural": {"owner": "red", "pieces": [{"kind": "cannon", "strength": 3}]}}},
        {"lands": {"Ural": {"owner": "red", "infantry": 1, "raiders": {"owner": "blue", "infantry": 1}}}},
        {"lands": {"Ural": {"owner": "red", "infantry": 1, "hq": "blue"}}},
        {"ships": {"red": {"owner": "red", "ocean": "Ural", "infantry": 1}}},
        {"navies": {"China|Ural": []}},
        {
            "guns": [
                {
                    "owner": "red",
                    "origin": "Ural",
                    "target": "Peru",
                    "piece": {"kind": "cannon", "strength": 10},
                }
            ]
        },
        {"cards": {"pink": 1}},
    ],
)
def test_a_correction_that_is_no_position_is_refused(fix):
    table = play(Ural="red 3")
    before = table.world.model_dump()
    with pytest.raises(Refusal):
        table.errand(Correct(), fix)
    assert table.world.model_dump() == before


def test_raiders_put_in_during_their_owners_attack_join_the_garrison_when_it_succeeds():
    table = correct(play(Ural="red 4", China="blue 1").attack("Ural", "China"), "@China", "Raided by/Red")
    assert table.throw(WIN)["China"] == "red 3 infantry, 1 cavalry of 5" and table.raiders("China") is None
