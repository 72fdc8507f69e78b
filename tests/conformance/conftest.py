import pytest

from referee.games.registry import GAMES, game_named


@pytest.fixture(params=GAMES)
def game(request):
    return game_named(request.param)
