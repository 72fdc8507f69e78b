"""Each limit on what a device may send, tried on a host whose memory is capped."""

import json
import sys
import threading
from types import SimpleNamespace

import pytest

from referee.phones.app import players_app
from referee.phones.rate_limits import RateLimit, TooFast
from referee.phones.visitors import LARGEST_ANSWER
from referee.table.watching import MOST_DEVICES
from tests.support.clients import HttpPhone, InProcess, request
from tests.support.positions import start


@pytest.fixture
def phone(shared_host, reader):
    if sys.platform == "linux":
        import resource

        resource.prlimit(shared_host.process.pid, resource.RLIMIT_DATA, (1024**3, 1024**3))
    row = reader.journal.game(start(reader, "terrain"))
    made = HttpPhone.join(shared_host, row, "red")
    made.row, made.ask = row, reader.screen(row.id, "red").in_hand or reader.screen(row.id, "gm").in_hand
    return made


def test_an_answer_over_256_kb_is_refused_without_being_read(shared_host, phone):
    status, _, text = request(shared_host, "POST", phone.base, headers={"content-length": str(2**40)})
    assert (status, json.loads(text)["error"]) == (413, "An answer is limited to 256 KB.")
    chunks = (b" " * 1024 for _ in range(LARGEST_ANSWER // 1024 + 1))
    assert request(shared_host, "POST", phone.base, chunks)[0] == 413


@pytest.mark.parametrize(
    "body",
    [
        "[" * 200_000,
        '{"do": "answer", "answer": ' + "[" * 100_000 + "]" * 100_000 + "}",
        '{"do": "answer", "form": "ASK", "answer": ' + '{"a":' * 190 + "1" + "}" * 191,
        '{"do": "answer", "form": "ASK", "answer": ' + "9" * 200_000 + "}",
        '{"do": "answer", "form": "ASK", "answer": "\\ud800"}',
        '{"do": "map", "x": NaN}',
        '{"do": "undo", "entry": 1e99}',
        "\xff\xfe",
        "",
    ],
    ids=range(9),
)
def test_a_nested_huge_or_broken_answer_gets_a_plain_refusal(shared_host, reader, phone, body):
    status, _, text = request(
        shared_host, "POST", phone.base, body.replace("ASK", phone.ask.id).encode("latin-1")
    )
    assert status == 422
    assert len(json.loads(text)["error"]) < 300
    assert reader.journal.game(phone.row.id).entries == phone.row.entries


def test_text_over_10000_characters_is_refused(phone):
    assert "10,000 characters" in phone.send(do="tap", form="view", fields={"name": "x" * 10_001})


def test_a_device_may_send_twenty_requests_a_second():
    limit = RateLimit()
    for _ in range(20):
        limit.admit("noisy", now=0)
    with pytest.raises(TooFast, match="20 requests a second"):
        limit.admit("noisy", now=0.01)
    limit.admit("quiet", now=0.01)
    limit.admit("noisy", now=0.1)


def test_a_noisy_phone_is_turned_away_while_the_others_are_served(shared_host, phone):
    quiet, statuses, stop = HttpPhone.join(shared_host, phone.row, "blue"), [], threading.Event()

    def pester():
        while not stop.is_set() and len(statuses) < 3_000:
            statuses.append(request(shared_host, "GET", phone.base + "/nothing")[0])
            if statuses[-1] == 429:
                stop.set()

    threads = [threading.Thread(target=pester) for _ in range(8)]
    for thread in threads:
        thread.start()
    for thread in threads:
        thread.join()
    assert 429 in statuses
    assert request(shared_host, "GET", quiet.base)[0] == 200


@pytest.mark.parametrize("door", ["seat", "screen", "join", "photo"])
def test_a_new_link_for_every_request_does_not_lift_the_limit(table, monkeypatch, door):
    monkeypatch.setattr("referee.phones.rate_limits.time", SimpleNamespace(monotonic=lambda: 0))
    client = InProcess(players_app(table))
    most, limit = (200, "200 requests a second") if door == "photo" else (20, "20 wrong links a minute")
    replies = [client.get(f"/{door}/made-up-{number}") for number in range(most + 1)]
    assert [reply.status_code == 429 for reply in replies] == [False] * most + [True]
    assert limit in replies[-1].text


def test_a_game_takes_64_devices_and_its_players_are_never_crowded_out(shared_host, phone):
    room = f"/screen/{phone.row.screen_code}"
    watchers = [HttpPhone(shared_host, room) for _ in range(MOST_DEVICES)]
    for watcher in watchers:
        watcher.listen()
    status, text = HttpPhone(shared_host, room).get("/events")
    assert (status, "64 devices" in text) == (422, True)
    assert phone.listen().regions
    for watcher in watchers:
        watcher.hang_up()
