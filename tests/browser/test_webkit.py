"""Every browser on an iPhone or an iPad is WebKit."""

import io

import pytest
import zxingcpp
from PIL import Image

from referee.boards.shipped import shipped_board
from referee.drawing.hit import centre
from referee.games.concurrent.rules.rounds import NewRound
from tests.support.devices import PHONE, TABLET
from tests.support.hosting import PATIENCE, free_port
from tests.support.packaged import eventually
from tests.support.positions import arrange, start
from tests.support.webkit import PACKAGES, find_webkit, webkit

WORLD = shipped_board("world")

pytestmark = pytest.mark.skipif(
    not find_webkit(), reason=f"WebKitGTK is missing: on Debian, install {', '.join(PACKAGES)}"
)


@pytest.fixture
def safari(tmp_path):
    with webkit(tmp_path, free_port(), PATIENCE) as window:
        yield window


def dealt(world):
    for n, place in enumerate(WORLD.at):
        world.put(place, "red" if place == "China" else world.seats[n % 3], 3)
    return [NewRound()]


def test_a_phone_joins_locks_its_orders_and_outlives_a_restart(host, safari):
    with host.table() as table:
        game = start(table, "concurrent", 3)
        arrange(table, game, dealt)
    host.start()
    safari.open(host.direct(host.links["Join"]), PHONE)
    safari.tap("form[action$='/red'] button")
    safari.tap("[data-key='Each tap places/All']")
    safari.tap("#map", centre(WORLD, "China"))
    safari.tap("[data-key='Lock']")
    safari.sees("Your orders are locked")
    safari.run("window.neverReloaded = true")

    host.kill()
    safari.until("return document.body.dataset.live !== '1'")
    host.start()
    safari.until("return document.body.dataset.live === '1' && window.neverReloaded")
    safari.sees("Your orders are locked")
    safari.tap("[data-do='unlock']")
    safari.until("return !!document.querySelector(`[data-key='Lock']`)")


def test_the_console_takes_a_tap_and_paints_the_result(host, safari):
    host.start()
    safari.open(host.direct(host.links["Console"]), TABLET)
    safari.until("const on = document.querySelector('flt-semantics-placeholder'); on?.click(); return !!on")
    for name in ("Use a tablet", "Show the code"):
        safari.tap(f"[flt-semantics-identifier='{name}']")
    safari.until("return !document.querySelector(`[flt-semantics-identifier='Show the code']`)")
    codes = eventually(lambda: zxingcpp.read_barcodes(Image.open(io.BytesIO(safari.screenshot()))), "a code")
    assert codes[0].text == host.links["Console"]
