"""Build the wheel, install it in a clean environment outside the checkout, and play there.

With --git, it is installed from this repository's git URL instead. Afterwards the packages that a
phone or tablet lacks are taken out, and a phones' game is played through the packaged app's entry.
"""

import os
import subprocess
import sys
import tempfile
import time
import venv
from pathlib import Path
from random import Random

ROOT = Path(__file__).resolve().parents[1]
sys.path.insert(0, str(ROOT))

from referee.games.registry import GAMES
from tests.support.clients import HttpPhone, answer_as_gm, next_answer, request
from tests.support.hosting import Host, free_port
from tests.support.wire import NativeSocket, WireConsole

NOT_ON_A_TABLET = ["flet-web", "httptools", "uvloop", "watchfiles", "websockets"]


def install(folder: Path, from_git: bool) -> Path:
    venv.create(folder / "venv", with_pip=True)
    python = folder / "venv" / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
    source = f"git+{ROOT.as_uri()}"
    if not from_git:
        subprocess.run(
            [sys.executable, "-m", "build", "--wheel", "-o", folder, ROOT], check=True, capture_output=True
        )
        source = str(next(folder.glob("*.whl")))
    pip(python, "install", "--no-compile", source, "-c", str(ROOT / "constraints.txt"))
    return python


def pip(python: Path, *arguments: str) -> None:
    subprocess.run([python, "-m", "pip", "--quiet", "--disable-pip-version-check", *arguments], check=True)


def run_demos(folder: Path, python: Path) -> None:
    for rules in GAMES:
        host = Host(folder / rules, str(python))
        try:
            host.start("--demo", rules, cwd=folder)
            with host.table() as table:
                row = table.journal.games()[0]
            phone = HttpPhone.join(host, row, "red").listen()
            assert [phone.get(path)[0] for path in ("", "/rules", "/gazette", "/workshop")] == [200] * 4
            WireConsole.at(host, f"/game/{row.id}").sees(row.summary["headline"])
            assert not host.faults, host.faults
        finally:
            host.kill()
        print(f"The {rules} demo runs.", flush=True)


def play_as_a_tablet(folder: Path, python: Path) -> None:
    pip(python, "uninstall", "--yes", *NOT_ON_A_TABLET)
    host, flet_port = Host(folder / "tablet"), free_port()
    # What Flet's app template sets, and a display, without which Flet takes Linux for a web server.
    given = {"FLET_PLATFORM": "android", "FLET_APP_STORAGE_DATA": host.folder, "FLET_SERVER_PORT": flet_port}
    given |= {"DISPLAY": ":0", "REFEREE_HOST": "127.0.0.1", "REFEREE_PORT": host.port}
    environment = os.environ | {name: str(value) for name, value in given.items()}
    host.process = subprocess.Popen(
        [python, "-c", f"{host.prelude}\n{(ROOT / 'main.py').read_text()}"], cwd=folder, env=environment
    )
    try:
        console = WireConsole(connect_when_up(flet_port))
        console.until(lambda: "enable" in console.calls, "the screen being kept awake")
        console.tap("Aggression", "Start the game")
        with host.table() as reader:
            row, whim = reader.journal.games()[0], Random(1)
            console.sees(f"/join/{row.join_code}")
            phones = {seat: HttpPhone.join(host, row, seat).listen() for seat in ("red", "blue")}
            console.tap("To the table")
            while coming := next_answer(reader, row.id, whim):
                seat, ask, answer = coming
                if seat in phones:
                    assert phones[seat].send(do="answer", form=ask, answer=answer) is None
                else:
                    answer_as_gm(reader, row.id, console)
            verdict = reader.screen(row.id, None).verdict
        for device in (console, *phones.values()):
            device.sees(verdict)
        assert request(host, "GET", "/gm/")[0] == 404
    finally:
        host.kill()
    print(f"A phones' game is played to its end without {', '.join(NOT_ON_A_TABLET)}.")


def connect_when_up(port: int) -> NativeSocket:
    for _ in range(600):
        try:
            return NativeSocket(port)
        except ConnectionRefusedError:
            time.sleep(0.1)
    sys.exit("The packaged app never started.")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        installed = install(Path(scratch), "--git" in sys.argv)
        run_demos(Path(scratch), installed)
        play_as_a_tablet(Path(scratch), installed)
