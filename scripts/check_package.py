"""Lay the app out as `flet build apk` would, and play a phones' game in it: check_package.py [PYTHON]

Flet's own build code chooses the files and the packages. Both are compiled and their sources deleted, and
the packages are imported from a zip. Only Flutter and the device are missing.
"""

import shutil
import subprocess
import sys
import tempfile
import zipfile
from pathlib import Path
from random import Random

ROOT = Path(__file__).resolve().parents[1]
sys.path.insert(0, str(ROOT))

from referee.console.app import ROUTES
from referee.console.session import FAULT
from referee.games.registry import GAMES
from tests.support.clients import HttpPhone, answer_as_gm, next_answer, request
from tests.support.flet_build import Plan, plan_build
from tests.support.packaged import App

# The newest for which Flet publishes a pydantic-core that Python 3.12 on a phone can load.
MOBILE_PYDANTIC = "pydantic~=2.11.0"
BUILT_FOR_PHONES = {"PIL", "pillow.libs", "pydantic_core"}


def install(plan: Plan, python: str, folder: Path) -> Path:
    pins = (ROOT / "constraints.txt").read_text("utf-8").splitlines()
    (folder / "pins.txt").write_text("\n".join(pin for pin in pins if not pin.startswith("pydantic")))
    pip = [python, "-m", "pip", "--quiet", "--disable-pip-version-check"]
    options = ["--only-binary", ":all:", "--no-compile", "--target", folder / "packages"]
    wanted = [*plan.requirements().values(), MOBILE_PYDANTIC, "-c", folder / "pins.txt"]
    subprocess.run([*pip, "install", *options, *wanted], check=True)
    return folder / "packages"


def strip_sources(python: str, folder: Path) -> None:
    subprocess.run([python, "-m", "compileall", "-q", "-b", folder], check=True)
    for source in list(folder.rglob("*.py")):
        source.unlink()


def zip_up(packages: Path) -> Path:
    """All but two packages must do without their compiled modules. Those two stay in the folder."""
    with zipfile.ZipFile(packages.with_suffix(".zip"), "w") as archive:
        for file in sorted(packages.rglob("*")):
            name = file.relative_to(packages)
            if name.parts[0] not in BUILT_FOR_PHONES and file.suffix != ".so":
                archive.write(file, name)
    for entry in list(packages.iterdir()):
        if entry.is_dir() and entry.name not in BUILT_FOR_PHONES:
            shutil.rmtree(entry)
    return packages.with_suffix(".zip")


def play_through_a_suspend(app: App) -> None:
    console = app.console
    console.tap("Aggression", "Start the game")
    with app.table() as reader:
        row, random, moves = reader.journal.games()[0], Random(1), 0
        console.sees(f"/join/{row.join_code}")
        phones = {seat: HttpPhone.join(app, row, seat).listen() for seat in ("red", "blue")}
        console.tap("To the table")
        app.check_for_faults()
        while coming := next_answer(reader, row.id, random):
            seat, ask, answer = coming
            if seat in phones:
                assert phones[seat].send(do="answer", form=ask, answer=answer) is None
            else:
                answer_as_gm(reader, row.id, console)
            if (moves := moves + 1) == 6:
                app.suspend()
                app.resume()
                for phone in phones.values():
                    phone.listen()
        verdict = reader.screen(row.id, None).verdict
    assert moves > 6
    for device in (console, *phones.values()):
        device.sees(verdict)
    assert request(app, "GET", "/gm/")[0] == 404
    console.tap("Back")


def open_everything(app: App) -> None:
    console = app.console
    for rules in GAMES:
        console.tap("Try a demo", f"demo {rules}", "Back")
        with app.table() as reader:
            phone = HttpPhone.join(app, reader.journal.games()[0], "red")
        assert [phone.get(path)[0] for path in ("", "/rules", "/gazette", "/workshop")] == [200] * 4
    for route in ROUTES:
        before = console.text()
        console.fire(console.page, "route_change", {"route": f"/{route}"}, wait=False)
        console.until(lambda route=route, before=before: not route or console.text() != before, route)
        console.fire(console.page, "route_change", {"route": "/"}, wait=False)
        console.sees("Try a demo")
    assert FAULT.encode() not in b"".join(console.received)


def check(python: str, folder: Path) -> None:
    plan = plan_build("apk", folder)
    assert {"--compile-app", "--compile-packages"} <= set(plan.arguments)
    plan.copy_app(folder / "app")
    packages = install(plan, python, folder)
    for part in (folder / "app", packages):
        strip_sources(python, part)
    app = App(folder / "data")
    try:
        # Isolated and without site-packages, so that nothing of this machine's can stand in.
        app.start([python, "-I", "-S"], [folder / "app", zip_up(packages), packages])
        play_through_a_suspend(app)
        open_everything(app)
    except AssertionError:
        print(app.faults, file=sys.stderr)
        raise
    finally:
        app.kill()
    print("The compiled app plays a phones' game through a suspend, and opens every demo and page.")


if __name__ == "__main__":
    if sys.platform != "linux":
        sys.exit("The suspend is simulated with Linux's sockets, so this check runs only there.")
    with tempfile.TemporaryDirectory() as scratch:
        check(sys.argv[1] if sys.argv[1:] else sys.executable, Path(scratch))
