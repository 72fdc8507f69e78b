import pytest

from referee.engine.world import GM
from referee.kit.testing.errands import seat_a_latecomer
from referee.table import seats
from tests.support.positions import play_until, start


def test_d01_a_colour_that_is_used_again_is_held_by_one_phone_at_a_time(table):
    game = start(table, "concurrent", 8)
    play_until(table, game, lambda sitting: sitting.world.turn)
    first = seats.claim(table, game, "blue")
    table.submit(game, GM, "errand.gm.concurrent.Departure.1", "blue")
    assert seat_a_latecomer(table, game, "Ida")[0] == "blue"
    with pytest.raises(seats.DeadLink):
        seats.seat_by_key(table, first)
    second = seats.claim(table, game, "blue")
    table.undo(game, GM, table.screen(game, GM).undo[0])
    with pytest.raises(seats.DeadLink):
        seats.seat_by_key(table, second)
    seats.set_mode(table, game, "blue", "computer")
    seat_a_latecomer(table, game, "Jo")
    assert table.screen(game, "blue").my_turn
