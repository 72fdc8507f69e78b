"""Hosting between club nights: forwarded addresses, wrong keys, closed joining and rounds with no GM."""

from random import Random

import pytest

from referee.cli.main import run
from referee.engine.errors import Refusal
from referee.engine.world import GM
from referee.host.addresses import HostAddresses, tidy_url
from referee.phones.rate_limits import WRONG_KEYS_A_MINUTE, Guesses, TooFast
from referee.table import seats, switches
from tests.support.clients import request
from tests.support.games import start_short
from tests.support.positions import bot_move, play_until, start

_PLENTY = 3 * WRONG_KEYS_A_MINUTE


@pytest.mark.parametrize(
    ("typed", "url"),
    [
        ("https://Club.Example:443/referee/", "https://club.example/referee"),
        ("https://club.example/a/b/join/abc", "https://club.example/a/b"),
        ("http://[::1]:8000/x", "http://[::1]:8000/x"),
    ],
)
def test_an_advertised_address_keeps_its_path(typed, url):
    assert tidy_url(typed, 8550) == url


@pytest.mark.parametrize(
    ("option", "value", "cause"),
    [
        ("--advertise", "https://club.example/my game", "may hold only letters"),
        ("--advertise", "https://club.example/../x", "may hold only letters"),
        ("--advertise", "ftp://club.example", "is not an address"),
        ("--proxy", "nginx", "is not an IP address"),
    ],
)
def test_a_wrong_address_gets_one_line(option, value, cause, tmp_path, capsys):
    serve = ["serve", "--host", "127.0.0.1", "--port", "0", "--data", str(tmp_path), "--no-browser"]
    assert run([*serve, option, value]) == 1
    assert cause in (error := capsys.readouterr().err) and error.count("\n") == 1


def test_a_path_typed_in_the_lobby_is_not_dropped_in_silence():
    with pytest.raises(Refusal, match="--advertise"):
        HostAddresses("127.0.0.1", 8550).choose("https://club.example/referee")


def guess(host, path, forwarded):
    headers = {"x-forwarded-for": forwarded}
    return [request(host, "GET", path.format(n), headers=headers)[0] for n in range(_PLENTY)]


@pytest.mark.parametrize("named", [True, False])
def test_wrong_keys_are_limited_by_an_address_that_only_a_named_proxy_can_vouch_for(host, named):
    with host.table() as table:
        game = start(table, "aggression")
        seat = f"/seat/{seats.claim(table, game, 'red')}"
    host.origin = "https://club.example/referee"
    host.start(*(["--proxy", "127.0.0.1"] if named else ["--proxy", "127.0.0.2"]))
    assert request(host, "GET", seat)[0] == request(host, "GET", f"/referee{seat}")[0] == 200
    for path, wrong in (("/join/wrong{}", 404), ("/gm/?key=wrong{}", 403)):
        statuses = guess(host, path, "192.0.2.1")
        assert statuses[0] == wrong and 429 in statuses
        others = guess(host, path + "x", "192.0.2.2")[: WRONG_KEYS_A_MINUTE - 1]
        assert (429 not in others) == named
    assert request(host, "GET", seat, headers={"x-forwarded-for": "192.0.2.1"})[0] == 200


def test_a_cancelled_link_that_keeps_asking_is_one_guess_and_guesses_come_back():
    guesses = Guesses()
    for key in ["old"] * _PLENTY + [f"new {n}" for n in range(WRONG_KEYS_A_MINUTE - 1)]:
        guesses.admit("a", key, now=0)
        guesses.tried("a", key, wrong=True, now=0)
    with pytest.raises(TooFast, match="20 wrong links a minute"):
        guesses.admit("a", "another", now=0)
    guesses.admit("a", "another", now=4)


def test_with_joining_closed_only_a_link_from_the_gm_gives_a_seat(table):
    game = start(table, "aggression")
    old = seats.claim(table, game, "red")
    switches.allow_joining(table, game, False)
    table.forget()
    with pytest.raises(Refusal, match="Joining is closed"):
        seats.claim(table, game, "blue")
    assert seats.seat_by_key(table, old) == (game, "red")
    assert seats.seat_by_key(table, seats.key_to_send(table, game, "red")) == (game, "red")
    with pytest.raises(seats.DeadLink):
        seats.seat_by_key(table, old)
    assert table.log(game, None)[0].lines[0].kind == "seat"


def test_a_deadline_can_be_days_long(table):
    game = start(table, "aggression")
    switches.set_timer(table, game, 14 * 24 * 3600)
    assert table.screen(game, "red").deadline == table.row(game).waiting_since + 14 * 24 * 3600
    with pytest.raises(Refusal, match="60 days"):
        switches.set_timer(table, game, 61 * 24 * 3600)


def test_unattended_rounds_never_wait_for_the_gm_or_for_real_dice(table):
    game, rng = start(table, "concurrent", 3, table_dice=True), Random(1)
    play_until(table, game, lambda sitting: sitting.world.turn and sitting.row.summary["waiting"] == [GM])
    switches.run_unattended(table, game, True)
    assert table.row(game).summary["turn"] == 2 or GM not in table.row(game).summary["waiting"]
    while table.row(game).summary["turn"] < 5:
        assert GM not in table.row(game).summary["waiting"]
        assert bot_move(table, game, rng)
    switches.use_table_dice(table, game, True)
    play_until(table, game, lambda sitting: sitting.row.summary["waiting"] == [GM])
    assert not table.row(game).unattended


def test_the_player_who_locks_last_is_told_the_round_as_news_and_cannot_undo_it(table):
    game, rng = start(table, "concurrent", 3), Random(1)
    play_until(table, game, lambda sitting: sitting.world.turn)
    switches.run_unattended(table, game, True)
    for _ in range(3):
        bot_move(table, game, rng)
    last = table.screen(game, "green")
    assert last.undo is None and last.news.items


@pytest.mark.parametrize("rules", ["ayla", "risk", "aggression"])
def test_the_other_games_need_no_gm_once_they_have_begun(table, rules):
    game, rng = start_short(table, rules), Random(1)
    play_until(table, game, lambda sitting: sitting.world.turn)
    while bot_move(table, game, rng):
        assert GM not in table.row(game).summary["waiting"]
