"""Phones and the console on a network that drops, flaps and restarts."""

import json
from contextlib import closing
from random import Random

import psutil
import pytest

from referee.engine.world import GM
from referee.games.registry import GAMES
from referee.table import taps
from referee.table.seats import claim
from tests.support.clients import HttpPhone, next_answer
from tests.support.games import start_short, stored, twin
from tests.support.link import Link
from tests.support.positions import play_until, start


def seat_links(host, table, game):
    return {
        seat.seat: f"{host.origin}/seat/{claim(table, game, seat.seat)}"
        for seat in table.screen(game, None).seats
    }


def play(host, reader, game, links, actions):
    rng = Random(1)
    for _ in range(actions):
        seat, ask, answer = next_answer(reader, game, rng)
        if seat == GM:
            return
        phone = HttpPhone(host, links[seat].removeprefix(host.origin))
        assert phone.send(do="answer", form=ask, answer=answer) is None
        reader.forget(game)


@pytest.mark.long
def test_f01_a_phone_that_drops_silently_wakes_in_its_seat_with_the_current_state(host, phone):
    with host.table() as reader, closing(Link(host)) as link:
        games = [start_short(reader, rules) for rules in GAMES]
        for game in games:
            play_until(reader, game, lambda sitting: sitting.questions()[0].ask.seat != GM)
        links = {game: seat_links(host, reader, game) for game in games}
        host.start()
        phones = {game: phone().open(link.through(links[game]["blue"])) for game in games}
        link.go_silent()
        for game in games:
            play(host, reader, game, links[game], 5)
        stale = {game: phones[game].text() for game in games}
        link.mend()
        for game in games:
            wanted = phone().open(links[game]["blue"]).text()
            assert "Ben" in wanted
            assert wanted != stale[game]
            phones[game].until(
                lambda game=game, wanted=wanted: phones[game].text() == wanted, "the current state"
            )


def test_f01_the_console_repaints_after_its_socket_drops(host, console):
    """Flet's second trap: a resumed session takes taps, but never paints again."""
    with host.table() as reader, closing(Link(host)) as link:
        game = start(reader, "aggression")
        play_until(reader, game, lambda sitting: sitting.questions()[0].ask.seat != GM)
        links = seat_links(host, reader, game)
        host.start()
        gm = console()
        gm.open(link=link.through(f"{host.origin}/gm/game/{game}?key={host.key}"))
        link.cut()
        play(host, reader, game, links, 5)
        link.mend()
        gm.sees(reader.screen(game, GM).undo[1])
        gm.tap("More", "Settings")
        gm.sees("Turn timer")


def test_f02_locked_orders_outlive_a_restart_and_phones_come_back_by_themselves(host, phone):
    with host.table() as table:
        game = start(table, "concurrent", 3)
        play_until(table, game, lambda sitting: sitting.world.turn == 1)
        links = seat_links(host, table, game)
    host.start()
    anna, ben = phone().open(links["red"]), phone().open(links["blue"])
    with host.table() as reader:
        play(host, reader, game, links, 1)
        anna.sees("Unlock and change")
        host.kill()
        ben.sees("Reconnecting")
        host.start()
        play(host, reader, game, links, 1)
        ben.sees("Unlock and change")
        assert [seat.state for seat in reader.screen(game, None).seats] == ["locked", "locked", "waiting"]
    anna.tap("Unlock and change")
    anna.sees("Your turn, Anna")


def annas_turn_in_every_game(table):
    games = [start_short(table, rules) for rules in GAMES]
    for game, rules in zip(games, GAMES, strict=True):
        turn = 0 if rules in ("ayla", "terrain") else 1
        play_until(
            table,
            game,
            lambda now, turn=turn: (
                now.world.turn >= turn and any(q.ask.seat == "red" for q in now.questions())
            ),
        )
    return games


def write_an_order(table, game):
    """Anna makes at least one change to her draft, and sends it. Gives the keys that she tapped."""
    keys, entries = [], table.row(game).entries
    while table.row(game).entries == entries:
        hand = table.screen(game, "red").in_hand
        offered = [button for button in hand.form.buttons() if not button.refusal and not button.confirm]
        edits = [button for button in offered if button.answer is None]
        answers = [button for button in offered if button.answer is not None]
        keys.append((answers if keys and answers else edits)[0].key)
        taps.tap(table, game, "red", hand.id, keys[-1])
    return keys


def press(phone, key):
    """Without waiting for the host. The button may be in the folded list of places."""
    phone.page.locator(f"main [data-key={json.dumps(key, ensure_ascii=False)}]").first.dispatch_event("click")


@pytest.mark.parametrize(
    ("first", "last"), [("cut", "lose_replies"), pytest.param("suspend", "restart", marks=pytest.mark.long)]
)
def test_f02_f03_in_every_game_an_order_written_through_trouble_counts_once(host, phone, first, last):
    with host.table() as reader, closing(Link(host)) as link:
        games = annas_turn_in_every_game(reader)
        links = {game: seat_links(host, reader, game)["red"] for game in games}
        with twin(reader) as calm:
            orders = {game: write_an_order(calm, game) for game in games}
            wanted = {game: (stored(calm, game), calm.row(game).entries) for game in games}
        host.start()
        troubles = {
            "cut": (link.cut, link.mend),
            "lose_replies": (link.lose_replies, link.mend),
            "suspend": (psutil.Process(host.process.pid).suspend, psutil.Process(host.process.pid).resume),
            "restart": (host.kill, host.start),
        }
        phones = {game: phone().open(link.through(links[game])) for game in games}
        # One trouble comes at the first tap, with the order half written, and the other as it is sent.
        for part, trouble in ((slice(0, 1), first), (slice(1, -1), None), (slice(-1, None), last)):
            if trouble:
                troubles[trouble][0]()
            for game, anna in phones.items():
                for key in orders[game][part]:
                    press(anna, key)
                    if not trouble:
                        anna.settle()
            if trouble:
                for anna in phones.values():
                    anna.sees("Reconnecting")
                    assert anna.page.locator("dialog[open]").count() == 0
                troubles[trouble][1]()
                for anna in phones.values():
                    anna.settle()
        another = phone()
        for game, anna in phones.items():
            assert (stored(reader, game), reader.row(game).entries) == wanted[game]
            assert anna.page.locator("#toast").is_hidden()
            fresh = another.open(links[game]).text()
            anna.until(lambda anna=anna, fresh=fresh: anna.text() == fresh, "the current state")


@pytest.mark.long
def test_f12_in_every_game_a_refresh_a_rescan_a_second_tab_and_a_new_phone_find_the_right_seat(host, phone):
    with host.table() as table:
        games = [table.row(start_short(table, rules)) for rules in GAMES]
    host.start()
    anna, ben, newcomer, seats = phone(), phone(), phone(), {}
    for game in games:
        code = f"{host.origin}/join/{game.join_code}"
        seats[code] = anna.join("Anna", code).page.url
        anna.page.reload()
        assert "Anna" in anna.page.locator("h1").inner_text()
        second_tab = anna.context.new_page()
        second_tab.goto(code)
        assert second_tab.url == seats[code]
        second_tab.close()
        assert "Anna" not in newcomer.open(code).page.get_by_role("button").all_inner_texts()
        assert ben.join("Ben", code).open(code).page.url != seats[code]
        assert "Ben" in ben.page.locator("h1").inner_text()
    assert anna.taps == len(games)
    assert ben.page.goto(f"{host.origin}/gm/").status == 403
    anna.page.goto("about:blank")
    host.restart()
    assert {code: anna.open(code).page.url for code in seats} == seats
