"""Phones and the console on a network that drops, flaps and restarts."""

from contextlib import closing
from random import Random

import pytest

from referee.engine.world import GM
from referee.games.registry import GAMES
from referee.table.seats import claim
from tests.support.clients import HttpPhone, next_answer
from tests.support.games import start_short
from tests.support.link import Link
from tests.support.positions import play_until, start


def seat_links(host, table, game):
    return {
        seat.seat: f"{host.origin}/seat/{claim(table, game, seat.seat)}"
        for seat in table.screen(game, None).seats
    }


def play(host, reader, game, links, actions):
    whim = Random(1)
    for _ in range(actions):
        seat, ask, answer = next_answer(reader, game, whim)
        if seat == GM:
            return
        phone = HttpPhone(host, links[seat].removeprefix(host.origin))
        assert phone.send(do="answer", form=ask, answer=answer) is None
        reader.forget(game)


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
        gm.tap("More")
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


@pytest.mark.parametrize("trouble", ["cut", "lose_replies"])
def test_f03_a_flapping_link_keeps_the_draft_shows_no_dialog_and_submits_once(host, phone, trouble):
    with host.table() as reader, closing(Link(host)) as link:
        game = start(reader, "ayla")
        links = seat_links(host, reader, game)
        host.start()
        anna = phone().open(link.through(links["red"]))
        anna.page.on("dialog", lambda dialog: pytest.fail(dialog.message))
        anna.tap("Medium infantry/+")
        for key in ("Medium infantry/+", "Lock in"):
            getattr(link, trouble)()
            anna.page.locator(f'[data-key="{key}"]').click()
            anna.sees("Reconnecting")
            assert anna.page.locator("dialog[open]").count() == 0
            link.mend()
            anna.settle()
        anna.sees("Unlock and change")
        anna.sees("2 medium infantry")
        assert anna.page.locator("#toast").is_hidden()
        assert reader.journal.game(game).entries == 2


def test_f12_a_refresh_a_rescan_a_second_tab_and_a_new_phone_all_find_the_right_seat(host, phone):
    with host.table() as table:
        start(table, "ayla", 3)
    host.start()
    anna, ben = phone().join("Anna"), phone().join("Ben")
    assert anna.taps == 1
    seat = anna.page.url
    anna.page.reload()
    anna.sees("Your turn, Anna")
    assert anna.open(host.links["Join"]).page.url == seat
    second_tab = anna.context.new_page()
    second_tab.goto(host.links["Join"])
    assert second_tab.url == seat
    assert ben.open(host.links["Join"]).page.url != seat
    newcomer = phone().open(host.links["Join"])
    assert newcomer.page.get_by_role("button").all_inner_texts() == ["Cleo"]
    assert ben.page.goto(f"{host.origin}/gm/").status == 403
    anna.page.goto("about:blank")
    host.restart()
    assert anna.open(host.links["Join"]).page.url == seat
