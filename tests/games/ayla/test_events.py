"""The events of whole campaigns are enough to follow them."""

from collections import Counter

import pytest

from referee.engine.events import BattleEnded, Captured, Eliminated, Exchange, Lost
from referee.engine.world import NEUTRAL
from referee.games.ayla.umpire.errands import Leave
from tests.games.ayla.helpers import attacking, campaign, events, hang, moving, position, score


@pytest.mark.parametrize("seed", range(6))
def test_captures_alone_give_every_holder_and_the_rounds_add_up_to_each_battle(seed):
    match = campaign(seed, preset="tuned", listening=True, turn_limit=8)
    world, lines = match.world, match.play.say.lines
    while not world.turn:
        match.step_bots({})
    holders, read = {place: world.holder(place) for place in world.provinces}, len(lines)
    while match.waiting():
        match.step_bots({"red": "outlaws", "blue": "outlaws"})
        for line in lines[read:]:
            if isinstance(line.event, Captured):
                assert line.to is None
                holders[line.event.place] = line.event.winner
        read = len(lines)
        assert holders == {place: world.holder(place) for place in world.provinces}
    lost = Counter()
    for event in events(match, Exchange | BattleEnded):
        if isinstance(event, Exchange):
            lost.update(event.losses)
        else:
            assert +Counter(event.losses) == +lost
            lost.clear()
    assert events(match, BattleEnded) and all(line.event for line in lines if line.tag)


def test_a_capital_falls_and_its_owner_goes_out_with_whatever_is_on_a_border():
    world = position(homes=("Ayla", "Ito", "Dun"), Ash="red 1 HC", Ito="blue 1 MI")
    game = attacking(hang(world, "blue", "Bay", "Bor", "2 MI"), target="Ito")
    score(game, 1, 0)
    assert events(game, Captured | Eliminated | Lost) == [
        Captured(place="Ito", winner="red", loser="blue", capital=True),
        Eliminated(seat="blue", by="red"),
        Lost(owner="blue", place="Bay|Bor", count=2),
    ]


def test_y41_each_province_of_a_player_who_leaves_is_reported():
    game = moving(position(homes=("Ayla", "Bor", "Dun"), Ash="red 1 HC"))
    game.play.run_errand(Leave(), "blue")
    assert {(event.place, event.winner, event.capital) for event in events(game, Captured)} == {
        ("Bor", NEUTRAL, True),
        ("Bay", NEUTRAL, False),
    }


def test_the_public_record_keeps_the_kinds_that_release_1_gave():
    match = campaign(1, listening=True, turn_limit=10)
    while match.waiting():
        match.step_bots({"red": "outlaws", "blue": "random"})
    kinds = {(line.kind, line.tag) for line in match.play.say.lines}
    assert kinds >= {("move", "hung"), ("placed", "spending"), ("lost", "desertion"), ("captured", "outlaws")}
