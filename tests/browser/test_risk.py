"""Risk at a real table: a raid, a cannon's move and a landing from the sea, on two phones and the console."""

import pytest

from referee.boards.shipped import shipped_board
from referee.games.risk.rules.turn import rest_of_turn
from tests.games.risk.helpers import INDIAN, play
from tests.support.devices import PHONE
from tests.support.positions import arrange, start

WORLD = shipped_board("world")
# What has scrolled under the buttons at the foot is clipped.
SMALL_TARGETS = """() => [...document.querySelectorAll("[role=button]")]
    .filter(one => one.getBoundingClientRect().bottom < innerHeight - 70)
    .filter(one => Math.min(one.offsetWidth, one.offsetHeight) < 48).map(one => one.outerHTML)"""


def begin(host, **position):
    """Anna's battle phase, with dice typed in as their results."""

    def change(world):
        laid_out = play(**position).world
        for name in type(world).model_fields.keys() - {"players", "board", "settings"}:
            setattr(world, name, getattr(laid_out, name))
        return rest_of_turn(world.settings, "battle")

    with host.table() as table:
        game = start(table, "risk", 2, table_dice=True)
        arrange(table, game, change)
    host.start()
    return game


def outcome(device, result):
    device.tap(f"What happened?/{result}")


@pytest.mark.long
def test_a_raid_a_cannons_move_and_a_landing_from_the_sea(host, phone):
    game = begin(
        host,
        Ukraine="red 2, 1 cavalry, 1 cannon",
        Ural="red 1",
        Afghanistan="blue 4",
        India="blue 2",
        China="blue 1, 1 cavalry",
        ships={"red": (INDIAN, "6")},
        hqs={"red": "Ural"},
    )
    anna, ben = phone().join("Anna"), phone().join("Ben")

    anna.tap_place(WORLD, "Ukraine", "Afghanistan")
    anna.tap("/Raid")
    anna.sees("After a raid you can't attack anywhere this turn")
    anna.tap("Ride in")
    ben.sees("Afghanistan is raided: it pays you nothing")
    anna.tap_place(WORLD, INDIAN, "India")
    anna.sees("You have raided this turn")
    anna.tap("End attacks")

    anna.tap_place(WORLD, "Ukraine")
    anna.tap("Show moves for/Cannon")
    anna.tap_place(WORLD, "Ural")
    anna.tap("Move")
    anna.sees("Your gun reaches Ural next turn")
    anna.tap("End turn")

    ben.tap_place(WORLD, "India")
    ben.tap("Infantry/+1", "Infantry/+1", "Infantry/+1", "To battle", "End attacks", "End turn")

    anna.sees("Your gun reaches Ural this turn")
    anna.tap_place(WORLD, "Ural")
    anna.tap("Infantry/All", "To battle")
    anna.tap_place(WORLD, INDIAN, "India")
    anna.sees("to win")
    anna.tap("Fight on")
    outcome(anna, "Ben loses 2")
    ben.sees("Will you send riders to India?")
    ben.tap("No riders")
    outcome(anna, "Ben loses 2")
    outcome(anna, "Ben loses 1")
    anna.tap("All")
    ben.sees("Anna takes India from Ben")
    anna.tap("End attacks")
    anna.sees("Anna's cannon reaches Ural")

    host.kill()
    with host.table() as table, table.sitting(game) as sitting:
        lands = sitting.world.lands
    assert (lands["India"].owner, lands["India"].strength, lands["India"].reports) == ("red", 6, 1)
    assert lands["Ural"].all_of("cannon") and lands["Afghanistan"].raiders.strength == 5
    assert not sitting.world.ships and not anna.errors


def test_on_the_console_a_plain_attack_takes_three_taps_and_a_correction_three(host, console):
    game = begin(host, Ukraine="red 8", Ural="blue 3")
    gm = console().open(f"/game/{game}")
    gm.tap_place(WORLD, "Ukraine", "Ural")
    gm.tap("Roll")
    assert gm.taps == 3
    outcome(gm, "Ben loses 2")
    gm.sees("Ben loses 2. Press on?")
    before = gm.taps
    gm.tap("Correct")
    gm.tap_place(WORLD, "Ural")
    gm.tap("Infantry/+5")
    assert gm.taps - before == 3
    host.kill()
    with host.table() as table, table.sitting(game) as sitting:
        assert sitting.world.lands["Ural"].infantry == 6 and sitting.world.battles


@pytest.mark.long
def test_on_a_phone_the_consoles_map_closes_in_and_a_table_battles_result_is_typed(host, console):
    game = begin(host, Peru="red 8", Argentina="blue 3", Japan="blue 1")
    gm = console(PHONE).open(f"/game/{game}")
    gm.sees("Tap where to attack from")
    assert gm.page.evaluate(SMALL_TARGETS) == []
    frame = gm.find("map").bounding_box()

    def finds_peru_in_the_middle():
        gm.click(frame["x"] + frame["width"] / 2, frame["y"] + frame["height"] / 2)
        return "Tap what to attack" in gm.text()

    gm.until(finds_peru_in_the_middle, "Peru, the only place to attack from, in the middle of the map")
    gm.tap("Choose from a list", "@Argentina", "More ways to fight", "Without the dice/Type in the result")
    gm.tap("Winner/Anna", "Preview", "Apply")
    gm.sees("Who advances into Argentina?")
