from referee.engine.narration import Line
from referee.history.recap import needs_recap, recap_of
from tests.history.helpers import latest, move_back, told, world_of


def test_resuming_tells_what_happened_who_is_to_play_and_what_to_count(mid_battle):
    game = latest(mid_battle)
    assert not needs_recap(mid_battle.journal.game(game))
    move_back(mid_battle, 30 * 86_400)
    assert needs_recap(mid_battle.journal.game(game))
    recap, world = recap_of(mid_battle, game), world_of(mid_battle, game)
    assert recap.waiting == mid_battle.screen(game, None).waiting != ""
    assert recap.when.startswith("on ")
    assert {seat: totals["Land"] for seat, totals in recap.totals.items()} == {
        seat: len(world.held(seat)) for seat in world.seats
    }
    assert "Gold" not in recap.kinds
    story = [p.line for p in told(mid_battle, reach="battles")]
    assert len(recap.story) == 6 and all(line in story for line in recap.story)


def test_what_happened_twice_is_told_once_in_its_later_place(mid_battle):
    game = latest(mid_battle)
    for text in ("Ito falls.", "Ayla falls.", "Ito falls."):
        mid_battle.announce(game, Line(text=text, depth="headline"))
    story = [line.text for line in recap_of(mid_battle, game).story]
    assert story[-2:] == ["Ayla falls.", "Ito falls."] and len(set(story)) == len(story)
