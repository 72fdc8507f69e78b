"""A region that is kept from the last screen is what drawing it afresh would give."""

from random import Random

import pytest

from referee.engine.world import GM
from referee.games.registry import GAMES
from referee.phones.regions import Regions, regions
from referee.table import seats, switches, taps
from tests.support.games import start_short
from tests.support.positions import bot_move


@pytest.mark.parametrize("rules", GAMES)
def test_no_region_goes_stale(table, rules):
    game, rng = start_short(table, rules), Random(2)
    links = {viewer: Regions("/seat/key") for viewer in (None, "red")}

    def look_at_a_place():
        board = table.screen(game, None).board
        taps.look_at(table, game, "red", rng.choice(list(board.at)) if board else "")

    def undo():
        if last := table.screen(game, GM).undo:
            table.undo(game, GM, last[0])

    others = [
        look_at_a_place,
        undo,
        lambda: switches.show_odds(table, game, not table.row(game).odds),
        lambda: seats.rename(table, game, "red", f"Anna {table.row(game).entries}"),
    ]
    for turn in range(24):
        if turn % 3 == 2:
            others[turn // 3 % len(others)]()
        elif not bot_move(table, game, rng):
            break
        for viewer, link in links.items():
            screen = table.screen(game, viewer)
            assert link.of(screen) == regions(screen, "/seat/key")


def test_a_region_is_kept_when_nothing_that_it_reads_has_changed(table):
    game, link = start_short(table, "risk"), Regions("/seat/key")
    before = link.of(table.screen(game, "red"))
    taps.look_at(table, game, "red", next(iter(table.screen(game, None).board.at)))
    after = link.of(table.screen(game, "red"))
    assert after["form"] != before["form"]
    assert after["bar"] is before["bar"]
    assert after["menu"] is before["menu"]
