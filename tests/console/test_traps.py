"""Flet's first and third traps. The second needs a browser: see test_f01 in tests/browser."""

import asyncio
from types import SimpleNamespace

from referee.console.shell import FAULT, Console
from referee.console.venue import Venue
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
        console = Console(SimpleNamespace(route="/"), Venue(table, None, ""))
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


def test_a_session_that_closes_while_its_address_is_changing_raises_nothing(table):
    pushed = []

    async def push_route(route):
        pushed.append(route)
        raise RuntimeError("Session closed")

    async def move():
        await Console(
            SimpleNamespace(route="/tray", push_route=push_route), Venue(table, None, "")
        )._push_route()

    asyncio.run(move())
    assert pushed == ["/tray"]
