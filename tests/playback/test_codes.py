"""/tv and its four letters, and the join code on the room's screen."""

import re

import pytest

from referee.engine.errors import Refusal
from referee.host.proxy import AsAdvertised
from referee.phones.app import players_app
from referee.playback.codes import LASTS, TooManyTries
from referee.table import seats, switches
from tests.support.clients import InProcess
from tests.support.positions import start


def opened(client, path="/tv", **options):
    """The code on the page, and where the page asks for its game."""
    page = client.get(path, **options).text
    return "".join(re.findall(r"<b>([A-Z])</b>", page)), re.search(r'data-ask="(.*?)"', page)[1]


@pytest.mark.parametrize(("root", "path"), [("", "/"), ("", "/tv"), ("/club", "/tv/"), ("/club", "/club/")])
def test_f28_a_code_puts_the_game_on_that_television_alone(table, televisions, root, path):
    game = start(table, "terrain")
    client = InProcess(AsAdvertised(players_app(table, televisions), f"http://table.test{root}"))
    (code, ask), (_, other) = opened(client, path), opened(client, path)
    assert ask.startswith(f"{root}/tv/")
    assert client.get(ask).json() == {"screen": ""}
    televisions.codes.enter(f" {code[:2].lower()} {code[2:]}\n", game)
    assert client.get(ask).json() == {"screen": f"{root}/screen/{table.row(game).screen_code}"}
    assert client.get(other).json() == {"screen": ""}
    assert client.get(f"/tv/{code}").status_code == 404


def test_a_reloaded_television_keeps_its_code_until_it_expires(table, televisions, clock):
    client = InProcess(players_app(table, televisions))
    code, ask = opened(client)
    cookie = {"cookie": f"tv={ask.rpartition('/')[2]}"}
    assert opened(client, headers=cookie) == (code, ask)
    clock.now += LASTS + 1
    with pytest.raises(Refusal, match="has expired"):
        televisions.codes.enter(code, "game")
    assert client.get(ask).status_code == 404
    assert opened(client, headers=cookie)[0] != code


def test_a_code_works_for_one_game(televisions):
    waiting = televisions.codes.offer("tv")
    for _ in range(2):
        televisions.codes.enter(waiting.code, "one")
    with pytest.raises(Refusal, match="has expired"):
        televisions.codes.enter(waiting.code, "another")
    assert waiting.game == "one"


@pytest.mark.parametrize("typed", ["", "BCD", "BCDFG", "<b>", "B" * 10_000])
def test_what_is_not_four_letters_is_refused(televisions, typed):
    with pytest.raises(Refusal, match="four letters"):
        televisions.codes.enter(typed, "game")


def test_wrong_codes_are_limited_to_five_a_minute(televisions, clock):
    waiting = televisions.codes.offer("tv")
    for _ in range(5):
        with pytest.raises(Refusal, match="No television is showing AAAA"):
            televisions.codes.enter("aaaa", "game")
    with pytest.raises(TooManyTries):
        televisions.codes.enter(waiting.code, "game")
    clock.now += 60
    televisions.codes.enter(waiting.code, "game")
    assert waiting.game == "game"


def test_one_address_cannot_crowd_out_anothers_code(televisions):
    ours = televisions.codes.offer("tv")
    others = [televisions.codes.offer("noisy") for _ in range(500)]
    assert televisions.codes.find(ours.ticket) is ours
    assert sum(bool(televisions.codes.find(one.ticket)) for one in others) == 8


def test_the_join_code_shows_only_while_a_phone_could_take_a_seat(table, televisions):
    game = start(table, "concurrent", 3, ["phone", "tablet", "computer"])
    client, row = InProcess(players_app(table, televisions, lambda: "http://hall.test")), table.row(game)

    def shown():
        return f"http://hall.test/join/{row.join_code}" in client.get(f"/screen/{row.screen_code}").text

    assert shown()
    switches.allow_joining(table, game, False)
    assert not shown()
    switches.allow_joining(table, game, True)
    seats.claim(table, game, "red")
    assert not shown()
