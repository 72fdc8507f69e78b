import gzip
from random import Random

import pytest

from referee.games.terrain.club.easel import Easel
from referee.games.terrain.club.pool import CardPool
from referee.phones.app import players_app
from referee.table import seats
from tests.games.terrain.helpers import card
from tests.support.clients import InProcess
from tests.support.positions import bot_move, start


@pytest.fixture
def game(table):
    return start(table, "terrain")


@pytest.fixture
def base(table, game):
    return f"/seat/{seats.claim(table, game, 'red')}"


@pytest.fixture
def client(table):
    return InProcess(players_app(table))


@pytest.mark.parametrize(
    ("sent", "status", "cause"),
    [
        ({"do": "stroke", "what": "draw hill", "points": []}, 422, "1 to 2,000 points"),
        ({"do": "stroke", "what": "draw moat", "points": [[0, 0]]}, 422, "no longer has"),
        ({"do": "stroke", "what": "draw hill", "points": [[0, 0]], "revision": 5}, 409, "had changed"),
        ({"do": "lean", "what": "west"}, 422, "north or the south"),
        ({"do": "more", "what": "draw hill"}, 422, "not photographed"),
        ({"do": "undo"}, 422, "nothing to undo"),
        ({"do": "paint"}, 422, "can't be read"),
    ],
)
def test_bad_input_is_explained_and_changes_nothing(table, client, base, sent, status, cause):
    reply = client.post(f"{base}/workshop", json=sent)
    assert (reply.status_code, cause in reply.json()["error"]) == (status, True)
    assert Easel(table.club, "Anna").revision == 0


def test_a_player_sees_and_tears_up_only_their_own_cards(table, client, base):
    mine, theirs = CardPool(table.club).add([card(author="Anna"), card(author="Ben")])
    page = client.get(f"{base}/workshop").text
    assert mine.id in page and theirs.id not in page
    assert client.post(f"{base}/workshop", json={"do": "tear", "what": theirs.id}).status_code == 422
    assert client.post(f"{base}/workshop", json={"do": "tear", "what": mine.id}).status_code == 200
    assert CardPool(table.club).authors() == ["Ben"]


def test_a_reissued_seat_has_no_easel(table, game, client, base):
    seats.reissue(table, game, "red")
    assert client.get(f"{base}/workshop").status_code == 404
    assert client.post(f"{base}/workshop/photo", content=b"x").status_code == 404


def test_a_kinds_name_stays_text(table, client, base):
    CardPool(table.club).put_shelf(None, kind='"><img src=x>', look="pond", length=6, breadth=4, count=1)
    reply = client.post(
        f"{base}/workshop", json={"do": "stroke", "what": 'draw "><img src=x>', "points": [[0, 0]]}
    )
    assert reply.status_code == 200
    assert "&lt;img src=x" in (page := client.get(f"{base}/workshop").text) and "<img src=x" not in page


def test_every_page_of_a_selection_is_under_60_kb_compressed(table, game, client, base):
    sizes, rng = [], Random(1)
    while True:
        sizes.append(len(gzip.compress(client.get(base).content, 5)))
        if not bot_move(table, game, rng):
            break
    assert len(sizes) >= 6 and max(sizes) < 60_000


@pytest.mark.parametrize("later", [0, 1], ids=["sent again", "tapped again"])
def test_b06_adding_a_card_or_tearing_it_up_twice_does_it_once_and_shows_no_error(table, client, base, later):
    easel = Easel(table.club, "Anna")
    for tool, *points in [("road", (0.5, 0), (0.5, 1)), *(("hill", (x, 0.2)) for x in (0.1, 0.3, 0.8))]:
        easel.stroke(easel.revision, f"draw {tool}", points)
    sent = [{"do": "finish", "revision": easel.revision + n} for n in (0, later)]
    notes = [client.post(f"{base}/workshop", json=each).json().get("note") for each in sent]
    (added,) = easel.cards()
    assert notes == ["Card 25 is in the pool."] * 2
    torn = [client.post(f"{base}/workshop", json={"do": "tear", "what": added.id}) for _ in range(2)]
    assert [reply.status_code for reply in torn] == [200, 200] and not easel.cards()


def test_b06_clearing_twice_is_undone_at_one_tap(table):
    easel = Easel(table.club, "Anna")
    easel.stroke(0, "draw hill", [(0.2, 0.2)])
    for change in (easel.start_again, easel.start_again, easel.undo):
        change(easel.revision)
    assert easel.look().sketch.card.contents == "1 hill"
