"""The host answers before its games are loaded, and whatever needs them waits."""

import os
import re
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor, wait
from pathlib import Path

import flet_web
import httpx
import pytest

import referee
from referee.engine.step import all_steps
from referee.games.registry import all_games, all_tools, listings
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


def test_the_first_page_shows_before_the_games_are_loaded_and_all_else_waits(host, finish_loading):
    with host.table() as table:
        row = table.journal.game(start(table, "aggression"))
    host.start()
    with ThreadPoolExecutor() as pool, httpx.Client(base_url=host.local, trust_env=False) as browser:
        joining = pool.submit(HttpPhone.join, host, row, "red")
        try:
            assert browser.get("/gm/").status_code == 403
            assert "<title>Referee" in browser.get(f"/gm/?key={host.key}", follow_redirects=True).text
            console = WireConsole.at(host)
            console.sees("New game")
            resuming = pool.submit(console.tap, "Resume")
            reconnecting = pool.submit(WireConsole.at, host, f"/game/{row.id}")
            assert not wait([joining, resuming, reconnecting], 0.3).done
        finally:
            finish_loading()
        resuming.result(PATIENCE)
        for gm in (console, reconnecting.result(PATIENCE)):
            gm.until(lambda gm=gm: gm.find("map"), "the game")
        assert joining.result(PATIENCE).get()[0] == 200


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


def test_the_host_answers_with_no_page_imported_and_the_first_page_needs_no_game():
    code = """
import sys, referee.cli.serve, referee.host.serving
print(*sys.modules)
import referee.console.app, referee.console.home
from referee.drawing.icons import icon
from referee.games.registry import listings
for listing in listings().values():
    icon(listing.icon, "#000000")
print(*sys.modules)
"""
    done = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True)
    to_answer, for_first_page = (set(line.split()) for line in done.stdout.splitlines())
    assert "referee.host.loading" in to_answer
    assert "referee.console.shell" not in to_answer
    assert not [name for name in for_first_page if re.fullmatch(r"referee\.games\.\w+\.world", name)]
    assert not for_first_page & {"alembic", "jinja2", "PIL.Image", "uharfbuzz", "wakepy", "referee.history"}


def test_each_listing_is_its_games_own():
    assert listings() == {game.name: (game.title, game.blurb, game.icon, game.short) for game in all_games()}


def test_no_step_of_ours_is_left_for_pydantic_to_finish_in_play():
    """Before version 2.14, that goes wrong if two threads do it at once."""
    all_tools()
    ours = [step for step in all_steps() if step.__module__.startswith("referee.")]
    assert ours
    assert not [step for step in ours if not step.__pydantic_complete__]


def test_flutters_files_come_whole_to_the_first_device_and_the_next_though_one_hung_up(host):
    name = "canvaskit/skwasm.wasm"
    whole = Path(flet_web.get_package_web_dir(), name).read_bytes()
    host.start()
    with httpx.Client(base_url=host.local, trust_env=False, timeout=PATIENCE) as browser:
        browser.get(f"/gm/?key={host.key}")
        with browser.stream("GET", f"/gm/{name}") as cut_short:
            assert "content-length" not in cut_short.headers
        first, then = browser.get(f"/gm/{name}"), browser.get(f"/gm/{name}")
    assert first.content == then.content == whole
    assert first.headers["content-type"] == then.headers["content-type"] == "application/wasm"
    assert int(then.headers["content-length"]) < len(whole) / 2


def test_the_console_uses_nothing_whose_font_is_left_out():
    needs_one = re.compile(r"\bft\.(Markdown|Cupertino)|\badaptive\s*=")
    sources = Path(referee.__file__).parent.rglob("*.py")
    assert not [path for path in sources if needs_one.search(path.read_text("utf-8"))]
