"""The packaged app. scripts/check_package.py plays a whole game in a compiled copy of it."""

import compileall
import runpy
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from packaging.requirements import Requirement

from referee.engine.errors import Refusal
from referee.store.backups import list_backups
from referee.store.photos import clean_photo
from referee.store.unused_photos import stored_photos
from tests.support.clients import HttpPhone, request
from tests.support.flet_build import plan_build
from tests.support.packaged import App, eventually
from tests.support.positions import start
from tests.support.wire import controls_in

ROOT = Path(__file__).parents[2]


@pytest.fixture(scope="module", params=["apk", "ipa"])
def plan(request, tmp_path_factory):
    return plan_build(request.param, tmp_path_factory.mktemp("build"))


@pytest.fixture(scope="module")
def running(tmp_path_factory):
    app = App(tmp_path_factory.mktemp("app") / "data")
    with app.table() as table:
        app.row = table.journal.game(start(table, "aggression"))
        photo = clean_photo((ROOT / "assets/icon-192.png").read_bytes())
        table.club.keep_photo(photo.id, photo.jpeg)
        assert stored_photos(table.database)
    try:
        yield app.start()
    finally:
        app.kill()


@pytest.fixture
def app(running):
    go(running.console, "/", "Try a demo")
    yield running
    assert not running.console.crashes


def go(console, route, words):
    console.fire(console.page, "route_change", {"route": route}, wait=False)
    console.sees(words)


def test_p01_a_database_is_made_by_compiled_files_alone(tmp_path):
    shutil.copytree(ROOT / "referee", tmp_path / "referee", ignore=shutil.ignore_patterns("__pycache__"))
    compileall.compile_dir(tmp_path / "referee/store", legacy=True, quiet=1)
    for source in (tmp_path / "referee/store").rglob("*.py"):
        source.unlink()
    script = (
        "import pathlib, referee.store.database as d; d.Database(pathlib.Path('data')); print(d.__file__)"
    )
    made = subprocess.run([sys.executable, "-c", script], cwd=tmp_path, capture_output=True, text=True)
    assert made.stdout.strip().endswith("database.pyc"), made.stderr


def test_p02_the_manuals_command_bundles_python_3_12_and_nothing_that_a_phone_lacks(plan):
    assert plan.values("--python-version") == ["3.12"]
    wanted = plan.requirements()
    assert Requirement(wanted["pydantic"]).specifier.contains("2.11.4")
    assert not wanted.keys() & {"flet-web", "psutil", "uharfbuzz", "wakepy"}


def test_the_package_holds_the_app_and_nothing_else(plan, tmp_path):
    plan.copy_app(tmp_path / "app")
    assert {entry.name for entry in (tmp_path / "app").iterdir()} == {"assets", "main.py", "referee"}


def test_p07_p08_the_package_declares_what_it_uses(plan):
    options = plan.template["options"]
    assert plan.template["pyproject"]["tool"]["flet"]["android"]["target_sdk_version"] == 36
    assert options["android_permissions"]["android.permission.WAKE_LOCK"]
    assert {"NSLocalNetworkUsageDescription", "NSPhotoLibraryUsageDescription"} <= set(options["info_plist"])


def test_p16_no_starlette_that_compresses_the_stream_is_allowed(plan):
    assert not Requirement(plan.requirements()["starlette"]).specifier.contains("0.45.3")


def test_p06_a_bench_worker_does_not_start_the_app_again(monkeypatch):
    started = []
    monkeypatch.setattr("referee.host.packaged.run", lambda: started.append(True))
    runpy.run_path(str(ROOT / "main.py"), run_name="__mp_main__")
    assert not started
    runpy.run_path(str(ROOT / "main.py"), run_name="__main__")
    assert started


@pytest.mark.skipif(sys.platform != "linux", reason="The suspend is simulated with Linux's sockets")
def test_p03_the_app_listens_again_after_each_suspend(app):
    for _ in range(2):
        app.suspend()
        app.resume()
        assert request(app, "GET", f"/join/{app.row.join_code}")[0] == 200


def test_p04_a_link_opens_inside_the_app(app):
    console = app.console
    go(console, f"/lobby/{app.row.id}", "Scan to join")
    assert not [control for control in controls_in(console.page) if control.get("url")]
    console.tap("screen")
    opened = console.arguments["launch_url"]
    assert (opened["url"], opened["mode"]) == (
        f"{app.local}/screen/{app.row.screen_code}",
        "inAppBrowserView",
    )


def test_p05_back_closes_a_sheet_then_goes_up_and_never_strands_a_player(app):
    console = app.console

    def leaves():
        console.arguments.pop("confirm_pop", None)
        console.fire(console.page["views"][0], "confirm_pop", wait=False)
        return console.until(lambda: console.arguments.get("confirm_pop"), "an answer")["should_pop"]

    assert console.page["views"][0]["can_pop"] is False
    go(console, f"/lobby/{app.row.id}", "Scan to join")
    console.tap("Issue a fresh code")
    assert not leaves()
    console.until(lambda: not console.find("confirm") and console.find("To the table"), "the lobby")
    assert not leaves()
    console.until(lambda: not console.find("To the table"), "the game")
    assert not leaves()
    console.sees("Try a demo")
    assert leaves()
    phone = HttpPhone.join(app, app.row, "red").listen()
    assert not leaves()
    console.sees("Players are still connected")
    phone.hang_up()


def test_p07_a_photo_is_picked_from_photos_and_a_map_from_files(app):
    go(app.console, "/boards", "From a photo")
    kinds = [
        app.console.find(label)["content"]["action"]["args"]["file_type"]
        for label in ("From a photo", "Import a map")
    ]
    assert kinds == ["image", "any"]


def test_p08_photos_are_swept_at_launch_and_a_backup_is_taken_when_the_app_is_hidden(app):
    eventually(lambda: list_backups(app.folder), "the first backup")
    with app.table() as table:
        assert not stored_photos(table.database)
        start(table, "aggression")
    before = list_backups(app.folder)[0]
    app.becomes("hide")
    eventually(lambda: list_backups(app.folder)[0] != before, "another backup")


def test_p08_sizes_leave_out_the_notch(app):
    console = app.console

    def width():
        return next(c for c in controls_in(console.page) if c["_c"] == "SafeArea")["content"]["width"]

    for notch in (44, 0):
        edges = {"left": notch, "top": 0, "right": notch, "bottom": 0}
        media = dict.fromkeys(("padding", "view_padding", "view_insets"), edges)
        media |= {"device_pixel_ratio": 2, "orientation": "landscape", "always_use_24_hour_format": False}
        console.set(console.page, media=media)
        console.fire(console.page, "media_change", media, wait=False)
        console.until(lambda notch=notch: width() == 1024 - 2 * notch, "the safe width")


def test_p08_a_refused_picture_is_not_told_to_be_a_webp():
    with pytest.raises(Refusal, match="use JPEG, PNG, GIF or BMP"):
        clean_photo(b"RIFF but nothing that can be read")
