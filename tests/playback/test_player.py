"""The GM's controls, catching up, and holding results back."""

from random import Random

import pytest

from referee.engine.errors import Refusal
from referee.engine.world import GM
from referee.phones.app import players_app
from referee.playback.televisions import Televisions
from referee.table.seats import claim
from tests.support.clients import InProcess
from tests.support.positions import bot_move, play_until, start
from tests.support.television import before_the_reveal, play_through, resolve_round


@pytest.fixture
def game(table):
    """Revealed, and waiting to be fought."""
    game = before_the_reveal(table, 3)
    bot_move(table, game, Random(1))
    return game


@pytest.fixture
def playback(table, game, watch):
    playback = watch(game)
    resolve_round(table, game)
    return playback


def test_the_game_moves_on_while_the_gm_pauses_steps_and_skips(table, game, playback, clock):
    assert table.row(game).summary["turn"] == 2
    playback.pause()
    clock.now += 500
    assert (playback.now().shot.battle[0], playback.now().paused) == (1, True)
    playback.skip()
    clock.now += 500
    assert playback.now().shot.battle[0] == 2
    playback.resume()
    assert (playback.now().shot.battle[0], playback.now().elapsed) == (3, pytest.approx(0, abs=1e-6))
    playback.skip_all()
    assert playback.now() is None


def test_the_pace_is_kept_with_the_game_and_off_shows_nothing(table, game, playback, clock):
    playback.set_pace("slow")
    playback.skip()
    assert playback.now().seconds == playback.now().shot.seconds * 1.5
    table.forget(game)
    assert Televisions(table).playback(game).pace == "slow"
    playback.set_pace("off")
    resolve_round(table, game)
    assert playback.now() is None


def test_a_replay_shows_the_last_move_or_its_whole_round(table, game, playback, clock):
    first = [showing.shot.title for showing in play_through(playback, clock)]
    playback.replay()
    assert playback.now().replay
    assert [showing.shot.title for showing in play_through(playback, clock)] == first
    playback.replay(whole_turn=True)
    whole = [showing.shot.title for showing in play_through(playback, clock)]
    assert whole.count("Orders") == 3
    assert whole[-len(first) :] == first


def test_there_is_nothing_to_replay_in_a_new_game(table, watch):
    with pytest.raises(Refusal, match="Nothing has happened yet"):
        watch(start(table, "concurrent", 3)).replay()


def test_an_undo_cuts_it_short_and_what_follows_is_shown(table, game, playback):
    playback.pause()
    table.undo(game, GM, table.screen(game, GM).undo[0])
    assert playback.now() is None
    resolve_round(table, game)
    table.undo(game, GM, table.screen(game, GM).undo[0])
    resolve_round(table, game)
    assert (playback.now().shot.battle[0], playback.now().paused) == (1, False)


def test_a_screen_rejoins_where_the_playback_has_got_to_or_at_the_present(table, game, televisions, clock):
    playback = televisions.playback(game)
    with playback.watched():
        resolve_round(table, game)
        clock.now += playback.now().seconds
    clock.now += 0.5
    with playback.watched():
        assert (playback.now().shot.battle[0], playback.now().elapsed) == (2, pytest.approx(0.5))
    resolve_round(table, game)
    clock.now += 31
    with playback.watched():
        assert playback.now() is None


def test_a_screen_that_falls_behind_hurries_and_then_jumps(table, watch, clock):
    game = start(table, "concurrent", 3)
    playback = watch(game)
    play_until(table, game, lambda sitting: sitting.world.turn == 5)
    shown = list(play_through(playback, clock))
    assert any(showing.seconds < showing.shot.seconds for showing in shown)
    assert sum(showing.seconds for showing in shown) < 45 + 66 + 6
    assert shown[-1].shot.tally.turn == 4


def test_a_held_phone_gets_no_result_until_the_room_has_seen_it_or_it_asks(
    table, game, televisions, playback, clock
):
    client = InProcess(players_app(table, televisions))
    anna, ben = (f"/seat/{claim(table, game, seat)}" for seat in ("red", "blue"))

    def told(base):
        pages = [client.get(base + path).text for path in ("", "/log", "/news", "/places", "/gazette")]
        return [any(words in page for words in (" beats ", "Round 2")) for page in pages]

    assert told(anna)[0]
    playback.hold_back(True)
    assert not any(told(anna))
    assert "Battle 1 of" in client.get(anna).text
    assert client.post(ben, json={"do": "hurry"}).status_code == 200
    assert told(ben)[0] and not told(anna)[0]
    held = [
        bool(playback.holding("red")) for showing in play_through(playback, clock) if showing.shot.battle[0]
    ]
    assert held and all(held)
    assert told(anna)[:2] == [True, True]


def test_a_dropped_screen_gives_no_result_away_but_nothing_is_held_once_it_is_gone(
    table, game, televisions, clock
):
    playback = televisions.playback(game)
    playback.hold_back(True)
    with playback.watched():
        resolve_round(table, game)
        assert playback.holding("red")
    clock.now += 3
    assert playback.holding("red")
    clock.now += 6
    assert playback.holding("red") is None
