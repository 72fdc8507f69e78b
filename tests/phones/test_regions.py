"""A region that is kept from the last screen is what drawing it afresh would give."""

from random import Random

import pytest

from referee.drawing.map import map_position
from referee.engine.world import GM
from referee.games.registry import GAMES
from referee.phones.regions import Regions, regions
from referee.screens.map_layers import position_layer
from referee.sitting.todo import Difference
from referee.table import seats, switches, taps, ticks
from tests.support.games import start_short
from tests.support.positions import bot_move


def assert_as_if_worked_out_afresh(table, game):
    """The map and the to-do list take over what the last position's had worked out."""
    screen = table.screen(game, "red")
    if screen.board and screen.scene:
        assert position_layer(screen.board, screen.scene) == map_position(screen.board, screen.scene)
    with table.sitting(game) as sitting:
        if now := sitting.difference:
            assert (
                now.chores == Difference(sitting.game.pieces, sitting.world, sitting.board, now.laid).chores
            )


@pytest.mark.parametrize("rules", GAMES)
def test_no_region_goes_stale(table, rules):
    game, rng = start_short(table, rules), Random(2)
    latest = {}
    links = {viewer: Regions(f"/seat/{viewer}", latest) for viewer in ("red", None, "blue")}

    def look_at_a_place():
        board = table.screen(game, None).board
        taps.look_at(table, game, "red", rng.choice(list(board.at)) if board else "")

    def undo():
        if last := table.screen(game, GM).undo:
            table.undo(game, GM, last[0])

    def tick_a_line():
        if (todo := table.screen(game, GM).todo) and todo.left:
            ticks.tick(table, game, GM, [rng.choice(todo.left)])

    others = [
        tick_a_line,
        look_at_a_place,
        undo,
        lambda: switches.show_odds(table, game, not table.row(game).odds),
        lambda: seats.rename(table, game, "red", f"Anna {table.row(game).entries}"),
    ]
    for turn in range(30):
        if turn % 3 == 2:
            others[turn // 3 % len(others)]()
        elif not bot_move(table, game, rng):
            break
        for viewer, link in links.items():
            screen = table.screen(game, viewer)
            assert link.of(screen) == regions(screen, f"/seat/{viewer}")
        assert_as_if_worked_out_afresh(table, game)


def test_a_region_is_kept_when_nothing_that_it_reads_has_changed(table):
    game, link = start_short(table, "risk"), Regions("/seat/key")
    before = link.of(table.screen(game, "red"))
    taps.look_at(table, game, "red", next(iter(table.screen(game, None).board.at)))
    after = link.of(table.screen(game, "red"))
    assert after["form"] != before["form"]
    assert after["bar"] is before["bar"]
    assert after["menu"] is before["menu"]


def test_links_share_what_is_alike_for_all_but_never_an_address(table):
    game, latest = start_short(table, "risk"), {}
    red, blue = (Regions(f"/seat/{s}-key", latest).of(table.screen(game, s)) for s in ("red", "blue"))
    assert red["seats"] is blue["seats"]
    assert "red-key" in red["menu"]
    assert "red-key" not in "".join(blue.values())
