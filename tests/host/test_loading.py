"""The host answers before its games are loaded, and whatever needs them waits."""

import os
import re
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor, wait
from pathlib import Path

import httpx
import pytest

import referee
from tests.support.clients import HttpPhone
from tests.support.hosting import PATIENCE
from tests.support.positions import start
from tests.support.wire import WireConsole

_SLOW = """
import os, time, referee.host.loading as loading
def slowly(load=loading.load_games):
    while not os.path.exists({!r}):
        time.sleep(0.02)
    load()
loading.load_games = slowly
"""


@pytest.fixture
def finish_loading(host, tmp_path):
    host.prelude += _SLOW.format(str(tmp_path / "go"))
    return (tmp_path / "go").touch


def test_the_consoles_files_come_at_once_and_its_socket_and_the_players_wait(host, finish_loading):
    with host.table() as table:
        row = table.journal.game(start(table, "aggression"))
    host.start()
    with ThreadPoolExecutor() as pool, httpx.Client(base_url=host.local, trust_env=False) as browser:
        early = [pool.submit(WireConsole.at, host), pool.submit(HttpPhone.join, host, row, "red")]
        try:
            assert browser.get("/gm/").status_code == 403
            assert "<title>Referee" in browser.get(f"/gm/?key={host.key}", follow_redirects=True).text
            assert browser.get("/gm/flutter_bootstrap.js").status_code == 200
            assert not wait(early, 0.3).done
        finally:
            finish_loading()
        console, phone = (waiting.result(PATIENCE) for waiting in early)
    console.sees("Resume")
    assert phone.get()[0] == 200


@pytest.mark.skipif(os.name == "nt", reason="Windows has no gentle signal to send")
def test_a_host_can_be_stopped_while_it_is_loading(host, finish_loading):
    host.start().process.terminate()
    finish_loading()
    assert host.process.wait(PATIENCE) == 0


def test_a_host_that_cannot_load_stops_and_says_why(host):
    host.prelude += """
import referee.host.loading as loading
def broken():
    raise OSError("A file is missing")
loading.load_games = broken
"""
    assert host.start().process.wait(PATIENCE) == 1
    host.reader.join(PATIENCE)
    assert "referee: A file is missing\n" in host.output


def test_no_game_or_page_is_imported_before_the_host_answers():
    code = "import sys, referee.cli.serve, referee.host.serving; print(*sys.modules)"
    done = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True)
    imported = set(done.stdout.split())
    assert "referee.host.loading" in imported
    assert "referee.console.shell" not in imported
    assert not [name for name in imported if name.startswith("referee.games.") and name.endswith(".world")]


def test_the_console_uses_nothing_whose_font_is_left_out():
    needs_one = re.compile(r"\bft\.(Markdown|Cupertino)|\badaptive\s*=")
    sources = Path(referee.__file__).parent.rglob("*.py")
    assert not [path for path in sources if needs_one.search(path.read_text("utf-8"))]
