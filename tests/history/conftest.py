import pytest

from tests.history.helpers import club


@pytest.fixture
def empty(tmp_path):
    with club(tmp_path / "empty") as table:
        yield table


@pytest.fixture
def mid_battle(tmp_path):
    with club(tmp_path / "mid-battle", "mid-battle") as table:
        yield table


@pytest.fixture
def finished(tmp_path):
    with club(tmp_path / "finished", "finished") as table:
        yield table
