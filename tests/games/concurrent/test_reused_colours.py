import pytest

from referee.engine.narration import Line
from referee.engine.treaties import in_force
from referee.engine.world import GM
from referee.kit.testing.errands import seat_a_latecomer
from referee.table import seats
from tests.support.mail import sign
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


def test_a_newcomer_reads_nothing_that_was_private_to_the_last_of_their_colour(table):
    game = start(table, "concurrent", 8)
    play_until(table, game, lambda sitting: sitting.world.turn)

    def read():
        logged = [line.text for entry in table.log(game, "blue", 1000) for line in entry.lines]
        with table.sitting(game) as sitting:
            lately = [line.text for entry in sitting.lately_read_by("blue") for line in entry.lines]
        assert logged == lately
        return [text for text in logged if text.startswith("For ")]

    sign(table, game, "red", "blue")
    table.announce(game, Line(text="For Ben", to=["blue"]))
    table.submit(game, GM, "errand.gm.concurrent.Departure.1", "blue")
    seat_a_latecomer(table, game, "Ida")
    table.announce(game, Line(text="For Ida", to=["blue"]))
    assert read() == ["For Ida"]
    assert not in_force(table.position(game).world)
    table.undo(game, GM, table.screen(game, GM).undo[0])
    assert "For Ben" in read()
    seat_a_latecomer(table, game, "Jo")
    table.forget()
    assert read() == []
