"""A setting that is a table, and the tray under a game's rules, over Flet's protocol."""

from referee.club import house_rules
from referee.club.dice import TABLES
from referee.club.precedents import explain
from referee.club.tray_rules import bring_up_to_date
from referee.games.ayla.game import GAME
from referee.games.ayla.rules.event_table import OMENS
from referee.games.ayla.settings import AylaSettings
from referee.kit.house_rules import house_rules_of
from referee.table.tray import take_up_tool
from tests.console.test_entries_editor import settings_of_latest
from tests.games.ayla.helpers import OWN_TROOPS
from tests.support.positions import start

PASTED = "d6\tWeather\tGold\tEffects\n1-2\tFloods\t-5\tcrossings -2\n4-6\tFair\t\train +1"


def test_y46_a_pasted_table_is_refused_with_each_cause_in_turn_and_then_reaches_the_game(at, reader):
    gm = at("/new/ayla")
    gm.tap("All settings", "Event table", "Write or paste one", "Paste from a spreadsheet")
    gm.fill("Pasted cells", PASTED)
    gm.tap("Read it", "Start the game")
    gm.sees("Event table: There is a gap: no row gives a result for 3 on 1d6.")
    gm.fill("Roll 2", "3-6")
    gm.tap("Use this table")
    gm.sees("The row for 3–6 changes “rain”, and AYLA can change gold, unrest, crossings or outlaws.")
    gm.fill("Effect 2", "")
    gm.tap("Use this table")
    gm.sees("66.7%")
    gm.tap("No table", "Weather", "Start the game")
    table = settings_of_latest(reader).event_table
    assert [(row.span, row.effects) for row in table.rows] == [
        ("1–2", {"gold": -5, "crossings": -2}),
        ("3–6", {}),
    ]
    (rule,) = explain(reader, reader.journal.games()[0].id, "Y46")
    assert rule.table == ["1–2: Floods (gold −5, crossings −2), 33.3%", "3–6: Fair, 66.7%"]


def test_ready_made_tables_are_offered_if_the_game_can_use_them_and_discarding_goes_back(at, reader):
    wide = {"name": "Combat", "dice": "d6", "columns": ["1:1", "2:1"]}
    TABLES.keep(reader.club, TABLES.model(**wide, rows=[{"low": 1, "high": 6, "results": ["a", "b"]}]))
    TABLES.keep(reader.club, OMENS.model_copy(update={"name": "Ours"}))
    gm = at("/new/ayla")
    gm.tap("All settings", "Event table", OMENS.name)
    assert {"Ours", "Combat"} & set(gm.keys()) == {"Ours"}
    gm.tap("Edit the table")
    gm.fill("Result 1", "Two comets")
    gm.tap("Add a row", "Discard", "confirm", "Start the game")
    assert settings_of_latest(reader).event_table == OMENS


def test_y43_the_trays_melee_has_the_troops_of_the_game_that_it_is_opened_from(at, reader):
    game = start(reader, "ayla", settings=AylaSettings(own_troops=OWN_TROOPS))
    gm = at(f"/tray/for/{game}")
    gm.tap("ayla/melee", "attackers/elephants", "defenders/engines", "Roll")
    gm.sees("1 elephant against 1 engine")
    assert {"defenders/pikes", "defenders/engines"} & set(at("/tray").keys()) == {"defenders/pikes"}


def test_outside_a_game_the_tray_goes_by_the_clubs_usual_rules_and_says_so_once(table):
    ours = AylaSettings(own_troops=OWN_TROOPS)
    house_rules.keep(table.club, GAME, house_rules_of(GAME, "Elephants", "plain", ours))
    tool = take_up_tool(table, "ayla/melee")
    for within in ("", start(table, "risk")):
        bring_up_to_date(table, tool, within)
    with table.sitting(tool) as sitting:
        assert sitting.world.settings == ours
    said = [line.text for entry in table.log(tool, "gm", 10) for line in entry.lines]
    assert said.count("This tool now goes by the club's rules, “Elephants”.") == 1
