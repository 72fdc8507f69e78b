import json
import subprocess
import sys
from collections import Counter

import pytest

from referee.cli.main import run


@pytest.fixture
def rolled(capsys):
    def rolled(*arguments):
        assert run(["roll", *arguments, "--json"]) == 0
        return json.loads(capsys.readouterr().out)

    return rolled


@pytest.mark.parametrize(
    ("arguments", "facts"),
    [
        (["hits", "3", "--dice", "1 0 3"], {"faces": [1, 10, 3], "hits": 2}),
        (["hits", "3", "--dice", "104"], {"faces": [1, 10, 4], "hits": 1}),
        (["hits", "1", "--dice", "10"], {"faces": [10], "hits": 0}),
        (["hits", "2", "--dice", "6, 7", "--ito", "--ambush"], {"hits": 1}),
        (["crossing", "--dice", "7"], {"crossed": True}),
        (["crossing", "--dice", "8"], {"crossed": False}),
        (["crossing", "--dice", "0"], {"crossed": False}),
        (["crossing", "--dice", "10"], {"crossed": False}),
        (["crossing", "--second", "--dice", "5"], {"crossed": True}),
        (["crossing", "--second", "--dice", "6"], {"crossed": False}),
        (["unrest", "--level", "2", "--dice", "00"], {"level": 3}),
        (["unrest", "--level", "2", "--gifts", "50", "--dice", "00"], {"level": 2}),
        (["unrest", "--level", "1", "--dice", "05"], {"level": 1}),
        (["unrest", "--level", "6"], {"level": 4, "faces": []}),
        (["outlaws", "--provinces", "3", "--dice", "14"], {"province": 2}),
        (["outlaws", "--provinces", "4", "--dice", "16"], {"province": 4}),
        (["outlaws", "--provinces", "1"], {"province": 1}),
        (["dice", "2D6", "--dice", "3 4"], {"total": 7}),
        (["dice", "d%", "--dice", "00"], {"faces": [100]}),
        (["dice", "2d6 + 1D4 - 1", "--dice", "3 5 2"], {"faces": [3, 5, 2], "total": 9}),
        (["dice", "d00", "--dice", "70 3"], {"faces": [73], "total": 73}),
        (
            ["melee", "--attack", "1 HC", "--defend", "1 HI", "--ambush", "--dice", "5 6 0  1 9 9  3 4  0"],
            {"winner": "attacker", "attacker": ["medium cavalry"], "defender": []},
        ),
        (
            ["melee", "--attack", "MI", "--defend", "MI", "--ito", "Defender", "--dice", "3 4"],
            {"winner": "neither"},
        ),
    ],
)
def test_real_dice_are_read_by_the_rules(rolled, arguments, facts):
    found = rolled(*arguments)
    assert {key: found[key] for key in facts} == facts


def test_an_armys_size_picks_its_die_and_the_faces_come_in_their_proportions(rolled):
    assert [rolled("concurrent", str(n))["die"] for n in (3, 4, 8, 13, 19)] == [
        "white",
        "yellow",
        "orange",
        "red",
        "black",
    ]
    counts = Counter(rolled("concurrent", "1", "--times", "24000")["faces"])
    assert [round(counts[face] / 2000) for face in range(1, 7)] == [4, 3, 2, 1, 1, 1]


def test_the_apps_hit_dice_show_every_face_and_count_their_hits(rolled):
    found = rolled("hits", "1000")
    assert set(found["faces"]) == set(range(1, 11))
    assert found["hits"] == sum(face <= 3 for face in found["faces"])


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["hits", "3", "--dice", "1 2"], "takes 3"),
        (["hits", "2", "--dice", "1 11"], "11"),
        (["hits", "2", "--dice", ""], "takes 2"),
        (["hits", "0"], "from 1"),
        (["crossing", "--dice", "x"], "“x”"),
        (["crossing", "--dice", "1 2"], "takes 1"),
        (["unrest", "--level", "7"], "1 to 6"),
        (["unrest", "--level", "2", "--gifts", "-5"], "gifts"),
        (["unrest", "--level", "2", "--dice", "101"], "101"),
        (["outlaws", "--provinces", "5"], "1 to 4"),
        (["outlaws", "--provinces", "2", "--dice", "0"], "1 to 20"),
        (["concurrent", "0"], "units"),
        (["concurrent", "3", "--times", "0"], "rolls"),
        (["dice", "six"], "3d6"),
        (["melee", "--attack", "MI", "--defend", "MI", "--dice", "9 9 9"], "Too few"),
        (["melee", "--attack", "MI", "--defend", "MI", "--dice", "1 9 9"], "unused"),
    ],
)
def test_bad_input_gets_one_line_that_names_the_cause(capsys, arguments, cause):
    assert run(["roll", *arguments]) != 0
    out, error = capsys.readouterr()
    assert not out and cause in error and error.count("\n") == 1


def test_rolling_prints_for_a_person_without_loading_the_server():
    code = "from referee.cli.main import run; import sys; run(['roll', 'crossing', '--dice', '8']);"
    code += "print({'flet', 'fastapi'} & set(sys.modules))"
    done = subprocess.run(
        [sys.executable, "-X", "utf8", "-c", code], capture_output=True, encoding="utf-8", check=True
    )
    assert done.stdout.splitlines() == ["8, needing 1–7: hung on the border.", "set()"]
