import json
import subprocess
import sys

import pytest

from referee.cli.main import run
from tests.boards.helpers import CONQUEST, SAMPLES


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
