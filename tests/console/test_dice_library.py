"""The dice tray's library and the editor of tables."""

import pytest

from referee.club.dice import FAVOURITES, TABLES
from referee.kit.handful import Handful
from referee.table import side_rolls
from tests.support.positions import start


def kept(shelf, reader, name):
    return next(thing for thing in shelf.all(reader.club).values() if thing.name == name)


def test_a_refused_table_keeps_its_typing_on_any_device_until_it_is_mended(at, reader):
    gm = at("/dice")
    gm.tap("New table", "Paste from a spreadsheet")
    gm.fill("Pasted cells", "nothing of use")
    gm.tap("Read it")
    gm.sees("No row starts with a range")
    gm.sees("nothing of use")
    gm.fill("Pasted cells", "2d6\tSkies\n2-4\tStorm\n6-9\tFair\n10-12\tFog")
    gm.tap("Read it", "Keep the table")
    gm.sees("no row gives a result for 5 on 2d6")

    other = at("/dice", size=(390, 844))
    other.tap("Finish the new table")
    other.sees("Storm")
    other.fill("Roll 2", "4-9")
    other.sees("The rows for 2–4 and 4–9 overlap at 4.")
    other.fill("Roll 2", "5-9")
    other.sees("2/3")
    other.tap("Keep the table")
    other.sees("2d6 · 3 rows")
    assert [row.span for row in kept(TABLES, reader, "Skies").rows] == ["2–4", "5–9", "10–12"]
    assert other.find("New table")


def test_a_table_with_columns_is_made_by_hand_and_rolled(at, reader):
    gm = at("/dice/table/new")
    gm.fill("The table's name", "Assault")
    for number, result in enumerate(("Repulsed", "Held", "Taken"), 1):
        gm.fill(f"Result {number}", result)
    gm.tap("Add a column")
    gm.fill("The column's heading", "Walls down")
    gm.fill("Result 1", "Taken")
    gm.fill("Result 2", "Taken")
    gm.tap("Keep the table")
    gm.sees("3 rows, 2 columns")
    assert kept(TABLES, reader, "Assault").rows[0].results == ["Repulsed", "Taken"]
    gm = at("/tray")
    gm.tap("/Tables", "Table/Assault", "Column/Walls down", "Roll")
    gm.sees("The chance of that result is 100%")


def test_a_long_table_is_edited_a_page_at_a_time(at, reader):
    gm = at("/dice/table/new")
    gm.tap("Paste from a spreadsheet")
    gm.fill("Pasted cells", "d100\tLoot\n" + "\n".join(f"{n}\tThing {n}" for n in range(1, 100)))
    gm.tap("Read it")
    gm.sees("no row gives a result for 100")
    assert "Thing 21" not in gm.text()
    gm.tap("Add a row")
    gm.fill("Result 100", "A crown")
    gm.tap("rows from 21", "Keep the table")
    gm.sees("1d100 · 100 rows")
    assert kept(TABLES, reader, "Loot").row_for(100).results == ["A crown"]


def test_favourites_and_custom_dice_are_kept_and_a_bad_one_says_why(at, reader):
    gm = at("/dice")
    gm.tap("New custom die", "face 0", "face 0", "face -1", "face 2")
    gm.fill("Its name", "Blast")
    gm.tap("Keep it", "New favourite")
    gm.fill("Its dice", "2d6kh3")
    gm.tap("Keep it")
    gm.sees("keep 3 of 2")
    gm.fill("Its dice", "4D6 kh3")
    gm.fill("Its name", "Hero")
    gm.tap("Keep it")
    assert [kept(FAVOURITES, reader, name).dice for name in ("Blast", "Hero")] == ["1d{0,0,-1,2}", "4d6kh3"]


@pytest.mark.parametrize("route", ["/game/{}", "/tray/for/{}"])
def test_f10_an_earlier_secret_roll_is_not_sent_until_the_gm_asks_for_it(at, reader, route):
    game = start(reader, "ayla")
    side_rolls.order_roll(reader, game, Handful(dice="d6", name="okapi"))
    side_rolls.order_roll(reader, game, Handful(dice="d6", name="zebra"), secret=True)
    at(route.format(game)).sees("okapi")


def test_cells_that_are_pasted_but_not_read_are_kept_with_the_table(at, reader):
    gm = at("/dice/table/new", size=(390, 844))
    gm.fill("The table's name", "Roads")
    for number in (1, 2, 3):
        gm.fill(f"Result {number}", "Typed")
    gm.tap("Paste from a spreadsheet")
    gm.fill("Pasted cells", "1-3\tMud\n4-6\tDust")
    gm.tap("Keep the table")
    assert [row.results for row in kept(TABLES, reader, "Roads").rows] == [["Mud"], ["Dust"]]
