"""What is shown is true, in every game."""

from dataclasses import replace
from random import Random
from typing import get_args

import pytest

from referee.engine.events import BattleEnded, Captured, Event, Moved, Noted
from referee.engine.narration import Line
from referee.games.registry import GAMES
from referee.phones.television.canvas import RoomCanvas
from referee.phones.television.staging import _SOUNDS, stage
from referee.phones.visitors import Visitor
from referee.playback import timing
from referee.playback.beats import MOMENTS, cut
from referee.playback.reel import reel_of
from referee.table.public import public_entries
from referee.table.stills import Stills
from tests.support.boards import big_board
from tests.support.games import start_short
from tests.support.positions import bot_move, play_until, start
from tests.support.television import before_the_reveal, play_through, resolve_round


def last_reel(table, game):
    return reel_of(table, game, [next(public_entries(table, game, table.row(game).entries))])


def owners(scene):
    return {place: spot.owner for place, spot in scene.spots.items()}


@pytest.mark.parametrize("rules", GAMES)
def test_each_move_is_drawn_with_the_journals_dice_and_ends_on_the_true_map(
    table, televisions, watch, clock, rules
):
    game, rng, shown = start_short(table, rules, modes=["phone", "computer", "computer"]), Random(2), []
    playback = watch(game)
    canvas = RoomCanvas(table, Visitor(game, None, table.row(game).screen_code), televisions, str)
    while len(shown) < 45 and bot_move(table, game, rng):
        entry = next(public_entries(table, game, table.row(game).entries))
        shots = []
        for showing in play_through(playback, clock):
            assert canvas.draw().regions["act"]
            shots.append(showing.shot)
        rolled = [line for _, line in entry.lines if line.dice]
        assert [line for shot in shots for line in shot.beat.throws] == rolled
        true = table.screen(game, None).scene
        for shot in shots if true else ():
            taken = {fact.place: fact.winner for fact in shot.beat.facts(Captured) if fact.winner}
            assert taken.items() <= owners(shot.after).items()
        if true and shots and shots[-1].beat.last == entry.lines[-1][0]:
            assert shots[-1].after == replace(true, battles=[])
        assert not canvas.draw().regions["act"]
        shown += shots
    assert shown


def test_a_six_player_round_shows_every_battle_in_under_90_seconds(table, watch, clock):
    game = before_the_reveal(table)
    playback, first = watch(game), table.row(game).entries + 1
    shots, began = [], clock.now
    while table.row(game).summary["turn"] == 1:
        bot_move(table, game, Random(1))
        shots += [showing.shot for showing in play_through(playback, clock)]
    lines = [
        line
        for entry in public_entries(table, game, table.row(game).entries, first)
        for _, line in entry.lines
    ]
    fought = sum(line.kind == "battle" for line in lines)
    assert fought > 20
    assert [shot.title for shot in shots if shot.battle[0]] == [
        f"Battle {n + 1} of {fought}" for n in range(fought)
    ]
    assert clock.now - began < 90
    assert shots[-1].tally.battles == fought
    assert shots[-1].tally.taken.total() == sum(line.kind == "captured" for line in lines)


def test_orders_appear_player_by_player(table):
    game = before_the_reveal(table, 3)
    bot_move(table, game, Random(1))
    reveal, *orders = last_reel(table, game)
    assert not reveal.after.arrows
    seen = [{arrow.owner for arrow in shot.after.arrows} for shot in orders]
    assert seen == [{"red"}, {"red", "blue"}, {"red", "blue", "green"}]


def test_with_only_the_stored_positions_no_count_is_made_up(table):
    game = before_the_reveal(table)
    resolve_round(table, game)
    table.stills = Stills()
    shots = last_reel(table, game)
    first, end = shots[0].start.view.scene, table.screen(game, None).scene
    for shot in shots:
        for place, spot in shot.after.spots.items():
            assert spot in (first.spots[place], end.spots[place]) or not spot.tokens
        for fact in shot.beat.facts(Captured):
            assert shot.after.spots[fact.place].owner == fact.winner
    assert shots[-1].after == end


def test_a_private_line_is_never_played_even_once_the_game_is_over(table, watch):
    game = start(table, "aggression")
    playback, march = watch(game), Moved(owner="red", origin="a", target="b", count=3)
    table.announce(game, Line(text="Marked", event=march, to=["red"], until_end=True))
    assert playback.now() is None
    table.announce(game, Line(text="Marked", event=march))
    assert playback.now().shot.beat.kind == "march"


def test_beats_follow_events_and_not_words():
    lines = [
        Line(text="Red attacks and beats Blue in a great battle."),
        Line(text="", event=Noted(kind="attack"), places=["a", "b"]),
        Line(text="", event=BattleEnded(place="a", winner="red")),
        Line(text="", event=Moved(owner="red", origin="b", target="a", count=2), depth="detail"),
        Line(text="", event=Captured(place="a", winner="red")),
        Line(text="", event=Moved(owner="red", origin="a", target="c", count=1)),
        Line(text="", event=Noted(kind="menace")),
        Line(text="Something of an outside game's own.", depth="headline"),
    ]
    beats = cut(list(enumerate(lines)))
    assert [(beat.kind, len(beat.lines)) for beat in beats] == [
        ("battle", 4),
        ("march", 1),
        ("moment", 1),
        ("moment", 1),
    ]


def test_every_moment_and_sound_waits_for_a_kind_of_event_that_exists():
    models = get_args(get_args(Event)[0])
    kinds = {kind for model in models for kind in get_args(model.model_fields["kind"].annotation)}
    assert {*MOMENTS, *_SOUNDS} <= kinds


@pytest.mark.parametrize(
    ("kind", "banner", "sound"),
    [("menace", "Outlaws!", "alarm"), ("ambush", "Ambush!", "alarm"), ("unrest", "Unrest", "knell")],
)
def test_a_moment_has_its_banner_and_its_sound(table, televisions, watch, kind, banner, sound):
    game = start(table, "ayla")
    playback = watch(game)
    table.announce(game, Line(text="Marked", event=Noted(kind=kind)))
    canvas = RoomCanvas(table, Visitor(game, None, table.row(game).screen_code), televisions, str)
    assert f"<h2>{banner}</h2>" in canvas.draw().regions["act"]
    assert [name for _, name in stage(playback.now().shot, 3).sounds] == [sound]


def test_a_very_long_move_loses_its_least_battles_and_keeps_to_time():
    battles = [Line(text="", event=BattleEnded(place=str(n), strength=n)) for n in range(200)]
    beats = cut(list(enumerate(battles)))
    seconds = timing.fitted(beats, [timing.natural(beat) for beat in beats])
    assert sum(seconds) == pytest.approx(timing.LONGEST_RUN)
    assert seconds == sorted(seconds)
    assert min(filter(None, seconds)) >= 1.4


def test_a_round_on_a_large_map_keeps_stills_to_its_end_though_not_one_for_each_battle(table):
    game = start(table, "concurrent", 6, board=big_board())
    play_until(table, game, lambda sitting: sitting.world.turn == 2)
    entry = table.journal.entry(game, table.row(game).entries)
    stills, battles = table.stills.of(entry), sum(line.get("tag") == "battle" for line in entry.lines)
    assert 40 < len(stills) < battles / 2
    assert stills[-1].said > 0.75 * len(entry.lines)
    assert last_reel(table, game)[-1].after == table.screen(game, None).scene
