"""Flet's traps. A resumed session needs a browser: see test_f01 in tests/browser."""

import asyncio
from functools import partial
from types import SimpleNamespace

import pytest

from referee.console.app import App
from referee.console.session import FAULT
from referee.console.venue import Venue
from tests.support.hosting import PATIENCE
from tests.support.positions import start
from tests.support.wire import WireConsole


def test_one_sessions_changes_never_arrive_on_anothers_socket(shared_host, reader):
    game = start(reader, "ayla", modes=["tablet", "tablet"])
    private, public = (WireConsole.at(shared_host, f"/game/{game}") for _ in range(2))
    private.tap("hand red", "uncover", "Heavy cavalry/+", "Lock in")
    public.sees("locked")
    assert b"Heavy cavalry/+" in b"".join(private.received)
    assert b"Heavy cavalry/+" not in b"".join(public.received)
    public.tap("Undo")
    private.until(lambda: "locked" not in private.text(), "the other session's undo")


def test_nothing_secret_is_sent_while_the_cover_is_on(shared_host, reader):
    game = start(reader, "ayla", modes=["tablet", "tablet"])
    gm = WireConsole.at(shared_host, f"/game/{game}")
    gm.tap("hand red")
    gm.sees("For Anna's eyes only")
    assert b"Lock in" not in b"".join(gm.received)
    gm.tap("uncover")
    gm.sees("Lock in")
    gm.tap("Hand back")
    assert "Lock in" not in gm.text()


def test_a_fault_in_a_handler_becomes_a_plain_message_and_goes_only_to_the_log(table, caplog):
    def faulty():
        raise KeyError("a secret")

    async def tap():
        console = App(SimpleNamespace(route="/"), Venue(table, None, ""))
        await console.handler(faulty)(None)
        return console.message.text

    assert asyncio.run(tap()) == FAULT
    assert "a secret" in caplog.text


def test_a_console_that_leaves_in_the_middle_of_a_redraw_leaves_no_fault_behind(shared_host, reader):
    game = start(reader, "ayla")
    staying = WireConsole.at(shared_host, f"/game/{game}")
    for route in [f"/game/{game}", f"/lobby/{game}", "/data"] * 3:
        leaving = WireConsole.at(shared_host, route)
        leaving.fire(leaving.page, "resize", {"width": 400, "height": 800}, wait=False)
        leaving.close()
    staying.tap("More")
    shared_host.check_for_faults()


@pytest.mark.parametrize(
    ("failing", "error"),
    [("update", AttributeError), ("push_route", AttributeError), ("push_route", RuntimeError)],
)
@pytest.mark.parametrize("leaves", [True, False])
def test_a_failure_to_send_is_a_fault_only_if_the_socket_is_still_there(
    table, caplog, failing, error, leaves
):
    page = SimpleNamespace(route="/", width=400, height=800, platform_brightness=None, web=False)
    page.overlay, page.views, failed = [], [], []

    def send(name):
        if name == failing and console.route == "/tray":
            failed.append(name)
            if leaves:
                asyncio.get_running_loop().call_soon(page.on_disconnect)
            raise error("Nowhere to send it")

    async def push_route(route):
        send("push_route")

    async def move():
        nonlocal console
        console = App(page, Venue(table, None, ""))
        console.start()
        while not hasattr(page, "controls"):
            await asyncio.sleep(0.01)
        console.go("/tray")
        while not failed:
            await asyncio.sleep(0.01)
        await asyncio.sleep(0.7)

    console, page.update, page.push_route = None, partial(send, "update"), push_route
    asyncio.run(asyncio.wait_for(move(), PATIENCE))
    assert ("Nowhere to send it" in caplog.text) == (not leaves and error is not RuntimeError)


def test_a_reply_about_a_control_that_has_gone_does_not_end_the_session(shared_host):
    gm = WireConsole.at(shared_host)
    gone = gm.find("Dice tray")["_i"]
    gm.tap("Dice tray")
    gm.reply(gone, "a call")
    gm.tap("Back")
    gm.sees("New game")
    shared_host.check_for_faults()
