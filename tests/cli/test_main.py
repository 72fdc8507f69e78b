import os
import subprocess
import sys

import pytest

from referee.cli.main import COMMANDS, run
from tests.boards.helpers import CONQUEST


def test_no_command_loads_flet_or_fastapi_until_it_serves():
    script = f"""
import sys
from referee.cli.main import run
for command in {list(COMMANDS)!r}:
    assert run([command, "--help"]) == 0
assert run(["roll", "hits", "3"]) == 0
assert not {{"flet", "fastapi"}} & set(sys.modules)
"""
    assert subprocess.run([sys.executable, "-c", script], capture_output=True, text=True).stderr == ""


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["chess"], "chess"),
        (["roll", "hits"], "COUNT"),
        (["--port", "many"], "--port"),
        (["odds", "risk", "--nope"], "--nope"),
    ],
)
def test_a_bad_command_line_gets_one_line_that_names_the_cause(arguments, cause, capsys):
    assert run(arguments) != 0
    said = capsys.readouterr().err
    assert (said.count("\n"), cause.lower() in said.lower()) == (1, True)


def test_a_letter_that_the_terminal_lacks_is_replaced(tmp_path):
    file = tmp_path / "Isles.map"
    file.write_text(CONQUEST.replace("Far Ness", "Łódź"), "utf-8")
    command = [sys.executable, "-m", "referee", "map", "check", file]
    done = subprocess.run(command, env=os.environ | {"PYTHONIOENCODING": "cp1252"}, capture_output=True)
    assert (done.returncode, done.stderr) == (0, b"")
    assert "from ?ód? to Île Verte" in done.stdout.decode("cp1252")
