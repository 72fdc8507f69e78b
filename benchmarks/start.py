"""Starting the host on a data folder that holds a demo of each game, in seconds from the launch.

python -m benchmarks.start [RUNS]

The baselines are a process that only imports the host's libraries, and release 1.0.0. The console here speaks
Flet's protocol and loads no Flutter, so it asks for its first page seconds sooner than a browser could.
"""

import json
import os
import shutil
import subprocess
import sys
import time
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from types import SimpleNamespace

from benchmarks.release import ROOT, release_tree, run_in
from benchmarks.rig import a_host, yardstick
from tests.support.clients import HttpPhone, request
from tests.support.wire import WireConsole

LIBRARIES = (
    "cachetools, charset_normalizer, fastapi, flet, flet_web.fastapi, ifaddr, jinja2, json5, PIL.Image, "
    "platformdirs, psutil, pydantic_settings, qrcode, rich.console, sqlmodel, sse_starlette, typer, "
    "uharfbuzz, uvicorn, wakepy"
)
_AN_EVENING = """
import pathlib, pkgutil, random, sys
from pydantic_core import to_json
from referee.table.table import Table
from tests.support.clients import next_answer

start_demo = pkgutil.resolve_name(sys.argv[2] + ":start_demo")
table = Table(pathlib.Path(sys.argv[1]), random.Random(1))
for rules in ("terrain", "aggression", "risk", "ayla", "concurrent"):
    game = start_demo(table, rules)
seat, form, answer = next_answer(table, game, random.Random(1))
code = table.journal.game(game).join_code
print(to_json({"join_code": code, "seat": seat, "form": form, "answer": answer}).decode())
table.close()
"""


def importing() -> float:
    began = time.perf_counter()
    command = [sys.executable, "-c", f"import {LIBRARIES}; print(flush=True)"]
    with subprocess.Popen(command, stdout=subprocess.PIPE) as process:
        process.stdout.readline()
        return time.perf_counter() - began


def starting(tree: Path, data: Path, move: SimpleNamespace) -> list[float]:
    """When the console's address answers, then its first page, the game, a seat and a move."""
    with a_host() as host:
        shutil.copytree(data, host.folder, dirs_exist_ok=True)
        host.prelude = ""
        times = [time.perf_counter()]
        host.start(cwd=tree, env=os.environ | {"PYTHONPATH": str(tree)})
        cookie = request(host, "GET", f"/gm/?key={host.key}")[1]["set-cookie"].partition(";")[0]
        assert request(host, "GET", "/gm/", headers={"cookie": cookie})[0] == 200
        times.append(time.perf_counter())
        console = WireConsole.at(host)
        times.append(time.perf_counter())
        console.tap("Resume")
        times.append(time.perf_counter())
        phone = HttpPhone.join(host, move, move.seat).listen()
        times.append(time.perf_counter())
        assert phone.send(do="answer", form=move.form, answer=move.answer) is None
        times.append(time.perf_counter())
        console.close()
    return [moment - times[0] for moment in times[1:]]


def main(runs: int) -> None:
    # An installed copy is compiled. The first run, which is left out, compiles these.
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
    with release_tree() as release, TemporaryDirectory() as scratch:
        hosts = {}
        for name, tree, demos in (("Release 1.0.0", release, "host"), ("Now", ROOT, "table")):
            data = Path(scratch, name)
            move = json.loads(run_in(tree, "-c", _AN_EVENING, data, f"referee.{demos}.demo"))
            hosts[name] = tree, data, SimpleNamespace(**move)
        rounds = [(importing(), *(starting(*host) for host in hosts.values())) for _ in range(runs + 1)]
    imports, *starts = zip(*rounds[1:], strict=True)
    libraries = median(imports)
    print(f"Yardstick {yardstick():.0f} ms. The libraries take {libraries:.2f} s. Target: ratio 1.5")
    print(f"{'':<14}{'answers':>8}{'ratio':>7}{'first page':>12}{'game open':>11}{'seated':>8}{'moved':>7}")
    for name, times in zip(hosts, starts, strict=True):
        answers, page, game, seated, moved = map(median, zip(*times, strict=True))
        then = f"{page:>12.2f}{game:>11.2f}{seated:>8.2f}{moved:>7.2f}"
        print(f"{name:<14}{answers:>8.2f}{answers / libraries:>7.2f}{then}")


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else 9)
