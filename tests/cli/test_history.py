import json
import os
import subprocess
import sys

import pytest

from referee.cli.main import run
from referee.store.database import FILE_NAME
from tests.history.helpers import club, latest, play, start, text_of


@pytest.fixture
def host(tmp_path):
    """It stays open throughout, as a running host's does."""
    with club(tmp_path / "host", "mid-battle") as table:
        yield table


@pytest.fixture
def referee(capsysbinary):
    def command(*arguments):
        status = run([str(argument) for argument in arguments])
        out, err = (text.decode() for text in capsysbinary.readouterr())
        assert err.count("\n") == (status != 0)
        return status, out or err

    return command


@pytest.mark.parametrize("form", ["md", "html", "csv", "jsonl"])
def test_export_then_import_into_an_empty_folder_gives_an_identical_history(referee, host, tmp_path, form):
    data, file = host.database.folder, tmp_path / "club.referee"
    assert referee("export", file, "--data", data)[1].startswith("Exported “Thursdays” (1 game)")
    assert referee("import", file, "--data", tmp_path / "new") == (0, "Imported “Thursdays” (1 game).\n")
    for folder in (data, tmp_path / "new"):
        assert referee("history", "--format", form, "--data", folder) == (0, text_of(host, form))


def test_a_running_host_sees_an_import_and_plays_on(referee, host, tmp_path):
    game, data = latest(host), host.database.folder
    for command in ("export", "export", "import"):
        assert referee(command, tmp_path / "club.referee", "--data", data)[0] == 0
    assert latest(host) == game and len(host.journal.games()) == 2
    for row in host.journal.games():
        play(host, row.id, most=2)
        assert host.journal.game(row.id).entries == row.entries + 2


def test_the_latest_campaign_is_used_unless_one_is_named(referee, host, tmp_path):
    start(host, "aggression", ["Anna", "Boris"], campaign="Lunch hour")
    data = ("--data", host.database.folder)
    assert referee("history", *data)[1].startswith("# Lunch hour\n")
    assert referee("history", "--campaign", "thursdays", *data)[1].startswith("# Thursdays\n")
    assert "Lunch hour" not in referee("export", tmp_path / "one", "--campaign", "Thursdays", *data)[1]
    referee("export", tmp_path / "all", "--all", *data)
    assert referee("import", tmp_path / "all", "--data", tmp_path / "new")[1].count("Imported") == 2


def test_the_record_can_be_sifted(referee, host):
    options = (
        "--format",
        "jsonl",
        "--depth",
        "headlines",
        "--player",
        "=1+1",
        "--search",
        "dealt",
        "--evening",
        1,
    )
    (line,) = map(json.loads, referee("history", *options, "--data", host.database.folder)[1].splitlines())
    assert (line["players"], line["depth"], line["evening"]) == (["=1+1"], "headline", 1)


def test_bad_input_names_its_cause_in_one_line_and_leaves_nothing_behind(referee, host, tmp_path):
    data, nowhere, notes = host.database.folder, tmp_path / "nowhere", tmp_path / "notes.txt"
    notes.write_text("my notes")
    before = sorted(tmp_path.rglob("*"))
    for arguments, cause in [
        (("history", "--data", nowhere), "no campaign in"),
        (("history", "--format", "pdf", "--data", data), "pdf"),
        (("history", "--campaign", "Fridays", "--data", data), "Here: “Thursdays”"),
        (("history", "--evening", 0, "--data", data), "no evening 0"),
        (("history", "--player", "Zed", "--data", data), "Zed"),
        (("export", tmp_path / "a", "--data", nowhere), "no campaign in"),
        (("export", nowhere / "a", "--data", data), "no folder"),
        (("export", notes, "--data", data), "already there"),
        (("export", data / FILE_NAME, "--data", data), "already there"),
        (("export", data, "--data", data), "already there"),
        (("import", nowhere, "--data", nowhere), "no file called"),
        (("import", notes, "--data", nowhere), "not a Referee archive"),
    ]:
        status, said = referee(*arguments)
        assert status != 0 and cause in said, arguments
    assert sorted(tmp_path.rglob("*")) == before and notes.read_text() == "my notes"


def test_it_writes_utf8_in_any_locale_from_the_default_folder_without_the_web_libraries(host):
    program = (
        "import sys; from referee.cli.main import run; status = run(['history', '--format', 'csv']);"
        "sys.exit(status or 'flet' in sys.modules or 'fastapi' in sys.modules)"
    )
    environment = os.environ | {"PYTHONIOENCODING": "ascii", "REFEREE_DATA": str(host.database.folder)}
    done = subprocess.run([sys.executable, "-c", program], env=environment, capture_output=True, check=True)
    assert done.stdout.decode() == text_of(host, "csv")
