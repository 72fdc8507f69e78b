import html
import re

from referee.engine.narration import Line
from referee.phones.app import players_app
from referee.table import seats
from tests.support.clients import InProcess
from tests.support.positions import play_until, start


def pages_of(table, game, path="log"):
    client, base = InProcess(players_app(table)), f"/seat/{seats.claim(table, game, 'red')}"
    while path:
        page = client.get(f"{base}/{path}")
        yield page
        path = html.unescape("".join(re.findall(r'data-open="(log\?start[^"]*)"', page.text)))


def texts(page):
    found = re.findall(r'<div class="text"><p>(.*?)(?: <small>|</p>)', page.text, re.S)
    return [html.unescape(re.sub(r"<svg.*?</svg>|<[^>]*>", "", text)).strip() for text in found]


def test_a_great_battle_is_paged_and_no_line_is_lost_or_repeated_while_play_goes_on(table):
    game = start(table, "concurrent", 6)
    play_until(table, game, lambda sitting: sitting.world.turn == 3)
    wanted = [line.text for entry in table.log(game, "red", 9999) for line in entry.lines]
    read, sizes = [], []
    for page in pages_of(table, game, "log?most=1000"):
        read += texts(page)
        sizes.append(len(page.content))
        table.announce(game, Line(text="Tea."))
    assert read == wanted
    assert len(sizes) > 2 and max(sizes) <= 100_000


def test_long_notes_are_paged_by_their_bytes_and_short_ones_by_their_number(table):
    game = start(table, "aggression")
    for text in ["&" * 10_000, "龍" * 10_000] * 3 + ["Tea."] * 45:
        table.announce(game, Line(text=text))
    pages = list(pages_of(table, game))
    assert len(texts(pages[0])) == 40
    assert max(len(page.content) for page in pages) <= 100_000
    assert ["Back to the latest" in page.text for page in pages[:2]] == [False, True]
