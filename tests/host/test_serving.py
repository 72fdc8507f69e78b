"""Starting and stopping the host, and all that can stand in its way."""

import os
import socket
import subprocess
import sys

import pytest

from referee.engine.errors import Refusal
from referee.host.folder import gm_key, only_host
from referee.host.wiring import listen
from referee.store.backups import list_backups
from tests.support.clients import HttpPhone, request
from tests.support.positions import start
from tests.support.wire import WireConsole, console_socket


def test_a_demo_prints_its_three_links_and_a_scripts_second_host_is_turned_away(host):
    host.start("--demo", "terrain")
    assert list(host.links) == ["Console", "Join", "Screen"]
    join = request(host, "GET", host.links["Join"].removeprefix(host.origin))[2]
    assert join.count("<button") == 2
    command = [sys.executable, "-m", "referee", "--host", "127.0.0.1", "--port", "0", "--data", host.folder]
    second = subprocess.run([*command, "--no-browser"], capture_output=True, text=True, timeout=120)
    assert second.returncode == 1
    assert second.stderr.startswith("referee: Another Referee is already serving")
    assert second.stderr.count("\n") == 1


@pytest.mark.skipif(os.name == "nt", reason="Windows has no gentle signal to send")
def test_a_host_that_is_told_to_stop_takes_a_last_backup_though_phones_are_attached(host):
    with host.table() as table:
        row = table.journal.game(start(table, "aggression"))
    host.start()
    HttpPhone.join(host, row, "red").listen()
    host.process.terminate()
    assert host.process.wait(60) == 0
    assert len(list_backups(host.folder)) == 2


@pytest.mark.skipif(os.name == "nt", reason="Windows has no gentle signal to send")
def test_a_console_that_goes_before_or_after_its_first_word_leaves_nothing_running(host):
    host.start()
    console_socket(host).close()
    WireConsole.at(host).close()
    host.process.terminate()
    assert host.process.wait(60) == 0
    assert "running task" not in "".join(host.output)


def test_a_port_in_use_is_named():
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        with pytest.raises(Refusal, match=f"Port {port} is in use"):
            listen("127.0.0.1", port)


def test_a_data_folder_that_cannot_be_made_is_named(tmp_path):
    (tmp_path / "file").touch()
    with pytest.raises(Refusal, match="can't be written to"), only_host(tmp_path / "file" / "data"):
        pass


@pytest.mark.skipif(os.name == "nt", reason="Windows has no read-only folders")
def test_a_read_only_folder_is_named(tmp_path):
    # Root may write anywhere, so the check gives that up first.
    script = """
import os, pathlib, sys
from referee.host.folder import only_host
os.chdir(sys.argv[1])
if os.geteuid() == 0:
    os.seteuid(65534)
try:
    only_host(pathlib.Path(".")).__enter__()
except Exception as error:
    print(type(error).__name__, error)
"""
    tmp_path.chmod(0o555)
    try:
        said = subprocess.run([sys.executable, "-c", script, tmp_path], capture_output=True, text=True).stdout
    finally:
        tmp_path.chmod(0o755)
    assert said.startswith("Refusal The data folder . can't be written to")


def test_the_gms_key_outlives_a_restart_and_is_the_owners_alone(tmp_path):
    key = gm_key(tmp_path)
    assert gm_key(tmp_path) == key
    assert len(key) >= 32
    assert os.name == "nt" or (tmp_path / "gm.key").stat().st_mode & 0o077 == 0
