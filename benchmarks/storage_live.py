"""How soon a move reaches every device while a long campaign is exported or imported.

python -m benchmarks.storage_live [ENTRIES]

The campaign is that of `benchmarks.storage`. A game of AYLA is played on the same host, with 8 phones and
the console. The baseline is that game with nothing else going on. A move that is refused ends the run.
"""

import subprocess
import sys
import time
from collections.abc import Callable

from benchmarks import history_journal
from benchmarks.load import Group, report
from benchmarks.rig import a_host
from tests.support.wire import WireConsole, controls_in

PAUSE, QUIET_MOVES = 0.05, 40


def play(group: Group, name: str, done: Callable[[], object]) -> None:
    group.times = []
    while not (group.times and done()):
        group.move()
        time.sleep(PAUSE)
    report(name, group.times, f"slowest {max(group.times):.0f}")


def main(entries: str = "50000") -> None:
    history_journal.PLAYED = 500
    with a_host() as host:
        history_journal.build(host.folder, int(entries))
        with host.table() as reader:
            group = Group(host.start(), reader, "ayla", 6, 0, console=True)
            data = WireConsole.at(host, "/data", keep_bytes=False)
            print(f"{'Milliseconds to the last device':<34}{'actions':>8}{'median':>8}{'95th':>8}")
            play(group, "Nothing else", lambda: len(group.times) >= QUIET_MOVES)

            button = controls_in(data.find("Export everything"))
            data.fire(next(control for control in button if control.get("on_click")), "click", wait=False)
            play(group, "The console exports", lambda: "save_file" in data.arguments)

            archive = data.arguments["save_file"]["src_bytes"]
            picker = next(c for c in controls_in(data.page) if c["_c"] == "FilePicker" and c.get("on_result"))
            file = {"id": 0, "name": "club.referee", "size": len(archive), "bytes": archive}
            data.fire(picker, "result", {"files": [file]}, wait=False)
            play(group, "The console imports", lambda: "Imported “" in data.text())

            (path := host.folder / "club.referee").write_bytes(archive)
            command = [sys.executable, "-m", "referee", "import", path, "--data", host.folder]
            with subprocess.Popen(command, stdout=subprocess.DEVNULL) as importing:
                play(group, "`referee import` runs", lambda: importing.poll() is not None)
            assert importing.returncode == 0
            group.leave()


if __name__ == "__main__":
    main(*sys.argv[1:])
