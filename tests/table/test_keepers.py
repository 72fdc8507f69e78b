"""What a game keeps at the club reaches the table only through the keeper that it names."""

from dataclasses import replace
from random import Random

import pytest

from referee.club.losses import lost_with
from referee.engine.world import GM
from referee.games.registry import all_games
from referee.games.terrain.rules.sides import ChooseSides
from referee.history.game_sheets import game_sheets
from referee.table import keepers, seats
from tests.support.positions import start


class Banners(keepers.Keeper):
    def signed_by(self, club, name):
        return [key for key, banner in club.all("banner").items() if banner["by"] == name]

    def sign_over(self, club, was, now, but=()):
        club.put("banner", {key: {"by": now} for key in self.signed_by(club, was) if key not in but})

    def lost_with(self, club, game):
        return ["Its banner is furled."]

    def sheets(self, club, sitting):
        return {"Banners": lambda: "<p>Banners</p>"}


@pytest.fixture
def with_banners(monkeypatch):
    games = [replace(all_games()[0], keeper="banners:Banners"), *all_games()]
    find = keepers.resolve_name
    monkeypatch.setattr(keepers, "all_games", lambda: games)
    monkeypatch.setattr(keepers, "resolve_name", lambda name: Banners if "banners" in name else find(name))


@pytest.mark.usefixtures("with_banners")
def test_another_games_keeper_follows_a_rename_and_its_undo_and_adds_sheets_and_warnings(table):
    game = start(table, "terrain")
    with table.sitting(game) as sitting:
        player = sitting.world.players[0].model_copy()
    table.club.put("banner", {"lion": {"by": player.name}, "stag": {"by": "Zoe"}})
    seats.rename(table, game, player.seat, "Zoe")
    assert Banners().signed_by(table.club, "Zoe") == ["lion", "stag"]
    table.undo(game, GM, table.row(game).entries)
    assert table.club.all("banner") == {"lion": {"by": player.name}, "stag": {"by": "Zoe"}}
    assert game_sheets(table, game)["Banners"]() == "<p>Banners</p>"
    assert "Its banner is furled." in lost_with(table, game)


def test_a_question_that_no_keeper_answers_names_its_step(table):
    game = start(table, "terrain")
    with table.sitting(game) as sitting, pytest.raises(LookupError, match="ChooseSides"):
        keepers.lend(table.club, game, sitting.world, ChooseSides(), Random(1))
