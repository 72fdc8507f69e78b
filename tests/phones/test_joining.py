"""The page behind the QR code."""

import pytest

from referee.engine.world import GM
from referee.phones.app import players_app
from tests.support.clients import InProcess
from tests.support.positions import play_until, start


@pytest.mark.parametrize("rules", ["ayla", "concurrent", "risk"])
def test_d06_the_seat_of_a_player_who_has_left_is_offered_again_only_after_an_undo(table, rules):
    game, phone = start(table, rules, 3), InProcess(players_app(table))

    def offered():
        page = phone.get(f"/join/{table.row(game).join_code}").text
        return [name for name in ("Anna", "Ben", "Cleo") if f">{name}<" in page]

    assert offered() == ["Anna", "Ben", "Cleo"]
    play_until(table, game, lambda sitting: sitting.world.turn == 1)
    leaving = next(errand for errand in table.screen(game, GM).errands if errand.label == "A player leaves")
    table.submit(game, GM, leaving.id, "blue")
    assert offered() == ["Anna", "Cleo"]
    table.undo(game, GM, table.screen(game, GM).undo[0])
    assert offered() == ["Anna", "Ben", "Cleo"]
