"""Files of house rules on the command line."""

import json
from pathlib import Path

import pytest

from referee.cli.main import run

FILE = str(Path(__file__).parents[1] / "data" / "elephants.json")


def answer(capsys, *words):
    assert run([*words, "--json"]) == 0
    return json.loads(capsys.readouterr().out)


def test_check_counts_and_lists_the_changes(capsys):
    found = answer(capsys, "rules", "check", FILE)
    assert (found["game"], found["name"], found["changes"]) == ("ayla", "Elephants", 2)
    assert run(["rules", "check", FILE]) == 0
    assert "A road costs: 20 (usually 30)" in capsys.readouterr().out


def test_odds_and_bot_games_use_the_file_with_set_on_top(capsys):
    battle = ["odds", "ayla", "--attack", "1 EL", "--defend", "1 P", "--rules", FILE]
    assert answer(capsys, *battle)["attacker"] > answer(capsys, *battle, "--set", "dice.pikes=6")["attacker"]
    played = answer(capsys, "simulate", "ayla", "--games", "1", "--rules", FILE, "--set", "turn_limit=2")
    assert played["median_turns"] == 2


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        (["simulate", "risk", "--rules", FILE], "is for AYLA, not Risk"),
        (["simulate", "ayla", "--rules", FILE, "--preset", "short"], "leave --preset out"),
        (["rules", "check", "nowhere.json"], "nowhere.json"),
        (["rules", "check", __file__], "test_rules.py"),
    ],
)
def test_bad_input_is_one_line_with_the_cause(capsys, words, cause):
    assert run(words) != 0
    (line,) = capsys.readouterr().err.splitlines()
    assert cause in line
