"""Starting, reaching and stopping the host without typing a command."""

import json
import os
import shutil
import subprocess
import sys
import threading
import webbrowser
from contextlib import ExitStack
from pathlib import Path

import pytest

from referee.cli.main import run
from referee.games.registry import GAMES
from referee.host.folder import address_left, address_of_host, gm_key, only_host
from referee.store.backups import list_backups
from tests.support.clients import HttpPhone, request
from tests.support.positions import start
from tests.support.wire import WireConsole

ROOT = Path(__file__).parents[2]
LAUNCHERS = ["Referee-Linux.sh", "Referee-macOS.command"]
posix_only = pytest.mark.skipif(os.name == "nt", reason="Windows has no sh")


@pytest.fixture
def download(tmp_path):
    """A copy of the launchers whose start.py only reports, and a PATH with no Python on it yet."""
    folder, programs = tmp_path / "Tom's Referee (1)", tmp_path / "bin"
    (folder / "scripts").mkdir(parents=True)
    programs.mkdir()
    for name in (*LAUNCHERS, "scripts/launch.sh"):
        shutil.copy(ROOT / name, folder / name)
    (folder / "scripts/start.py").write_text("import sys; print('started', sys.argv[1:])")
    (programs / "dirname").symlink_to(shutil.which("dirname"))

    def install(name, script):
        (programs / name).write_text(f"#!/bin/sh\n{script}\n")
        (programs / name).chmod(0o755)

    def launch(name, *arguments, **variables):
        options = {"stdin": subprocess.DEVNULL, "capture_output": True, "text": True, "cwd": "/"}
        return subprocess.run(
            [folder / name, *arguments], env={"PATH": str(programs), **variables}, **options
        )

    return install, launch


@posix_only
@pytest.mark.parametrize("name", LAUNCHERS)
def test_a_launcher_says_how_to_get_python_and_then_finds_it(download, name):
    install, launch = download
    install("python3", "exit 1")
    refused = launch(name)
    assert refused.returncode == 1
    assert refused.stderr.startswith("Referee needs Python 3.11 or later, and found none. Install it ")
    install("python3.12", f'exec "{sys.executable}" "$@"')
    assert launch(name, "--data", "two words").stdout == "started ['--data', 'two words']\n"


@posix_only
def test_from_a_linux_file_manager_the_launcher_opens_a_terminal(download):
    install, launch = download
    install("python3", f'exec "{sys.executable}" "$@"')
    install("konsole", 'echo "konsole $1"; shift; cd /; exec "$@"')
    assert launch("Referee-Linux.sh", DISPLAY="none").stdout == "konsole -e\nstarted []\n"


def test_the_windows_launcher_has_the_line_ends_that_cmd_needs():
    script = (ROOT / "Referee-Windows.bat").read_bytes()
    assert script.isascii()
    assert script.count(b"\n") == script.count(b"\r\n")


@pytest.fixture
def launch_again(monkeypatch):
    def launch(folder):
        opened = []
        monkeypatch.setattr(webbrowser, "open", opened.append)
        monkeypatch.setattr("referee.host.serving.listen", lambda *_: pytest.fail("a second host"))
        assert run(["--data", str(folder)]) == 0
        return opened

    return launch


def test_a_second_launch_opens_the_running_hosts_console(shared_host, launch_again):
    assert launch_again(shared_host.folder) == [shared_host.direct(shared_host.links["Console"])]


def test_a_second_launch_waits_for_a_host_that_is_starting_and_ignores_a_dead_ones_address(
    tmp_path, launch_again
):
    (tmp_path / "host.address").write_text("http://127.0.0.1:1")
    with ExitStack() as first:
        first.enter_context(only_host(tmp_path))
        threading.Timer(0.5, first.enter_context, [address_left(tmp_path, "http://127.0.0.1:2")]).start()
        assert launch_again(tmp_path) == [f"http://127.0.0.1:2/gm/?key={gm_key(tmp_path)}"]
    assert address_of_host(tmp_path) == ""


def test_the_first_page_offers_a_demo_of_each_game(shared_host, reader):
    console = WireConsole.at(shared_host)
    for rules in GAMES:
        console.tap("Try a demo", f"demo {rules}")
        row = reader.journal.games()[0]
        assert row.rules == rules
        console.sees(row.summary["headline"])
        console.tap("Back")
    console.close()


def test_the_home_screens_app_starts_with_the_key_which_nobody_else_can_read(shared_host):
    assert request(shared_host, "GET", "/gm/manifest.json")[0] == 403
    cookie = {"cookie": request(shared_host, "GET", f"/gm/?key={shared_host.key}")[1]["set-cookie"]}
    assert 'crossorigin="use-credentials"' in request(shared_host, "GET", "/gm/", headers=cookie)[2]
    manifest = json.loads(request(shared_host, "GET", "/gm/manifest.json", headers=cookie)[2])
    assert (manifest["name"], manifest["display"]) == ("Referee", "standalone")
    assert request(shared_host, "GET", "/gm" + manifest["start_url"].removeprefix("."))[0] == 303
    for icon in manifest["icons"]:
        assert request(shared_host, "GET", f"/gm/{icon['src']}")[1]["content-type"] == "image/png"
    for path in ("icons/../manifest.json", "icons/%2e%2e/manifest.json", "icons/x", "icons/a.png/../../"):
        assert request(shared_host, "GET", f"/gm/{path}")[0] == 403


def test_the_consoles_code_is_not_sent_until_its_cover_is_lifted(shared_host):
    console = WireConsole.at(shared_host)

    def code_is_shown():
        return "The console's QR code" in console.text()

    console.tap("Use a tablet")
    assert b"QR code" not in b"".join(console.received)
    console.tap("Show the code")
    assert code_is_shown()
    console.tap("Close", "Use a tablet")
    assert not code_is_shown()
    console.close()


def test_the_console_stops_the_host_which_takes_a_last_backup(host):
    with host.table() as table:
        row = table.journal.game(start(table, "aggression"))
    host.start()
    HttpPhone.join(host, row, "red").listen()
    console = WireConsole.at(host)
    console.tap("Stop Referee")
    console.fire(console.find("confirm")["content"], "click", wait=False)
    assert host.process.wait(60) == 0
    assert len(list_backups(host.folder)) == 2
    assert "ERROR" not in "".join(host.output)


def test_a_folder_that_referee_cannot_install_itself_in_is_named(tmp_path):
    shutil.copytree(ROOT / "scripts", tmp_path / "scripts")
    (tmp_path / ".venv.lock").mkdir()
    ran = subprocess.run([sys.executable, tmp_path / "scripts/start.py"], capture_output=True, text=True)
    assert (ran.returncode, ran.stderr.count("\n")) == (1, 1)
    assert ran.stderr.startswith("Referee can't install itself in")
