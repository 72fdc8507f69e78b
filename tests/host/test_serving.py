"""Starting and stopping the host, and all that can stand in its way."""

import os
import socket
import subprocess
import sys

import pytest

from referee.engine.errors import Refusal
from referee.host.folder import gm_key, only_host
from referee.host.keeping import open_table
from referee.host.settings import host_settings
from referee.host.wiring import listen
from referee.store.backups import Backups, list_backups
from referee.store.database import FILE_NAME
from tests.support.clients import HttpPhone, request
from tests.support.positions import start


def test_a_demo_prints_its_three_links_and_a_second_host_is_turned_away(host):
    host.start("--demo", "terrain")
    assert list(host.links) == ["Console", "Join", "Screen"]
    join = request(host, "GET", host.links["Join"].removeprefix(host.origin))[2]
    assert join.count("<button") == 2
    command = [sys.executable, "-m", "referee", "--host", "127.0.0.1", "--port", "0", "--data", host.folder]
    second = subprocess.run(command, capture_output=True, text=True, timeout=120)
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


@pytest.mark.parametrize("offset", [0, 4096 * 3])
def test_a_damaged_database_is_kept_and_its_backup_is_offered(table, offset):
    game, folder = start(table, "aggression"), table.database.folder
    Backups(table.database).take()
    table.close()
    with (folder / FILE_NAME).open("r+b") as file:
        file.seek(offset)
        file.write(b"\xff" * 40_000)
    damaged = (folder / FILE_NAME).read_bytes()
    with pytest.raises(Refusal, match=r"is damaged.*--recover"), open_table(folder, lambda question: False):
        pass
    assert (folder / FILE_NAME).read_bytes() == damaged
    with open_table(folder, lambda question: "latest sound backup" in question) as recovered:
        assert recovered.screen(game, "red").seats
    assert [path.read_bytes() for path in folder.glob(f"damaged-*/{FILE_NAME}")] == [damaged]


def test_the_gms_key_outlives_a_restart_and_is_the_owners_alone(tmp_path):
    key = gm_key(tmp_path)
    assert gm_key(tmp_path) == key
    assert len(key) >= 32
    assert os.name == "nt" or (tmp_path / "gm.key").stat().st_mode & 0o077 == 0


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_settings_come_from_the_file_then_the_environment_then_the_command(tmp_path, monkeypatch, encoding):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "flet.toml").write_bytes('port = 1\r\ntheme = "dark"\r\nhost = "a"\r\n'.encode(encoding))
    monkeypatch.setenv("REFEREE_PORT", "2")
    settings = host_settings(host="b", port=None)
    assert (settings.theme, settings.port, settings.host) == ("dark", 2, "b")


@pytest.mark.parametrize(
    ("text", "cause"), [("port = ", "line 1"), ("prot = 1", "prot"), ("port = 70000", "port")]
)
def test_a_wrong_setting_is_named(tmp_path, monkeypatch, text, cause):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "flet.toml").write_text(text + "\n#")
    with pytest.raises(Refusal, match=cause):
        host_settings()
