"""The check of hidden movement finds each kind of leak when one is planted."""

import pytest

from referee.engine.blocks import Text
from referee.games.campaign.screens import view
from referee.history import records
from referee.kit.testing import fog
from referee.kit.testing.faults import Leak
from tests.support.subjects import subject_named


def a_count_of_the_enemy(monkeypatch):
    def counters(world, known):
        return [Text(str(sum(force.strength for force in world.forces.values())))] if known else []

    monkeypatch.setattr(view, "_counters", counters)


def entries_that_can_be_counted(monkeypatch):
    monkeypatch.setattr(records, "is_over", lambda game: True)


@pytest.mark.parametrize(
    ("plant", "found_in"),
    [(a_count_of_the_enemy, "The page"), (entries_that_can_be_counted, "The public record")],
)
def test_a_planted_leak_is_found(plant, found_in, monkeypatch):
    subject = subject_named("campaign")
    (check,) = fog.checks(subject)
    plant(monkeypatch)
    with subject.tidying(), pytest.raises(Leak, match=found_in):
        check(subject)
