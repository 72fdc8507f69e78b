import gc
from contextlib import closing
from random import Random

import pytest

from referee.table.table import Table
from tests.support.hosting import Host

# As Referee itself runs.
gc.set_threshold(20_000, 20, 20)


def pytest_collection_finish():
    gc.freeze()


@pytest.fixture
def table(tmp_path):
    """A real table on a real database, with seeded dice."""
    with closing(Table(tmp_path / "data", Random(1))) as opened:
        yield opened


@pytest.fixture
def host(tmp_path):
    """The real server, not yet started. A traceback in its output fails the test."""
    made = Host(tmp_path / "host", forked=True)
    yield made
    made.kill()
    made.check_for_faults()


@pytest.fixture(scope="module")
def shared_host(tmp_path_factory):
    """One running server for a whole file. Each test starts a game of its own in its database."""
    host = Host(tmp_path_factory.mktemp("host"), forked=True).start()
    yield host
    host.kill()
    host.check_for_faults()


@pytest.fixture
def reader(shared_host):
    with shared_host.table() as table:
        yield table
