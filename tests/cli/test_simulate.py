import json
import os
import subprocess
import sys

import pytest

from referee.cli.main import run


def test_simulate_reports_wins_by_seat(capsys):
    assert run(["simulate", "aggression", "--games", "6", "--preset", "quick", "--json"]) == 0
    found = json.loads(capsys.readouterr().out)
    assert found["games"] == found["finished"] == sum(found["wins"].values()) + found["draws"] == 6
    assert list(found["wins"]) == ["red", "blue"] and found["median_turns"] > 0


@pytest.mark.parametrize("game", ["ayla", "concurrent", "risk", "aggression"])
def test_every_game_finishes_and_the_same_seed_gives_the_same_result_in_any_process(game):
    def output(hash_seed):
        command = [
            sys.executable,
            "-m",
            "referee",
            "simulate",
            game,
            "--games",
            "2",
            "--seed",
            "7",
            "--cores",
            "1",
        ]
        environment = os.environ | {"PYTHONHASHSEED": hash_seed}
        return subprocess.run([*command, "--json"], env=environment, capture_output=True, check=True).stdout

    first = output("1")
    assert first == output("2") and json.loads(first)["finished"] == 2


def test_a_person_gets_a_table_with_habits_and_intervals(capsys):
    settings = ["--set", "regions=6", "--set", "tie=most troops", "--set", "match=false"]
    assert run(["simulate", "Aggression", "--games", "6", "--habit", "all", "--cores", "1", *settings]) == 0
    out = capsys.readouterr().out
    assert "6 games, 6 finished" in out and "95% interval" in out and "Spreads troops evenly" in out


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("chess", "no game called “chess”"),
        ("terrain", "no winner for bots"),
        ("aggression --games 0", "from 1 to 100,000"),
        ("aggression --games many", "--games"),
        ("aggression --players 3", "for 2 players"),
        ("aggression --players 99", "at most 8 seats"),
        ("aggression --preset nope", "no preset “nope”"),
        ("aggression --habit nope", "no habit “nope”"),
        ("aggression --set region=9", "Try: regions"),
        ("aggression --set regions.x=9", "no setting “regions.x”"),
        ("aggression --set regions=99", "it must be 40 or less"),
        ("aggression --set regions", "NAME=VALUE"),
    ],
)
def test_bad_input_is_one_line_that_names_the_cause(arguments, cause, capsys):
    assert run(["simulate", *arguments.split()]) != 0
    out, err = capsys.readouterr()
    assert cause in err and err.count("\n") == 1 and not out
