"""Spreadsheets, and links that are misspelt in any format."""

import pytest

from referee.boards.editor import Editor
from referee.engine.errors import Refusal
from tests.boards.helpers import CONQUEST, INPUTS, SAMPLES, isles, read

BORDERS = (INPUTS / "borders.csv").read_text()
FULL = """Territory,Neighbours,Continent,Bonus,X,Y
Fen,Carr;Heath,Moor,2,40,40
Carr,Fen,Moor,,240.5,40
Heath,Fen,Hill,1,90,220
"""


def sheet(text):
    return read(text, "moor.csv")


def test_the_example_imports_in_its_own_order_with_no_warning():
    reading = sheet(BORDERS)
    board = reading.board
    assert (board.name, list(board.at), len(board.borders)) == ("Moor", ["Fen", "Carr", "Heath"], 3)
    assert (board.members, reading.warnings) == ({"Moor": ["Fen", "Carr", "Heath"]}, [])


def test_bonuses_and_positions_are_kept():
    board = sheet(FULL).board
    assert [(group.name, group.bonus) for group in board.continents] == [("Moor", 2), ("Hill", 1)]
    assert [(land.x, land.y) for land in board.territories] == [(40, 40), (240.5, 40), (90, 220)]


@pytest.mark.parametrize(
    "text",
    [
        BORDERS.replace(",", "\t"),
        BORDERS.replace(",", "|"),
        BORDERS.replace(";", "/").replace(",", ";").replace("/", ","),
        BORDERS.replace(",", ";"),
        BORDERS.replace(";", ","),
        BORDERS.replace("Carr;Heath", '"carr, HEATH"').replace("Fen;Heath", '"Fen\nHeath"'),
        "Our moor; Fridays\n\n" + BORDERS.replace("Neighbours", " NEIGHBORS ") + ",,\nTotal,,\n",
        BORDERS + BORDERS,
        BORDERS.replace("Territory", "Place").replace("Neighbours", "Roads to"),
        f"```csv\n{BORDERS}```\n",
        "Territory,Continent,Neighbour\nFen,Moor,Carr\nFen,,Heath\nCarr,Moor,Fen\nCarr,,Heath\nHeath,Moor,Fen;Carr\n",
    ],
    ids=range(11),
)
def test_a_sheet_as_people_keep_it_reads_like_a_clean_one(text):
    assert sheet(text) == sheet(BORDERS)


def test_decimal_commas_and_names_with_commas():
    text = FULL.replace(";", "|").replace(",", ";").replace("240.5", "240,5").replace("Carr", "Carr, Upper")
    board = sheet(text).board
    assert (board.at["Carr, Upper"].x, board.neighbours["Fen"]) == (240.5, ["Carr, Upper", "Heath"])


def test_borders_that_are_listed_once_lead_both_ways():
    reading = sheet("Territory,Neighbours\nFen,Carr;Heath\nCarr,Heath\nHeath,-\n")
    assert (len(reading.board.borders), reading.board.one_way) == (3, [])
    assert "both ways" in reading.warnings[0]


def test_positions_on_a_small_scale_are_spread_out():
    board = sheet("Territory,Neighbours,X,Y\nA,B,0,0\nB,A;C,1,0\nC,B,2,1\n").board
    assert [(land.x, land.y) for land in board.territories] == [(60, 60), (560, 60), (1060, 560)]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("Territory,Continent\nFen,Moor\n", "Line 1: .* headed Neighbours"),
        ("Territory,Neighbours\n", "no territories"),
        (FULL.replace("Moor,,", "Moor,3,"), "Line 3: Moor has a bonus of 3 here, and of 2"),
        (FULL.replace("240.5", "left"), "Line 3: the x of Carr should be a number"),
        (FULL.replace("240.5", '"1,240"'), "Line 3: “1,240” could be thousands"),
        (FULL.replace("\nCarr,", "\n,"), "Line 3: the territory has no name"),
        (FULL[: FULL.index("Heath,Fen")], "Line 2: Fen links to “Heath”.*cut short"),
        (FULL.replace("240.5", '"240,5"').replace("220", "1.220"), "Line 4: “1.220” could be thousands"),
        (FULL.replace("240.5", ""), "Line 3: the x of Carr is missing"),
        ('{"lands": []}', "From a photo"),
        ("<svg><path/></svg>", "From a photo"),
        ("%PDF\0\1\2\3 x", "From a photo"),
    ],
    ids=range(12),
)
def test_a_bad_sheet_is_refused_with_the_cause(text, cause):
    with pytest.raises(Refusal, match=cause):
        sheet(text)


@pytest.mark.parametrize(
    ("text", "place", "meant"),
    [
        ((INPUTS / "one_typo.map").read_text(), "Heath", "Carr"),
        (BORDERS.replace("Fen;Carr", "Fem;Carr"), "Heath", "Fen"),
        (CONQUEST.replace(",Holm,Pointe", ",Holme,Pointe"), "Great Skerry", "Holm"),
        (SAMPLES["json"].replace('["Holm", "Î', '["Holme", "Î'), "Far Ness", "Holm"),
    ],
    ids=["one_typo", "sheet", "conquest", "json"],
)
def test_a_misspelt_link_is_left_out_with_a_warning_and_the_editor_mends_it(text, place, meant):
    reading = read(text)
    assert meant not in reading.board.neighbours[place]
    assert any(f"Did you mean {meant}?" in warning for warning in reading.warnings)
    editor = Editor(board=reading.board, misspelt=reading.misspelt)
    editor.mend_misspelling(*editor.open_misspellings())
    assert meant in editor.board.neighbours[place] and not editor.open_misspellings()
    assert editor.board.one_way in ([], isles().one_way)
    editor.undo()
    assert editor.open_misspellings() == reading.misspelt


def test_the_next_name_in_a_series_is_no_misspelling():
    with pytest.raises(Refusal, match=r"“Shire 3”.*cut short"):
        sheet("Territory,Neighbours\nShire 1,Shire 2\nShire 2,Shire 1;Shire 3\n")


@pytest.mark.parametrize(
    ("headings", "cells", "named"),
    [
        ("Terrain", "woods", "The column “Terrain” is left out."),
        ("Terrain,Cost,Notes", "woods,2,", "The columns “Terrain” and “Cost” are left out."),
        ("Neighbour 2,,Notes", "Heath,,-", None),
    ],
)
def test_a_column_that_is_left_out_is_named(headings, cells, named):
    reading = sheet(f"Place,Roads,{headings}\nFen,Carr,{cells}\nCarr,Fen;Heath\nHeath,Carr;Fen")
    left_out = [warning.partition(" A board")[0] for warning in reading.warnings if "left out" in warning]
    assert left_out == ([named] if named else [])
