import json
import re
import shlex
from pathlib import Path

import pytest

from referee.cli.main import run

ROWS = [
    json.loads(row) for row in (Path(__file__).parents[1] / "data" / "odds.jsonl").read_text().splitlines()
]


@pytest.fixture
def odds(capsys):
    def ask(command):
        assert run(["odds", *shlex.split(command)]) == 0
        out = capsys.readouterr().out
        return json.loads(out) if "--json" in command else out

    return ask


@pytest.mark.parametrize("row", ROWS, ids=lambda row: " ".join(row["args"]))
def test_every_known_battle(row, odds):
    found = odds(shlex.join([*row["args"], "--json"]))
    assert found["exact"] is True
    for side in ("attacker", "defender", "neither"):
        assert found[side] == pytest.approx(row[side], abs=1e-8)
    assert sum(found["attacker_left"].values()) == pytest.approx(found["attacker"])


@pytest.mark.parametrize(
    ("plain", "fancy"),
    [
        (
            "ayla --attack '2 HC' --defend '1 P' --ito attacker",
            "ayla --attack ' 2  Heavy Cavalry' --defend '1 pikes' --ito Attacker",
        ),
        ("risk --attack '5 infantry' --defend '2 cannon'", "risk --attack 5 --defend '2 CANNONS'"),
    ],
)
def test_spelling_makes_no_difference(plain, fancy, odds):
    assert odds(f"{plain} --json") == odds(f"{fancy} --json")


def test_a_changed_setting_changes_the_odds(odds):
    battle = "risk --attack '5 infantry, 1 general' --defend 5 --json"
    assert odds(f"{battle} --set general_bonus=2")["attacker"] > odds(battle)["attacker"]


def test_a_person_gets_percentages_and_a_short_chart_of_survivors(odds):
    out = odds("concurrent --attack 25 --defend 20")
    assert "87.6%" in out and "Attacker's strength at the end" in out and "Exact." in out
    assert len(out.splitlines()) < 40


def test_a_near_certainty_is_not_rounded_to_one(odds):
    assert ">99.9%" in odds("risk --attack 12 --defend 1")


def test_a_battle_with_too_many_states_is_a_labelled_estimate(odds):
    battle = "concurrent --attack 90 --attack 80 --attack 70 --attack 60 --attack 50 --defend 300"
    found = odds(f"{battle} --json")
    assert found["exact"] is False and found["error"] > 0
    assert "An estimate" in odds(battle)


@pytest.mark.parametrize(
    ("command", "cause"),
    [
        ("chess", "chess"),
        ("concurrent --attack 5", "--defend"),
        ("concurrent --attack five --defend 3", "--attack.*integer"),
        ("concurrent --attack 0 --defend 3", "0"),
        ("concurrent --attack 10000 --defend 3", "9,?999"),
        ("concurrent --attack 3 --attack 3 --defend 3 --clash", "clash"),
        ("concurrent --attack 3 --defend 3 --preset nope", "nope"),
        ("ayla --attack '2 dragons' --defend '1 P'", "dragon"),
        ("ayla --attack '2 HC' --defend '1 P' --ito both", "both"),
        ("risk --attack '2 dragons' --defend 1", "dragon"),
    ],
)
def test_bad_input_is_one_line_that_names_the_cause(command, cause, capsys):
    assert run(["odds", *shlex.split(command)]) != 0
    out, err = capsys.readouterr()
    assert re.search(cause, err) and err.count("\n") == 1 and not out


@pytest.mark.parametrize(
    ("battle", "chance"),
    [
        ("--attack 5 --defend '1 cavalry' --raid defender", 0.457560),
        ("--attack '1 cavalry' --defend 2 --raid Attacker", 0.936200),
    ],
)
def test_c04_a_raided_garrison_is_forced_out_at_its_last_piece(battle, chance, odds):
    found = odds(f"risk {battle} --json")
    assert found["exact"] and found["attacker"] == pytest.approx(chance, abs=1e-6)


@pytest.mark.parametrize(
    ("battle", "cause"),
    [
        ("--attack 5 --defend '1 cavalry' --raid attacker", "Raiders are cavalry or a general"),
        ("--attack 5 --defend '1 cavalry' --raid defender --arctic", "no raids in the Arctic"),
    ],
)
def test_a_raid_that_the_rules_forbid_is_refused(battle, cause, capsys):
    assert run(["odds", "risk", *shlex.split(battle)]) != 0
    assert cause in capsys.readouterr().err
