import json
import re
from pathlib import Path
from random import Random

import pytest

from referee.boards.boardfile import write_board
from referee.boards.checks import counts
from referee.boards.read import read_board
from referee.boards.shipped import SHIPPED, shipped_board
from referee.engine.errors import Refusal
from tests.boards.helpers import CONQUEST, DOMINATION, SAMPLES, community_map, community_maps, isles, read

each_format = pytest.mark.parametrize("text", SAMPLES.values(), ids=SAMPLES)
each_map_format = pytest.mark.parametrize("text", [CONQUEST, DOMINATION], ids=["conquest", "domination"])


def meaning(board):
    """A board apart from its ids."""
    groups = {continent.id: (continent.name, continent.bonus) for continent in board.continents}
    return {
        t.name: (t.x, t.y, groups[t.continent], [board.called(n) for n in t.neighbours])
        for t in board.territories
    }


@each_format
def test_each_format_gives_the_same_board(text):
    reading = read(text)
    assert reading.board.name == "Isles"
    assert counts(reading.board) == {"territories": 5, "continents": 2, "borders": 6, "one_way": 1}
    assert meaning(reading.board) == meaning(isles())
    assert meaning(reading.board)["Far Ness"] == (330, 70, ("Northern Isles", 3), ["Holm", "Île Verte"])
    assert reading.warnings == ["One-way link from Far Ness to Île Verte."]


def test_a_map_names_its_picture_its_author_and_its_colours():
    conquest, domination = read(CONQUEST), read(DOMINATION)
    assert (conquest.picture_name, domination.picture_name) == ("Isles.bmp", "isles_pic.png")
    assert conquest.board.credit == "Map by A club member"
    assert [continent.colour for continent in domination.board.continents] == ["#ffff00", "#3399ff"]


@pytest.mark.parametrize("row", community_maps())
def test_real_maps_give_the_counts_in_their_index(row):
    reading = community_map(row)
    assert counts(reading.board) == {key: int(row[key]) for key in counts(reading.board)}
    said = " ".join(reading.warnings)
    assert ("One-way" in said) == ("one-way" in row["quirks"])
    assert ("is repeated" in said) == ("duplicate-names" in row["quirks"])
    assert ("the rest of the board" in said) == ("not-strongly-connected" in row["quirks"])
    assert read_board(write_board(reading.board), "again.json").board == reading.board


@each_format
@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-be", "latin-1"])
@pytest.mark.parametrize("end", ["\r\n", "\r", " \t\n \n"])
def test_any_encoding_and_line_end_reads_like_a_clean_file(text, encoding, end):
    assert read_board(text.replace("\n", end).encode(encoding), "Isles.map") == read(text)


HABITS = {
    "upper-case sections": lambda text: re.sub(r"\[\w+\]", lambda found: found[0].upper(), text),
    "spaces in headings": lambda text: text.replace("[", " [ ").replace("]", " ] "),
    "trailing commas": lambda text: text.replace("\n", ",,\n"),
    "a title": lambda text: "{Our} isles, as played on Fridays\n\n" + text,
    "stray spaces": lambda text: text.replace(",", " , ").replace("=", " = ").replace(" ", "  "),
    "tabs and hard spaces": lambda text: text.replace(" ", "\u00a0\t"),
    "loose accents": lambda text: text.replace("û", "u\u0302", 1),
    "no last line end": str.rstrip,
    "an unknown section": lambda text: text + "[Cards]\nanything at all\n",
    "a line twice": lambda text: text + text.splitlines()[-1],
}


@each_map_format
@pytest.mark.parametrize("habit", HABITS.values(), ids=HABITS)
def test_a_map_as_people_save_it_reads_like_a_clean_one(text, habit):
    assert read(habit(text)) == read(text)


@pytest.mark.parametrize("separator", [";", "\t", '","'])
def test_a_conquest_map_survives_a_spreadsheet(separator):
    quote = '"' * ('"' in separator)
    lines = [quote + line.replace(",", separator) + quote if line else "" for line in CONQUEST.splitlines()]
    assert read("\n".join(lines)) == read(CONQUEST)


@pytest.mark.parametrize("quoted", [r'\1="\2"', r'"\1=\2"', r'"\1" = "\2"'])
def test_conquest_values_may_be_quoted(quoted):
    assert read(re.sub("(.+)=(.+)", quoted, CONQUEST)) == read(CONQUEST)


def test_conquest_names_match_in_any_case():
    assert read(CONQUEST.replace(",Holm", ",HOLM").replace("220,Côte Sud", "220,CÔTE sud")) == read(CONQUEST)


def test_domination_numbers_may_have_gaps_and_names_may_have_spaces():
    text = re.sub(r"(?m)^\d+", lambda found: f"0{int(found[0]) * 7}", DOMINATION.split("[borders]")[0])
    text += "[borders]\n7 14 28\n14 7 21 35\n21 14 35\n28 7 35\n35 28 14\n"
    assert meaning(read(text.replace("_", " ")).board) == meaning(isles())


def test_domination_names_may_repeat():
    reading = read(DOMINATION.replace("Far_Ness", "Holm"))
    assert [reading.board.called(place) for place in "23"] == ["Holm", "Holm (2)"]
    assert "The name “Holm” is repeated: play shows Holm and Holm (2)." in reading.warnings


@pytest.mark.parametrize(
    "text",
    [
        CONQUEST.replace("Isles,Holm,Î", "Isles,Holm,holm,Far Ness,Î"),
        DOMINATION.replace("\n3 2 5", "\n3 2 2 3 5"),
        SAMPLES["json"].replace('["Holm", "Î', '["Holm", "Holm", "Far Ness", "Î'),
    ],
    ids=SAMPLES,
)
def test_a_repeated_link_counts_once_and_a_link_to_itself_is_dropped(text):
    reading = read(text)
    assert meaning(reading.board) == meaning(isles())
    assert reading.warnings[0].startswith("Far Ness links to itself")


@pytest.mark.parametrize(
    "text", [re.sub(r",\d+,\d+,", ",0,0,", CONQUEST), re.sub(r"(?m)^(\d \D+ \d) \d+ \d+$", r"\1", DOMINATION)]
)
def test_a_map_with_no_positions_is_laid_out(text):
    reading = read(text)
    assert len({(territory.x, territory.y) for territory in reading.board.territories}) == 5
    assert "laid out by their links" in reading.warnings[0]


def test_negative_positions_are_brought_onto_the_board():
    board = read(CONQUEST.replace("60,50", "-60,-50")).board
    assert all(0 < t.x < board.width and 0 < t.y < board.height for t in board.territories)


def test_names_stay_text():
    name = "<b>&'|{0}%s"
    assert name in meaning(read(CONQUEST.replace("Holm", name)).board)


@pytest.mark.parametrize(
    ("form", "old", "new", "message"),
    [
        ("conquest", ",Holm,Pointe", ",Thule,Pointe", "Line 10: Great Skerry links to “Thule”"),
        ("conquest", "70,Northern", "70,Southern", "Line 12: Far Ness is in “Southern Isles”"),
        ("conquest", "330,70", "33O,70", "Line 12: the x of Far Ness should be a number"),
        ("conquest", "330,70", "nan,70", "Line 12: the x of Far Ness should be a number"),
        ("conquest", "Far Ness,330", "holm,330", "Line 12: holm is already on line 11"),
        ("conquest", "Far Ness,330", "F" * 61 + ",330", "Line 12: .* limit of 60 characters"),
        ("conquest", "Sud=2", "Sud=2\ncôte sud=4", "Line 8: côte sud has a bonus of 4 here, and of 2"),
        ("conquest", "Sud=2", "Sud", "Line 7: a continent is written Name=bonus"),
        ("conquest", "Sud=2", "Sud=2.5", "Line 7: .* whole number"),
        ("conquest", "[Territories]", "[Map]", r"Line 9: this is a second \[Map\]"),
        ("conquest", "[Map]", "[countries]", "both Conquest's"),
        ("domination", "\n3 2 5", "\n3 2 9", "Line 21: there is no country number 9"),
        ("domination", "3 Far_Ness", "2 Far_Ness", "Line 14: number 2 already belongs to Holm, on line 13"),
        ("domination", "Holm 1", "Holm 3", "Line 13: Holm is in continent 3, but the file has 2 continents"),
        ("domination", "Holm 1 200 60", "Holm 1", "Line 13: .* is cut short"),
        ("domination", "4 1 5\n", "", "Line 22: the borders stop here, before those of Pointe"),
        ("json", '"x": 200.0', '"x": "left"', "Line 9: “x” of “Holm” won't do"),
        ("json", '"x": 200.0', '"x": NaN', "Line 9: “x” of “Holm” won't do"),
        ("json", '"x": 200.0,', "", "Line 9: “x” of “Holm” is missing"),
        ("json", '"x": 200.0', '"x": 200, "x": 1', "“x” is given twice"),
        ("json", '"x": 200.0,', '"x": 200.0', "Line 9: the JSON is broken"),
        ("json", '["Holm", "Î', '["Thule", "Î', "Line 10: Far Ness links to “Thule”"),
        ("json", '"format": 1', '"format": 2', "format 2, from a newer Referee. This one reads format 1"),
        ("json", '"format": 1', '"picture_data": "?"', "Line 2: the picture is damaged"),
        ("json", '"format": 1', '"a": ' + "[" * 5000 + "]" * 5000, "nested too deeply"),
        ("json", '"territories"', '"lands"', "not a board"),
    ],
    ids=lambda value: value[:20],
)
def test_a_contradictory_file_is_refused_with_the_line_and_the_cause(form, old, new, message):
    assert old in SAMPLES[form]
    with pytest.raises(Refusal, match=f"^Isles.map can't be read. .*{message}"):
        read(SAMPLES[form].replace(old, new))


@each_format
def test_a_file_cut_short_anywhere_before_its_last_line_is_refused(text):
    for length in range(text.rstrip().rindex("\n") + 2):
        with pytest.raises(Refusal):
            read(text[:length])


@each_map_format
def test_a_cut_in_the_last_line_is_refused_or_pointed_out(text):
    start = text.rstrip().rindex("\n") + 2
    for length in range(start, len(text) - 1):
        try:
            warnings = read(text[:length]).warnings
        except Refusal:
            continue
        assert any("cut short" in warning for warning in warnings)


def test_a_board_file_may_have_trailing_commas_nulls_and_keys_in_any_case():
    text = SAMPLES["json"].replace("]}", '], "outline": null, }').replace('"name"', '"Name"')
    assert read(text.replace("A club", "A, ] club")).board == isles().changed(
        credit="Map by A, ] club member"
    )


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("{\n", "Our isles\n```json\n{ // the first try\n"),
        ("\n}\n", "\n}\n```\n"),
        ('"format": 1', '"format": "1", "$schema": "http://localhost/board.schema.json"'),
        ("neighbours", "neighbors"),
        ('["Holm"', '["HOLM "'),
    ],
)
def test_a_board_file_as_people_type_it_reads_like_a_clean_one(old, new):
    assert old in SAMPLES["json"]
    assert read(SAMPLES["json"].replace(old, new)) == read(SAMPLES["json"])


def test_a_board_file_may_refer_to_any_id_in_any_case():
    world = shipped_board("world")
    fields = json.loads(write_board(world))
    for row in [fields, *fields["territories"], *fields["oceans"]]:
        for key in row.keys() & {"neighbours", "continent", "sea_lanes", "coasts", "touches"}:
            row[key] = json.loads(json.dumps(row[key], ensure_ascii=False).upper())
    assert read(json.dumps(fields)).board == world


def test_an_unknown_key_is_named_once_and_left_out():
    reading = read(SAMPLES["json"].replace('"x"', '"capitol": true, "x"'))
    assert (reading.board, reading.warnings[:-1]) == (
        isles(),
        ["“capitol” is no part of a board, and is left out."],
    )


@pytest.mark.parametrize("name", SHIPPED)
def test_a_board_file_keeps_everything_and_carries_the_picture(name):
    data = write_board(shipped_board(name), b"any picture")
    reading = read_board(data, "board.json")
    assert (reading.board, reading.picture) == (shipped_board(name), b"any picture")
    assert json.loads(data)["format"] == 1


def test_the_limits_are_named():
    def chain(count):
        rows = (f"T{n},{n},{n % 30},All,T{(n + 1) % count}" for n in range(count))
        return "[Continents]\nAll=1\n[Territories]\n" + "\n".join(rows)

    assert len(read(chain(1000)).board.territories) == 1000
    for text, limit in [
        (chain(1001), "Line 1004: a board can have 1,000 territories"),
        (json.dumps({"territories": [{}] * 1001}), "1,000 territories"),
        (CONQUEST + " " * 2**21, "2 MB"),
        (SAMPLES["json"] + " " * 2**21, "2 MB"),
    ]:
        with pytest.raises(Refusal, match=limit):
            read(text)


SCRAPS = [
    b",",
    b"\n",
    b" ",
    b"=",
    b"[",
    b"]",
    b"{",
    b"}",
    b'"',
    b"|",
    b"_",
    b";",
    b"-",
    b"0",
    b"\x00",
    b"\xff",
]
SCRAPS += [b"9" * 30, b"1e999", b"null", b"[]", b"{}", b"true", b"\\ud800", b"[borders]", "²ß٣".encode()]


def damaged(data, rng):
    for _ in range(rng.choice([1, 1, 2, 5])):
        pieces = re.split(rng.choice([rb"(\n)", rb"([ ,=:\n])", rb'("[^"]*")', rb"(.)"]), data)
        a, b = rng.randrange(len(pieces)), rng.randrange(len(pieces))
        pieces[a] = rng.choice([b"", pieces[b], pieces[a] * 2, rng.choice(SCRAPS), rng.randbytes(1)])
        data = b"".join(pieces[: rng.choice([b, *[None] * 9])])
    return data


@each_format
def test_a_damaged_file_gives_a_sound_board_or_a_clear_refusal(text):
    rng, boards, refusals = Random(5), 0, 0
    for _ in range(1500):
        data = damaged(text.encode(rng.choice(["utf-8"] * 5 + ["latin-1", "utf-16"])), rng)
        try:
            board = read_board(data, "Isles.map").board
        except Refusal as refusal:
            refusals += 1
            assert re.fullmatch(r"Isles\.map can't be read\. [^\n]{10,400}", str(refusal)), data
        else:
            boards += 1
            assert read_board(write_board(board), "again.json").board == board, data
    assert min(boards, refusals) > 30


def test_the_manuals_board_file_reads_without_a_warning():
    manual = (Path(__file__).parents[2] / "docs" / "boards.md").read_text("utf-8")
    reading = read(re.search("```json(.*?)```", manual, re.DOTALL)[1])
    assert (reading.board.is_lane("rum", "skye"), reading.warnings) == (True, [])
