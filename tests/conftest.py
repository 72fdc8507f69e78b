from contextlib import closing
from random import Random

import pytest

from referee.table.table import Table


@pytest.fixture
def table(tmp_path):
    """A real table on a real database, with seeded dice."""
    with closing(Table(tmp_path / "data", Random(1))) as opened:
        yield opened


@pytest.fixture
def host(tmp_path):
    """The real server, not yet started. A traceback in its output fails the test."""
    from tests.support.hosting import Host

    made = Host(tmp_path / "host")
    yield made
    made.kill()
    assert not made.faults
