import json
import re
from pathlib import Path

import pytest

from referee.cli.main import run

ROOT = Path(__file__).parents[2]
FILES = sorted((ROOT / "tests" / "data" / "cases" / "concurrent").glob("*.json"))
TEXT = FILES[0].read_text().replace('"red"', '"Zoë"')
RESULT = json.loads(TEXT)["expect"]


@pytest.fixture
def adjudicate(tmp_path, capsys):
    def with_file(data, *options):
        path = tmp_path / "case.json"
        path.write_bytes(data if isinstance(data, bytes) else data.encode())
        return run(["adjudicate", str(path), *options]), *capsys.readouterr()

    return with_file


def test_one_line_of_json_for_each_file_in_order(capsys):
    assert run(["adjudicate", *map(str, FILES), "--json"]) == 0
    lines = capsys.readouterr().out.splitlines()
    assert list(map(json.loads, lines)) == [json.loads(file.read_text())["expect"] for file in FILES]


def test_without_json_it_prints_for_a_person(adjudicate):
    assert "    Ural: Zoë, 1\n" in adjudicate(TEXT)[1]


def test_the_example_in_the_docs_gives_what_they_say(adjudicate):
    case, session = re.findall(
        r"```\w+\n(.*?)```", (ROOT / "docs/cases/concurrent.md").read_text(), re.DOTALL
    )
    assert adjudicate(case, "--json")[1] == session.partition("\n")[2]


@pytest.mark.parametrize(
    "data",
    [
        TEXT.encode("utf-8-sig"),
        TEXT.encode("utf-16"),
        TEXT.encode("utf-16-le"),
        TEXT.encode("latin-1"),
        TEXT.replace("\n", "\r\n"),
        TEXT.replace("\n", " // a note\r"),
        TEXT.replace("]", ",]"),
        TEXT.replace('"Ural"', '" Ural\xa0"'),
        TEXT.replace("ë", "e\u0308", 1),
        TEXT.replace('"units": 1', '"units": "1"'),
        f"Tuesday's round\n# as played\n```json\n{TEXT}\n```\n",
    ],
    ids=range(11),
)
def test_a_file_as_people_save_it_reads_like_a_clean_one(adjudicate, data):
    status, out, _ = adjudicate(data, "--json")
    assert (status, json.loads(out)) == (0, RESULT)


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        ("", "empty"),
        (TEXT[:90], "cut short|not valid JSON"),
        (TEXT.replace(":", ";", 1), "Line 2"),
        ("[1]", "one JSON object"),
        ("[" * 100_000, "nested"),
        ('{"game": "concurrent", "game": "risk"}', "twice"),
        (b"\x89PNG\x00\x01\x02\x03" * 9, "text file"),
        (" " * 2_000_001, "2 MB"),
        (TEXT.replace('"units": 1', '"units": 2'), r"stay at home.*\(rule 6\)"),
    ],
    ids=range(9),
)
def test_a_bad_file_gets_one_line_that_names_it_and_the_cause(adjudicate, data, cause):
    status, out, err = adjudicate(data, "--json")
    assert (status, out, err.count("\n")) == (1, "", 1)
    assert re.search(f"case.json: .*({cause})", err)


def test_a_missing_file_is_named(capsys, tmp_path):
    assert run(["adjudicate", str(tmp_path / "gone.json")]) == 1
    assert "gone.json" in capsys.readouterr().err
