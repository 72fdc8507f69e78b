from contextlib import ExitStack

import pytest

from referee.playback.televisions import Televisions
from tests.support.television import Clock


@pytest.fixture
def clock():
    return Clock()


@pytest.fixture
def televisions(table, clock):
    return Televisions(table, clock)


@pytest.fixture
def watch(televisions):
    """`watch(game)` gives its playback, with a screen attached."""
    with ExitStack() as screens:

        def attached(game):
            playback = televisions.playback(game)
            screens.enter_context(playback.watched())
            return playback

        yield attached
