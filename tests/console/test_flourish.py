"""The rings and dice after a move never carry one viewer's secrets to the next."""

import itertools
from types import SimpleNamespace

import pytest

from referee.console.play import flourish
from referee.engine.world import GM
from referee.table import taps
from tests.games.campaign.helpers import AtTable, force

EYES = ["public", "true map", "blue's map", "red", "blue"]


@pytest.fixture
def shown(monkeypatch):
    monkeypatch.setattr(flourish, "SECONDS", 600)
    made = flourish.Flourish(SimpleNamespace(wake=lambda: None))
    yield made
    made.stop()


def look(shown, at, eyes):
    taps.look_as(at.table, at.game, "blue" if eyes == "blue's map" else "")
    viewer, secret = eyes if eyes in at.world.seats else GM, eyes != "public"
    shown.follow(at.table.screen(at.game, viewer, uncovered=secret), secret)
    return shown.rings


def test_a_change_of_viewer_rings_nothing_that_the_last_one_saw(table, shown):
    at = AtTable(table, Foot=force("red Ash", 12), Host=force("blue Hay", 30))
    for first, second in itertools.permutations(EYES, 2):
        look(shown, at, first)
        at.tap("red", "Lock orders")
        assert not look(shown, at, second), (first, second)
        table.undo(at.game, GM, table.screen(at.game, GM).undo[0])


def test_the_true_maps_rings_go_with_it(table, shown):
    at = AtTable(table, Foot=force("red Ash", 12), Host=force("blue Hay", 30))
    at.tap("red", "@Ash", "@Cot")
    at.lock()
    look(shown, at, "true map")
    at.tap(GM, "March")
    assert look(shown, at, "true map")
    assert not look(shown, at, "public")
