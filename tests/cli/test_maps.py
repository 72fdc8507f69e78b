import json
import subprocess
import sys

import pytest

from referee.boards.read import read_board
from referee.cli.main import run
from tests.boards.helpers import CONQUEST, INPUTS, SAMPLES, moor_files, zipped
from tests.support.drawn_maps import accuracy, right_labels


@pytest.mark.parametrize("text", SAMPLES.values(), ids=SAMPLES)
def test_check_counts_a_file_and_lists_its_warnings(text, tmp_path, capsys):
    file = tmp_path / "Isles.map"
    file.write_text(text, "utf-16")
    assert run(["map", "check", str(file), "--json"]) == 0
    assert json.loads(capsys.readouterr().out) == {
        "name": "Isles",
        "territories": 5,
        "continents": 2,
        "borders": 6,
        "one_way": 1,
        "warnings": ["One-way link from Far Ness to Île Verte."],
    }
    assert run(["map", "check", str(file)]) == 0
    assert capsys.readouterr().out.splitlines() == [
        "Isles: 5 territories, 2 continents, 6 borders (1 one-way)",
        "Warning: One-way link from Far Ness to Île Verte.",
    ]


def test_check_knows_the_shipped_boards(capsys):
    assert run(["map", "check", "world", "--json"]) == 0
    world = json.loads(capsys.readouterr().out)
    assert [world[key] for key in ("territories", "continents", "borders", "warnings")] == [42, 6, 83, []]
    assert run(["map", "check", "ayla"]) == 0
    assert "48 territories, 18 kingdoms" in capsys.readouterr().out


@pytest.mark.parametrize(("name", "cause"), [("cut.map", "Line 12"), ("none.map", "no file"), ("", "")])
def test_bad_input_is_one_line_on_standard_error(name, cause, tmp_path, capsys):
    (tmp_path / "cut.map").write_text(CONQUEST[:-120], "utf-8")
    assert run(["map", "check", str(tmp_path / name), "--json"]) == 1
    printed = capsys.readouterr()
    assert (printed.out, printed.err.count("\n")) == ("", 1)
    assert cause in printed.err


def test_check_starts_without_the_server():
    script = (
        "import sys; from referee.cli.main import run; run(['map', 'check', 'world']); print(*sys.modules)"
    )
    loaded = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=True).stdout
    assert "referee.boards.read" in loaded
    assert not {"flet", "fastapi", "sqlmodel"} & set(loaded.split())


@pytest.mark.parametrize("name", ["moor.zip", "borders.csv", "one_typo.map"])
def test_check_and_convert_take_whatever_the_console_does(name, tmp_path, capsys):
    out = tmp_path / "out.json"
    for command in (["check", INPUTS / name], ["convert", INPUTS / name, out], ["check", out]):
        assert run(["map", *map(str, command), "--json"]) == 0
        figures = json.loads(capsys.readouterr().out)
        assert (figures["territories"], figures["borders"]) == (3, 3)


@pytest.mark.parametrize("packed", [True, False], ids=["zip", "folder"])
@pytest.mark.parametrize("without", ["", "moor_map.gif"], ids=["shapes", "traced"])
def test_convert_outlines_a_map_from_its_shapes_or_else_its_picture(packed, without, tmp_path, capsys):
    files = {name: data for name, data in moor_files().items() if name != without}
    for name, data in ({"moor.zip": zipped(files)} if packed else files).items():
        (tmp_path / name).write_bytes(data)
    source, out = tmp_path / ("moor.zip" if packed else "moor.map"), tmp_path / "out.json"
    assert run(["map", "convert", str(source), str(out)]) == 0
    assert "with 3 outlines" in capsys.readouterr().out
    reading = read_board(out.read_bytes(), out.name)
    assert [land.name for land in reading.board.territories] == [
        "Long Moor",
        "Fen",
        "Carr",
    ] and reading.picture
    assert accuracy(reading.board, right_labels(INPUTS / "moor.zip", reading.board))[0] >= 0.97


def test_a_zip_of_several_maps_is_asked_which(tmp_path, capsys):
    (file := tmp_path / "both.zip").write_bytes(zipped(moor_files() | {"Isles.map": CONQUEST}))
    assert run(["map", "check", str(file)]) == 1
    assert "Isles.map and moor.map. Choose one with --map" in capsys.readouterr().err
    assert run(["map", "check", str(file), "--map", "isles"]) == 0
    assert "5 territories" in capsys.readouterr().out


@pytest.mark.parametrize("out", ["Isles.map", "nowhere/out.json"])
def test_convert_overwrites_no_source_and_names_a_place_that_it_cannot_write(out, tmp_path, capsys):
    (source := tmp_path / "Isles.map").write_text(CONQUEST, "utf-8")
    assert run(["map", "convert", str(source), str(tmp_path / out)]) == 1
    assert capsys.readouterr().err.count("\n") == 1 and source.read_text("utf-8") == CONQUEST
