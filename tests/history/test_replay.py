import pytest

from referee.club.branching import branch
from referee.drawing.charts import Series, line_chart
from referee.drawing.palette import LIGHT
from referee.engine.errors import Refusal
from referee.engine.world import COLOURS, GM
from referee.history.campaigns import find_campaign, standings
from referee.history.replay import Replay
from referee.table import seats
from referee.table.opening import Entrant, new_game
from tests.history.helpers import latest, play, start, text_of, told, undo, world_of


def test_there_is_a_frame_for_each_turn_and_the_last_is_the_game_as_it_stands(finished):
    game = latest(finished)
    replay = Replay(finished, game)
    frames = [replay.frame(entry) for entry in replay.entries]
    assert sorted({frame.turn for frame in frames}) == list(range(frames[-1].turn + 1))
    assert [frame.over for frame in frames] == [False] * (len(frames) - 1) + [True]
    assert frames[-1].view.scene == finished.screen(game, None).scene
    land = {one.owner: one.points[-1][1] for one in replay.series["Land"]}
    assert land == {seat: len(world_of(finished, game).held(seat)) for seat in land}


def test_gold_is_charted_only_once_the_game_is_over(finished, mid_battle):
    assert {"Land", "Strength", "Gold"} <= set(Replay(finished, latest(finished)).series)
    running = Replay(mid_battle, latest(mid_battle))
    assert "Gold" not in str([running.series, *(running.frame(entry).totals for entry in running.entries)])


def test_a_turn_that_was_undone_has_no_frame_and_cannot_be_branched(empty):
    game = play(empty, start(empty, "aggression", ["Anna", "Boris"]), lambda world: world.turn == 3)
    entry = Replay(empty, game).entries[-1]
    undo(empty, game)
    assert entry not in Replay(empty, game).entries
    with pytest.raises(Refusal, match="undone"):
        branch(empty, game, entry)


def test_a_branch_starts_from_that_turn_and_plays_on_apart(finished):
    game, before = latest(finished), text_of(finished)
    wins, replay = standings(find_campaign(finished)), Replay(finished, game)
    entry = replay.entries[3]
    what_if = branch(finished, game, entry)
    assert world_of(finished, what_if) == replay.world(entry)
    assert finished.journal.game(what_if).title.endswith(f"from turn {replay.world(entry).turn}")
    # The original is over, but in the copy its secrets are secret again.
    assert "collects" in before and "gold, and has" not in text_of(finished, campaign="Thursdays: what if")
    play(finished, what_if, most=10)
    for _ in range(11):
        undo(finished, what_if)
    assert finished.screen(what_if, GM).undo[0] < entry
    assert text_of(finished, campaign="Thursdays") == before
    assert standings(find_campaign(finished, "Thursdays")) == wins
    with pytest.raises(Refusal, match="over by then"):
        branch(finished, game, replay.entries[-1])


def test_branching_a_running_game_is_announced_and_copies_no_key_code_or_roll(mid_battle):
    game = latest(mid_battle)
    seats.claim(mid_battle, game, "red")
    what_if = branch(mid_battle, game, Replay(mid_battle, game).entries[1])
    assert latest(mid_battle) == what_if
    assert "what-if" in mid_battle.log(game, "blue", 1)[0].lines[0].text
    assert not any(seat.claimed for seat in mid_battle.screen(what_if, GM).seats)
    rows = [mid_battle.journal.game(one) for one in (game, what_if)]
    assert len({code for row in rows for code in (row.join_code, row.screen_code)}) == 4
    with mid_battle.database.transaction() as session:
        assert session.connection().exec_driver_sql("SELECT DISTINCT game FROM ledger").all() == [(game,)]
    again = branch(mid_battle, what_if, Replay(mid_battle, what_if).entries[0])
    assert mid_battle.journal.game(again).campaign == rows[1].campaign != rows[0].campaign


@pytest.mark.parametrize("last", ["computer", "tablet"])
def test_a_chart_has_each_turn_as_it_ended_however_much_the_computer_played_in_one_go(empty, last):
    modes = zip(COLOURS, ["Anna", "Boris", "Chen"], ["computer", "computer", last], strict=False)
    game = new_game(empty, "risk", [Entrant(*one) for one in modes], preset="classic")
    if last == "computer":
        play(empty, game, lambda world: world.turn > 0, most=20)
        empty.carry_on(game)
        empty.carry_on(game)
    else:
        play(empty, game, lambda world: world.turn == 4, most=200)
    replay = Replay(empty, game)
    captures = [p.line for p in told(empty) if p.line.kind == "captured"]
    for one in next(iter(replay.series.values())):
        turns, held = zip(*one.points, strict=True)
        assert turns == tuple(range(len(turns))) and len(turns) >= 4
        for turn in turns[1:]:
            events = [line.event for line in captures if line.turn == turn]
            gain = sum((event.winner == one.owner) - (event.loser == one.owner) for event in events)
            assert held[turn] - held[turn - 1] == gain


def test_a_chart_says_where_it_has_no_figures():
    whole, broken = (
        line_chart([Series("red", "Anna", [(turn, 5) for turn in turns])], LIGHT, gaps=True).body
        for turns in ([0, 1, 2, 3], [0, 1, 3])
    )
    assert "dash" not in whole and "dasharray" in broken and "dashed where" in broken
