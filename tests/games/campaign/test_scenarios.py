"""Scenarios: their files, their library, and orders of battle."""

import io
import json
from contextlib import closing

import pytest

from referee import kit
from referee.boards.boardfile import write_board
from referee.club.scenarios import ScenarioLibrary
from referee.club.transfer import export_campaigns, import_archive
from referee.games.campaign.game import GAME
from referee.games.campaign.scenario import improvised, shipped
from referee.games.campaign.umpire.order_of_battle import muster
from referee.table.demo import start_demo
from referee.table.opening import Entrant, new_game
from referee.table.table import Table
from tests.games.campaign.helpers import BOARD, Campaign, force, scenario
from tests.history.helpers import snap
from tests.support.positions import start
from tests.support.wire import WireConsole

CELLS = """Side\tForce\tPlace\tSpeed\tSight\tUnit\tStrength
Red\tVan\tbay\t3\t2\tPikes\t1,200
\t\t\t\t\tBows\t8
Umpire\tBandits\tElm\t\t\tCut-throats\t5
Total\t\t\t\t\t\t1213
```
"""


@pytest.fixture
def library(table):
    return ScenarioLibrary(table.club, GAME)


@pytest.mark.parametrize(("name", "sides", "hexes"), [("six-crowns", 6, False), ("skerrow", 2, True)])
def test_o01_a_scenario_travels_as_one_file(library, name, sides, hexes):
    one = shipped()[name]
    assert (len(one.sides), bool(one.board.territories[0].outline)) == (sides, hexes)
    assert library.read(library.write(one)) == one
    assert library.save(one) == library.save(one) and list(library.own().values()) == [one]


def test_o01_its_file_holds_its_boards_picture(table, library, tmp_path):
    photo, one = snap(), scenario()
    table.club.keep_photo(photo.id, photo.jpeg)
    one.board = one.board.changed(picture=photo.id)
    with closing(Table(tmp_path / "other")) as other:
        assert other.club.photo(ScenarioLibrary(other.club, GAME).read(library.write(one)).board.picture)


def test_o01_the_library_travels_in_an_export_and_a_changed_scenario_is_kept_beside_ours(table, library):
    key, file = library.save(scenario()), io.BytesIO()
    start(table, "campaign")
    export_campaigns(table, [table.campaigns()[0].id], file)
    library.save(scenario(sides=3), key)
    import_archive(table, io.BytesIO(file.getvalue()))
    assert sorted(len(one.sides) for one in library.own().values()) == [2, 3]


def test_o01_a_side_reads_the_public_briefing_and_its_own():
    shown = Campaign().shown("red")
    assert "For all to read." in shown and "Only for red." in shown and "Only for blue." not in shown


def test_o01_the_umpire_has_the_sides_that_nobody_plays(table):
    world = table.position(start(table, "campaign", 2)).world
    assert {one.owner for one in world.forces.values()} == {"red", "blue", "neutral"}
    with pytest.raises(kit.Refusal, match="has 2 sides, so 3 can't play"):
        start(table, "campaign", 3, scenario=scenario())


def test_o01_a_player_takes_the_side_of_their_colour_or_else_a_free_one(table):
    game = new_game(table, "campaign", [Entrant("green", "Anna"), Entrant(kit.COLOURS[-1], "Ben")])
    assert [side.note for side in table.screen(game, None).seats] == ["Corrowen", "Aldermark"]


def test_the_demo_has_a_player_for_every_side(table):
    assert [seat.name for seat in table.screen(start_demo(table, "campaign"), None).seats][-1] == "Fallowgate"


HOST = {"name": "Host", "owner": "red", "at": "Ash"}


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"board": None}, "“board” is missing"),
        ({"board": "Narnia"}, "board, “Narnia”, is missing"),
        (
            {"board": json.loads(write_board(BOARD).decode().replace('["Bay"]', '["Bay."]'))},
            "Bay.*Mend the link",
        ),
        ({"format": 2}, "newer Referee"),
        ({"sides": {"red": {"name": "Alone"}}}, "two sides or more"),
        ({"forces": {"a": HOST | {"at": "Zed"}}}, "Host: Unknown place “Zed”"),
        ({"forces": {"a": HOST | {"owner": "green"}}}, "“green” is not one of its sides"),
        ({"forces": {"a": HOST | {"route": ["Cot"]}}}, "Host can't go from Ash to Cot"),
        ({"forces": {"a": HOST | {"speed": 13}}}, "speed.*12"),
        ({"forces": {"a": HOST | {"sight": 7}}}, "sight.*6"),
        ({"forces": {"a": HOST | {"units": [{"name": "Foot"}] * 51}}}, "units.*50"),
        ({"forces": dict.fromkeys(map(str, range(201)), HOST)}, "forces.*200"),
        ({"counters": [{"name": f"C{n}"} for n in range(21)]}, "counters.*20"),
    ],
)
def test_o01_o02_a_bad_scenario_is_refused_with_its_cause(library, change, cause):
    with pytest.raises(kit.Refusal, match=cause):
        library.read(json.dumps(json.loads(library.write(scenario())) | change).encode())


@pytest.mark.parametrize("separator", ["\t", ";"])
def test_o02_an_order_of_battle_replaces_the_forces_of_the_sides_that_it_names(separator):
    one = scenario(Foot=force("red Ash"), Host=force("blue Hay"))
    assert muster(one, CELLS.replace("\t", separator)) == "2 forces read, for Neutrals and Red."
    assert [(f.name, f.owner, f.at, f.speed, f.sight, f.roll_call) for f in one.forces.values()] == [
        ("Host", "blue", "Hay", 2, 1, "Foot 10"),
        ("Van", "red", "Bay", 3, 2, "Pikes 1200, Bows 8"),
        ("Bandits", "neutral", "Elm", 2, 1, "Cut-throats 5"),
    ]


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("Elm", "", "Line 4: Bandits is in no place"),
        ("Elm", "Zed", "Line 4: Unknown place “Zed”"),
        ("Elm", "Ellm", "Line 4: Unknown place “Ellm”. Is it Elm"),
        ("Red", "Mauve", "Line 2: “Mauve” is no side"),
        ("\t3\t", "\t13\t", "Line 2: The speed must be a whole number up to 12"),
        ("\t8", "\t2.5", "Line 3: The strength must be a whole number"),
        ("Place", "Spot", "under the headings"),
        ("Umpire", "\t\t\t\t\tBows\t8\n" * 49 + "Umpire", "50 units at most"),
        ("Umpire", "".join(f"Red\tF{n}\tAsh\n" for n in range(200)) + "Umpire", "the limit is 200"),
    ],
    ids=range(9),
)
def test_o02_a_bad_order_of_battle_is_refused_with_its_line_and_changes_nothing(old, new, cause):
    one = scenario(Foot=force("red Ash"))
    with pytest.raises(kit.Refusal, match=cause):
        muster(one, CELLS.replace(old, new))
    assert list(one.forces) == ["Foot"]


@pytest.mark.parametrize(
    ("sides", "written", "names"),
    [
        (6, ["France", "Austria", "france"], {"red": "france", "blue": "Austria"}),
        (2, ["France", "Red", "Bavaria"], {"red": "Red", "blue": "France", "green": "Bavaria"}),
        (2, ["France", "Umpire"], {"red": "France", "blue": "Blue"}),
        (2, ["Green"], {"red": "Red", "blue": "Blue", "green": "Green"}),
    ],
)
def test_o02_sides_that_are_mere_colours_take_their_names_from_an_order_of_battle(sides, written, names):
    one = improvised(BOARD, sides)
    muster(one, "Side,Force,Place\n" + "".join(f"{side},F{n},Dun\n" for n, side in enumerate(written)))
    assert {seat: side.name for seat, side in one.sides.items()} == names
    assert not [f for f in one.forces_of(kit.NEUTRAL).values() if f.name == "Army"]
    assert bool(one.sites) == (len(written) < 3)


def test_o01_a_side_that_is_removed_takes_its_forces_and_holdings_with_it():
    one = improvised(BOARD, 3)
    one.remove_side("green")
    assert {f.owner for f in one.forces.values()} == {"red", "blue"}
    assert {site.holder for site in one.sites.values()} == {"red", "blue", ""}


def test_o01_a_scenario_is_set_up_on_the_console_and_played(shared_host, reader):
    key = ScenarioLibrary(reader.club, GAME).save(scenario())
    with closing(WireConsole.at(shared_host, f"/new/campaign/{key}")) as gm:
        gm.tap("Edit", "Paste an order of battle")
        gm.fill("The cells, with their headings", CELLS.replace("Elm", "Zed"))
        gm.tap("Read them")
        gm.sees("Line 4: Unknown place “Zed”")
        gm.sees("Cut-throats")
        gm.fill("The cells, with their headings", CELLS)
        gm.tap("Read them", "Add a side", "/Green")
        gm.tap_map(scenario().board, 500, 100)
        gm.tap("Holder/Green", "Income/+", "Income/+", "Undo", "Done", "Play it", "Start the game")
    world = reader.position(reader.games()[0].id).world
    assert [one.name for one in world.forces.values()] == ["Van", "Bandits"]
    assert (world.seats, world.site("Elm").holder, world.site("Elm").income) == (
        ["red", "blue", "green"],
        "green",
        1,
    )
