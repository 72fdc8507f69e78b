import pytest

from referee.console.session import FAULT
from tests.support.wire import WireConsole


@pytest.fixture
def at(shared_host):
    """Opens a console at a route. A fault on any of them, or the secret "zebra", fails the test."""
    opened = []

    def console(route, **options):
        opened.append(WireConsole.at(shared_host, route, **options))
        return opened[-1]

    yield console
    for one in opened:
        one.close()
    for one in opened:
        received = b"".join(one.received)
        assert not one.crashes
        assert FAULT.encode() not in received
        assert b"zebra" not in received
