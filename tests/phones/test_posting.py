"""A phone's gazette: its comments, and the picture to post."""

import html
import re
from base64 import b64encode
from xml.etree import ElementTree

import pytest

from referee.engine.narration import Line
from referee.games.registry import GAMES, game_named
from referee.history.campaigns import evenings_of, find_campaign
from referee.history.replay import Replay
from referee.phones.app import players_app
from referee.table.edits import set_headline
from referee.table.notes import COMMENTS_AN_EVENING, add_comment
from referee.table.seats import claim
from tests.history.helpers import AWKWARD, NAMES, Page, club, latest, move_back, play, snap, start
from tests.history.test_facts import whole
from tests.support.clients import InProcess

PHOTO = b64encode(snap().jpeg).decode()


@pytest.fixture
def finished(tmp_path):
    with club(tmp_path / "club", "finished") as table:
        yield table


def phone(table, game, seat="red"):
    return InProcess(players_app(table)), f"/seat/{claim(table, game, seat)}"


def words_in_picture(page):
    svg = html.unescape(re.search(r'data-svg="([^"]*)"', page.raise_for_status().text)[1])
    assert not re.search(r'href="(?!#|data:)', svg)
    return " ".join(ElementTree.fromstring(svg).itertext())


def test_a_phone_gets_the_evening_and_the_others_are_a_tap_away(finished):
    client, anna = phone(finished, latest(finished))
    page = Page(client.get(f"{anna}/gazette").text)
    assert "Evening 2" in page.text and "is dealt" not in page.text
    assert {"?evening=1", "?evening=0"} <= set(page.addresses)
    assert "2 evenings" in client.get(f"{anna}/gazette?evening=0").text
    assert "no evening 3" in client.get(f"{anna}/gazette?evening=3").json()["error"]


def test_a_comment_is_signed_stays_text_and_is_added_once(finished):
    game = latest(finished)
    client, anna = phone(finished, game)
    client.get(f"{anna}/gazette")
    move_back(finished, 10 * 3600)
    for _ in range(2):
        sent = {"nonce": "a", "words": "<script>x</script> won", "photo": PHOTO}
        assert client.post(f"{anna}/comment", json=sent).status_code == 200
    assert len(evenings_of(finished, find_campaign(finished))) == 2, "the morning after is no new evening"
    read, saved = (Page(client.get(f"{anna}/gazette{query}").text) for query in ("", "?save=1"))
    assert read.text.count("Anna writes: <script>x</script> won") == 1 and "script" not in read.tags
    assert any(address.startswith("../../photo/") for address in read.addresses)
    assert saved.stands_alone() and "img" in saved.tags

    mine, boris = f"/comment/{finished.row(game).entries}", phone(finished, game, "blue")[1]
    for address in (boris + mine, f"{anna}/comment/1", f"{anna}/comment/{10**30}"):
        assert "only your own" in client.request("DELETE", address).json()["error"]
    assert [client.request("DELETE", anna + mine).status_code for _ in range(2)] == [200, 200]
    assert (
        "x</script>" not in Page(client.get(f"{anna}/gazette").text + client.get(f"{anna}/comment").text).text
    )


def test_a_bad_comment_names_its_cause_and_adds_nothing(finished):
    game = latest(finished)
    client, anna = phone(finished, game)
    for number in range(COMMENTS_AN_EVENING):
        add_comment(finished, game, "red", "Again", None, str(number))
    row = finished.row(game)
    for sent, cause in [
        ({"words": " \x00 "}, "Write your comment"),
        ({"words": "x" * 10_001}, "10,000"),
        ({"photo": b64encode(b"<svg onload=x>").decode()}, "isn't a picture"),
        ({"photo": b64encode(snap().jpeg[:-12]).decode()}, "cut short"),
        ({"photo": ""}, "empty"),
        ({"photo": "a"}, "can't be read"),
        ({"words": "Once more"}, "limited to 30"),
    ]:
        assert cause in client.post(f"{anna}/comment", json={"nonce": "a"} | sent).json()["error"]
    assert client.post(f"{anna}/comment", headers={"content-length": "40000000"}).status_code == 413
    assert client.post(f"/screen/{row.screen_code}/comment", json={"nonce": "a"}).status_code == 404
    assert finished.row(game).entries == row.entries


def test_a_rounds_picture_has_that_rounds_standings_and_the_evenings_the_gms_headline(finished):
    game = latest(finished)
    client, anna = phone(finished, game)
    replay = Replay(finished, game)
    after = next(frame for frame in map(replay.frame, replay.entries) if frame.turn == 3)
    page = client.get(f"{anna}/picture?turn=2")
    assert "AYLA · Turn 2 " in words_in_picture(page) and "Victory" not in page.text
    assert all(f"{replay.names[seat]} {totals['Land']}" in page.text for seat, totals in after.totals.items())
    set_headline(finished, game, whole(finished, game).key, "</text> & uproar")
    assert "</text> & uproar" in words_in_picture(client.get(f"{anna}/picture"))
    assert "uproar" not in client.get(f"{anna}/picture?evening=1").text
    assert "no turn 99" in client.get(f"{anna}/picture?turn=99").json()["error"]


@pytest.mark.parametrize("rules", GAMES)
def test_every_game_has_a_picture_at_its_start_and_in_play_with_no_secret(table, rules):
    game = start(table, rules, [*AWKWARD, *NAMES][: game_named(rules).usual_players])
    table.announce(game, Line(text="MARKED", to=["red"], until_end=True, depth="headline"))
    client, anna = phone(table, game)
    for answers in (0, 4 if rules == "terrain" else 12):
        turn = table.row(play(table, game, most=answers)).summary["turn"]
        for query in ("", f"?turn={turn}")[: 1 + bool(turn)]:
            page = client.get(f"{anna}/picture{query}")
            assert "<b>" in words_in_picture(page) and "MARKED" not in page.text
