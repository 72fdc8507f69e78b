import json

import pytest
from websockets.exceptions import InvalidStatus

from tests.support.clients import HttpPhone, request
from tests.support.positions import start
from tests.support.wire import WireConsole, console_socket

PAGE = {"accept": "text/html"}


@pytest.fixture
def row(reader):
    return reader.journal.game(start(reader, "aggression"))


@pytest.mark.parametrize(
    "path", ["/gm/", "/gm/data", "/gm/?key=", "/gm/?key=é", f"/gm/?key={'0' * 32}", "/gm/main.dart.js"]
)
def test_without_the_key_there_is_no_console(shared_host, path):
    status, _, text = request(shared_host, "GET", path.replace("é", "%C3%A9"))
    assert status == 403
    assert "needs the GM" in text


def test_the_key_moves_into_a_cookie_that_scripts_cannot_read(shared_host):
    status, headers, _ = request(shared_host, "GET", f"/gm/tray?key={shared_host.key}")
    assert (status, headers["location"]) == (303, "/gm/tray")
    assert "HttpOnly" in headers["set-cookie"]
    assert "Path=/gm" in headers["set-cookie"]


@pytest.mark.parametrize(
    "options", [{"additional_headers": {}}, {"origin": "http://elsewhere.test"}, {"origin": "null"}]
)
def test_the_consoles_socket_needs_the_key_and_our_own_page(shared_host, options):
    with pytest.raises(InvalidStatus, match="403"):
        console_socket(shared_host, **options)


def test_a_seats_key_opens_that_seat_alone(shared_host, reader, row):
    red, blue = (HttpPhone.join(shared_host, row, seat) for seat in ("red", "blue"))
    other = start(reader, "aggression")
    for forged in (
        red.base.replace("-red-", "-blue-"),
        red.base.replace("-red-", "-gm-"),
        red.base.replace(row.id, other),
        red.base[:-1],
    ):
        assert request(shared_host, "GET", forged)[0] == 404
    assert request(shared_host, "GET", f"/gm/?key={red.base.rpartition('/')[2]}")[0] == 403
    waiting = next(seat for seat in ("red", "blue") if reader.screen(row.id, seat).in_hand)
    ask = reader.screen(row.id, waiting).in_hand.id
    assert "somebody else" in (blue if waiting == "red" else red).send(do="answer", form=ask, answer=1)
    correction = reader.screen(row.id, "gm").errands[0].id
    assert red.send(do="take", form=correction)


def test_a_seat_is_claimed_once_and_the_rooms_screen_cannot_act(shared_host, row):
    HttpPhone.join(shared_host, row, "red")
    status, _, text = request(shared_host, "POST", f"/join/{row.join_code}/red", headers=PAGE)
    assert status == 409
    assert "seat is taken" in text
    for seat in ("gm", "green", "club"):
        assert request(shared_host, "POST", f"/join/{row.join_code}/{seat}")[0] == 409
    assert request(shared_host, "POST", f"/screen/{row.screen_code}", '{"do": "undo"}')[0] == 404
    assert request(shared_host, "POST", f"/join/{row.screen_code}/blue")[0] == 404


def test_f12_a_reissued_seat_cancels_the_old_phone_at_once_and_is_announced(shared_host, row):
    old, room = (
        HttpPhone.join(shared_host, row, "red").listen(),
        HttpPhone(shared_host, f"/screen/{row.screen_code}").listen(),
    )
    console = WireConsole.at(shared_host, f"/lobby/{row.id}")
    console.sees("Online")
    console.tap("Reissue Anna's seat")
    old.until(lambda: old.dead, "the stream ending")
    room.sees("The GM reissues Anna's seat.")
    assert "reissued" in old.send(do="look")
    assert [old.get(path)[0] for path in ("", "/log", "/gazette", "/events", "/workshop")] == [404] * 5
    assert HttpPhone.join(shared_host, row, "red").send(do="look") is None
    console.close()


@pytest.mark.parametrize("origin", ["http://elsewhere.test", "null", "http://127.0.0.1:1"])
def test_a_page_from_another_origin_cannot_act(shared_host, row, origin):
    assert request(shared_host, "POST", f"/join/{row.join_code}/red", headers={"origin": origin})[0] == 403
    phone = HttpPhone.join(shared_host, row, "red")
    status, _, text = request(shared_host, "POST", phone.base, '{"do": "look"}', {"origin": origin})
    assert (status, json.loads(text)["error"]) == (403, "A page from another site can't act in this game.")


@pytest.mark.parametrize(
    "path", ["/tv/x", "/join/nothing", "/seat/a-b-c", "/seat/-", "/screen/x/log", "/print/x", "/a/b/c/d"]
)
def test_a_dead_link_gets_a_plain_page(shared_host, path):
    status, _, text = request(shared_host, "GET", path, headers=PAGE)
    assert status in (404, 422)
    assert "That didn&#39;t open" in text or "That didn't open" in text


def test_keys_are_kept_out_of_the_database_the_output_and_the_rooms_screen(shared_host, row):
    red = HttpPhone.join(shared_host, row, "red").listen()
    room = HttpPhone(shared_host, f"/screen/{row.screen_code}").listen()
    secret = red.base.rpartition("-")[2]
    assert len(secret) >= 26
    assert [room.get(path)[0] for path in ("", "/log", "/gazette")] == [200] * 3
    for key in (secret, shared_host.key):
        assert key not in "".join(room.received)
    HttpPhone.join(shared_host, row, "blue")
    assert row.join_code not in room.get()[1]
    stored = b"".join(path.read_bytes() for path in shared_host.folder.glob("referee.sqlite*"))
    assert secret.encode() not in stored
    assert shared_host.key.encode() not in stored
    assert secret not in "".join(shared_host.output)
