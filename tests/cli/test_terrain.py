import json

import pytest

from referee.cli.main import run
from referee.games.terrain.club.pool import CardPool
from referee.table.table import Table


def deck(capsys, *arguments):
    assert run(["terrain", "deck", *map(str, arguments), "--json"]) == 0
    return json.loads(capsys.readouterr().out)


def test_a_seed_gives_the_same_pairs_again(capsys):
    first, again, other = (
        deck(capsys, "--players", 2, "--min", 4, "--max", 5, "--seed", s) for s in (0, 0, 1)
    )
    assert first == again != other
    assert [len(card["pieces"]) for card in first["cards"]] == [4, 4, 5, 5] * 2
    assert [card["favours"] is None for card in first["cards"]] == [True, False] * 4
    assert all(card["roads"] and all(piece["kind"] for piece in card["pieces"]) for card in first["cards"])


def test_a_deck_comes_from_the_clubs_cupboard_and_prints(capsys, tmp_path):
    table = Table(tmp_path)
    CardPool(table.club).change_cupboard(width=72, least=2, most=2)
    table.close()
    made = deck(capsys, "--players", 1, "--data", tmp_path, "--print", tmp_path / "cards.html")
    assert made["table"]["width"] == 72 and len(made["cards"]) == 2
    assert (tmp_path / "cards.html").read_text(encoding="utf-8").count("<figure") == 2


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("--players 0", "1 to 8 players"),
        ("--players many", "--players"),
        ("--min 6 --max 4", "above --max"),
        ("--min 0", "--min can't be 0"),
        ("--max 500", "--max can't be 500"),
        ("--data nowhere-at-all", "no data folder"),
    ],
)
def test_bad_input_gets_one_line(capsys, arguments, cause):
    assert run(["terrain", "deck", *arguments.split()]) != 0
    out, err = capsys.readouterr()
    assert not out and cause in err and err.count("\n") == 1


def test_a_folder_that_is_not_the_clubs_is_refused_and_left_empty(capsys, tmp_path):
    assert run(["terrain", "deck", "--data", str(tmp_path)]) == 1
    assert "no data folder" in capsys.readouterr().err and not any(tmp_path.iterdir())
