"""Laptops. What only Windows or macOS would do is simulated."""

import asyncio
import ctypes
import io
import itertools
import mimetypes
import os
import re
import runpy
import signal
import subprocess
import sys
import time
from contextlib import contextmanager
from pathlib import Path, PurePosixPath, PureWindowsPath
from types import SimpleNamespace

import psutil
import pytest
import wakepy

from referee.cli.main import run
from referee.host import awake, drives, stopping
from referee.host.banner import announce
from referee.host.wiring import run_loop, server_for
from referee.store.backups import is_sound, list_backups, read_only_uri
from tests.support.clients import HttpPhone
from tests.support.positions import start

ROOT = Path(__file__).parents[2]
posix_only = pytest.mark.skipif(os.name == "nt", reason="Windows has no gentle signal to send")


def test_p09_on_windows_the_host_serves_on_the_selector_loop(monkeypatch):
    monkeypatch.setattr(sys, "platform", "win32")
    # It isn't made for Windows.
    monkeypatch.setitem(sys.modules, "uvloop", None)
    monkeypatch.setattr(asyncio.events, "new_event_loop", lambda: pytest.fail("the system's own loop"))
    loops = []

    async def serving():
        loops.append(asyncio.get_running_loop())

    run_loop(serving())
    assert isinstance(loops[0], asyncio.SelectorEventLoop)


@pytest.mark.parametrize("name", ["a.js", "a.mjs", "a.wasm", "a.css", "a.html"])
def test_p10_a_spoilt_registry_changes_no_type(name):
    right = mimetypes.MimeTypes().guess_type(name)[0].replace("application/javascript", "text/javascript")
    mimetypes.add_type("text/plain", Path(name).suffix)
    server_for(None)
    assert mimetypes.guess_type(name)[0] == right


def test_p11_a_laptop_stays_awake_while_a_device_is_attached_and_through_a_tea_break(monkeypatch):
    look, held, real = 0, [], wakepy.keep.running
    attached = {*range(5, 20), *range(100, 110), *range(400, 410)}

    @contextmanager
    def running(**options):
        with real(**options) as mode:
            assert mode.active
            since = look
            yield
            held.append((since, look))

    def stopped():
        nonlocal look
        look += 1
        return look == 450

    monkeypatch.setattr("wakepy.keep.running", running)
    awake.hold_awake(lambda: look in attached, stopped)
    assert held == [(5, 109 + 180), (400, 450)]


@posix_only
def test_p12_closing_the_terminal_takes_a_last_backup_however_many_signals_follow(host):
    with host.table() as table:
        row = table.journal.game(start(table, "aggression"))
    # Whatever started the tests may itself be under nohup.
    host.start(preexec_fn=lambda: signal.signal(signal.SIGHUP, signal.SIG_DFL))
    HttpPhone.join(host, row, "red").listen()
    for number in itertools.cycle([signal.SIGHUP, signal.SIGTERM]):
        host.process.send_signal(number)
        time.sleep(0.02)
        if host.process.poll() is not None:
            break
    assert len(list_backups(host.folder)) == 2


@posix_only
def test_p12_under_nohup_a_closed_terminal_is_ignored(monkeypatch):
    handled = {}
    monkeypatch.setattr(signal, "getsignal", lambda number: signal.SIG_IGN)
    monkeypatch.setattr(signal, "signal", handled.__setitem__)
    stopping.stop_however_closed(print)
    assert set(handled) == {signal.SIGINT, signal.SIGTERM}


def test_p12_closing_the_window_on_windows_stops_the_host_and_waits_for_it(monkeypatch):
    handlers, happened = [], []
    kernel = SimpleNamespace(SetConsoleCtrlHandler=lambda handler, add: handlers.append(handler))
    monkeypatch.setattr(stopping, "sys", SimpleNamespace(platform="win32"))
    monkeypatch.setattr(stopping, "time", SimpleNamespace(sleep=happened.append))
    monkeypatch.setattr(ctypes, "WINFUNCTYPE", ctypes.CFUNCTYPE, raising=False)
    monkeypatch.setattr(ctypes, "windll", SimpleNamespace(kernel32=kernel), raising=False)
    monkeypatch.setattr(signal, "signal", lambda number, handler: None)
    stopping.stop_however_closed(lambda: happened.append("stop"))
    ctrl_c, closed = 0, 2
    assert (handlers[0](ctrl_c), happened) == (0, [])
    assert (handlers[0](closed), happened) == (1, ["stop", 5])


@posix_only
def test_p12_ctrl_c_on_windows_waits_for_the_host():
    host = "import os, signal, time; os.kill(os.getppid(), signal.SIGINT); time.sleep(1); print('backed up')"
    script = f"""
import signal, sys, types, _venv
signal.signal(signal.SIGINT, signal.default_int_handler)
_venv.os, _venv.PYTHON = types.SimpleNamespace(name="nt"), sys.executable
_venv.hand_over("-c", {host!r})
"""
    ran = subprocess.run([sys.executable, "-c", script], cwd=ROOT / "scripts", capture_output=True, text=True)
    assert (ran.returncode, ran.stdout) == (0, "backed up\n")


def mounted(monkeypatch, kinds):
    found = [SimpleNamespace(mountpoint=str(at), fstype=kind) for at, kind in kinds.items()]
    monkeypatch.setattr(psutil, "disk_partitions", lambda all: found)


@pytest.mark.parametrize(
    ("folder", "remote"),
    [
        (PureWindowsPath(r"\\nas\club\Referee"), True),
        (PureWindowsPath(r"\\?\UNC\nas\club\Referee"), True),
        (PureWindowsPath(r"D:\Club"), False),
        (PureWindowsPath(r"\\?\D:\Club"), False),
        (PurePosixPath("/Volumes/club/Referee"), True),
        (PurePosixPath("/Volumes/club/stick/Referee"), False),
        (PurePosixPath("/Volumes/clubhouse"), False),
    ],
)
def test_p13_a_network_folder_is_known(monkeypatch, folder, remote):
    mounted(monkeypatch, {"/": "apfs", "/Volumes/club": "smbfs", "/Volumes/club/stick": "exfat"})
    assert drives.is_remote(folder) == remote


@posix_only
def test_p13_a_network_folder_is_refused_in_one_line_and_left_alone(monkeypatch, tmp_path, capsys):
    mounted(monkeypatch, {tmp_path.resolve(): "nfs4"})
    monkeypatch.setattr("referee.host.serving.listen", lambda *_: pytest.fail("it went on to serve"))
    assert run(["serve", "--data", str(tmp_path / "club"), "--no-browser"]) == 1
    assert re.fullmatch("referee: The data folder .* is on a network drive.*\n", capsys.readouterr().err)
    assert not [*tmp_path.iterdir()]


def test_p13_no_path_makes_a_sound_database_look_damaged(table, tmp_path):
    assert read_only_uri(PureWindowsPath(r"\\nas\club\a b.db")) == "file:////nas/club/a%20b.db?mode=ro"
    assert read_only_uri(PureWindowsPath(r"D:\Club\a.db")) == "file:///D:/Club/a.db?mode=ro"
    table.close()
    assert is_sound(table.database.path.rename(tmp_path / "100% #1 клуб.sqlite"))


def test_p15_an_apple_drive_is_made_to_write_through_its_cache(table):
    with table.database.transaction() as session:
        assert session.connection().exec_driver_sql("PRAGMA fullfsync").scalar() == 1


def test_p15_the_terminals_code_brings_its_own_colours(table, monkeypatch, capsys):
    for name, value in {"TTY_COMPATIBLE": "1", "TERM": "xterm", "COLORTERM": "", "NO_COLOR": ""}.items():
        monkeypatch.setenv(name, value)
    announce(table, "http://192.168.1.20:8550", "/gm/?key=" + "k" * 32)
    rows = [line for line in capsys.readouterr().out.splitlines() if "█" in line]
    assert len(rows) > 15
    assert all(row.startswith("\x1b[97;40m") for row in rows)


def test_a_terminal_without_block_characters_still_gets_the_link(table, monkeypatch):
    monkeypatch.setattr(sys, "stdout", io.TextIOWrapper(io.BytesIO(), "cp1252", newline="\n"))
    announce(table, "http://club", "/gm/")
    assert sys.stdout.buffer.getvalue() == b"Console: http://club/gm/\n"


@pytest.mark.parametrize("script", ["scripts/start.py", "referee/__main__.py"])
def test_an_old_python_is_named_in_one_line(monkeypatch, script):
    monkeypatch.setattr(sys, "hexversion", 0x030906F0)
    monkeypatch.setattr(sys, "version", "3.9.6 (default)")
    with pytest.raises(SystemExit, match=r"^Referee needs Python 3\.11 or later, and this is 3\.9\.6\.$"):
        runpy.run_path(str(ROOT / script), run_name="__main__")
