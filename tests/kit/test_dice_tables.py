from fractions import Fraction
from pathlib import Path

import pytest
from pydantic import ValidationError

from referee.boards.text import decode
from referee.engine.errors import Refusal
from referee.kit import DiceTable
from referee.kit.table_text import WrittenTable, read_pasted

TABLES = Path(__file__).parents[1] / "data" / "tables"
WEATHER = [(2, 4, ["Storm"]), (5, 9, ["Fair, but cold"]), (10, 12, ["Fog"])]


def pasted(text):
    written = read_pasted(text, ("gold", "unrest"))
    written.name = written.name or "Pasted"
    return written.table()


def rows(table):
    return [(row.low, row.high, row.results) for row in table.rows]


@pytest.mark.parametrize(
    "text",
    [
        "2d6\tWeather\r\n2-4\tStorm\r\n5-9\tFair, but cold\r\n10-12\tFog\r\n",
        "2–4\tStorm\n5 to 9\tFair, but cold\n10 - 12\tFog",
        "Spring\n\nRoll (2D6);Result;Chance\n4 or less;Storm;17%\n'5-9;Fair, but cold;67%\n10+;Fog;17%\nAnn",
        "| 2d6 | Weather |\n|---|:--|\n| 2-4 | Storm |\n| 5-9 | Fair, but cold |\n| 10-12 | Fog |",
        "From\tTo\tResult\n10\t12\tFog\n2.0\t4.0\tStorm\n5\t9\tFair, but cold",
        'Weather,Roll\nStorm,2-4\n"Fair, but cold",5-9\nFog,10-12',
        "Weather (2d6)\n2-4 Storm\n5-9: Fair, but cold\n10+ Fog",
        "\t2d6\tWeather\t\n\t2, 3, 4\tStorm\t\n\t5-9\tFair, but cold\n\t2d6\tWeather\n\t≥10\tFog",
    ],
)
def test_a_table_reads_the_same_however_it_is_pasted(text):
    table = pasted(text)
    assert (table.dice, rows(table)) == ("2d6", WEATHER)
    assert table.chances() == [Fraction(1, 6), Fraction(2, 3), Fraction(1, 6)]
    assert WrittenTable.of(table).table() == table


def test_columns_each_have_their_results_and_a_result_its_whole_chance():
    table = pasted((TABLES / "combat.csv").read_text("utf-8"))
    assert table.columns == ["1:2", "1:1", "2:1"]
    assert table.wording(2, 1) == "Pasted, 1:1, rolled 2: Exchange, then hold"
    assert table.chance_of("Defender lost", 2, modifier=2) == Fraction(1, 2)


def test_effects_come_from_columns_of_their_own_or_from_one():
    apart = pasted((TABLES / "events.csv").read_text("utf-8"))
    assert [row.effects for row in apart.rows] == [{"gold": -10, "unrest": 1}, {}, {"gold": 15, "unrest": -1}]
    together = pasted("d2\tEvent\tEffect\n1\tWar\tGold −10, +1 unrest\n2\tPeace\t-")
    assert [row.effects for row in together.rows] == [{"gold": -10, "unrest": 1}, {}]


def test_a_column_of_effects_is_read_as_a_club_writes_it():
    cells = ["-2 to crossings, -10 gold.", "Crossing -1", "No effect", "No archery this turn"]
    text = "d4\tWeather\tEffect\n" + "\n".join(f"{n}\tSky\t{cell}" for n, cell in enumerate(cells, 1))
    written = read_pasted(text, ["gold", "crossings"])
    written.name = "Weather"
    assert [(row.results[0], row.effects) for row in written.table().rows] == [
        ("Sky", {"crossings": -2, "gold": -10}),
        ("Sky", {"crossings": -1}),
        ("Sky", {}),
        ("Sky (No archery this turn)", {}),
    ]
    written.rows[2].effects = "mud"
    with pytest.raises(Refusal, match=r"The row for 3: .*“mud”"):
        written.table()


def test_effects_in_prose_and_remarks_join_the_result():
    table = pasted("d2\tEvent\tEffect\tNotes\n1\tMud\tGuns can't move\tUntil dawn\n2\tSun\t-")
    assert rows(table) == [(1, 1, ["Mud (Guns can't move; Until dawn)"]), (2, 2, ["Sun"])]
    assert rows(pasted("d2\tEffect\n1-2\tGold +1")) == [(1, 2, ["Gold +1"])]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_lone_typeset_minus_survives_in_a_file(encoding):
    text = (TABLES / "events.csv").read_text("utf-8").replace(",-", ",−")
    assert decode(text.encode(encoding)) == text


@pytest.mark.parametrize(
    ("text", "spans"),
    [
        ("d100\tX\n01-95\tA\n96-00\tB", [(1, 95), (96, 100)]),
        ("d10\tX\n1-9\tA\n0\tB", [(1, 9), (10, 10)]),
        ("d10\tX\n0\tA\n1-10\tB", [(0, 0), (1, 10)]),
        ("11-16\tA\n21-66\tB", [(11, 16), (21, 66)]),
        ("d6-3\tX\n-2 to -1\tA\n0-3\tB\n4+\tC", [(-2, -1), (0, 3), (4, 4)]),
    ],
)
def test_ranges_are_read_as_players_write_them(text, spans):
    assert [(low, high) for low, high, _ in rows(pasted(text))] == spans


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("2d6\tX\n2-4\tA\n7-12\tB", "gap: no row gives a result for 5–6"),
        ("2d6\tX\n2-4\tA\n5-11\tB", "for 12 on 2d6"),
        ("d6\tX\n1-6\tA\n8\tB", "for 7"),
        ("2d6\tX\n2-6\tA\n5-12\tB", "2–6 and 5–12 overlap at 5–6"),
        ("d6\tX\n6-1\tA", "backwards"),
        ("2d6\tX\n04-Feb\tA\n5-12\tB", "took for a date"),
        ("d6\tX\n1-3x\tA\n4-6\tB", "“1-3x”"),
        ("d6\tX\n1, 6\tA\n2-5\tB", "not one range"),
        ("d6\tA\tB\n1-3\tx\n4-6\ty\tz", "no result under B"),
        ("d6\tEvent\tEffect\n1\tA\tgold +1\n2-6\tB\tlots of gold", "“lots of gold”"),
        ("d6,Event\n1-6,Rain,then sun", "more cells"),
        ("3+\tA\n2-\tB", "which dice"),
        ("just some words", "No row starts with a range"),
        ("", "No row starts with a range"),
    ],
)
def test_a_bad_table_is_refused_with_the_cause(text, cause):
    with pytest.raises(Refusal) as refusal:
        pasted(text)
    assert cause in str(refusal.value)


def test_a_file_cannot_bring_a_table_with_a_gap():
    with pytest.raises(ValidationError, match="gap"):
        DiceTable.model_validate(
            {"name": "X", "dice": "d6", "rows": [{"low": 1, "high": 5, "results": ["A"]}]}
        )


def test_a_modifier_past_either_end_takes_the_end_row():
    table = pasted("2-4\tStorm\n5-9\tFair\n10-12\tFog")
    assert [table.row_for(total).results for total in (-3, 20)] == [["Storm"], ["Fog"]]
    assert table.chances(3) == [0, Fraction(15, 36), Fraction(21, 36)]
