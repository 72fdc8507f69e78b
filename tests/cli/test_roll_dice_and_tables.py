import json
from pathlib import Path

import pytest

from referee.cli.main import run

TABLES = Path(__file__).parents[1] / "data" / "tables"
COMBAT, EVENTS = str(TABLES / "combat.csv"), str(TABLES / "events.csv")


@pytest.mark.parametrize(
    ("arguments", "facts"),
    [
        (["dice", "2d6+1d4-1", "--dice", "3 5 2"], {"faces": [3, 5, 2], "total": 9}),
        (["dice", "4D6 kh3", "--dice", "1 4 4 6"], {"total": 14}),
        (["dice", "2d20kl1", "--dice", "17 4"], {"total": 4}),
        (["dice", "3d10<=3", "--dice", "3 0 1"], {"total": 2}),
        (["dice", "d66", "--dice", "3 5"], {"total": 35}),
        (["dice", "d%", "--dice", "70 3"], {"total": 73}),
        (["dice", "d00", "--dice", "00 0"], {"total": 100}),
        (["dice", "2dAv", "--dice", "3 5"], {"total": 8}),
        (["dice", "d{0,0,1,2}", "--dice", "2"], {"total": 2}),
        (["table", COMBAT, "--column", "2:1", "--modifier", "2", "--dice", "5"], {"result": "Defender lost"}),
        (["table", EVENTS, "--dice", "1 2"], {"result": "Famine", "effects": {"gold": -10, "unrest": 1}}),
    ],
)
def test_real_dice_are_read(capsys, arguments, facts):
    assert run(["roll", *arguments, "--json"]) == 0
    assert facts.items() <= json.loads(capsys.readouterr().out).items()


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["dice", "1001d6"], "1,000 dice"),
        (["dice", "d6" + "+1" * 100], "200 characters"),
        (["dice", "2dAv", "--dice", "1 6"], "1"),
        (["table", COMBAT, "--column", "9:1"], "no column “9:1”"),
        (["table", COMBAT, "--on", "d8"], "gap"),
        (["table", str(TABLES / "none.csv")], "none.csv"),
        (["table", str(TABLES)], "tables"),
    ],
)
def test_bad_input_gets_one_line_that_names_the_cause(capsys, arguments, cause):
    assert run(["roll", *arguments]) != 0
    (line,) = capsys.readouterr().err.splitlines()
    assert cause in line
