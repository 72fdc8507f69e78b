import csv
import io
import json
from random import Random

import pytest
from markdown_it import MarkdownIt

from referee.club.precedents import note_precedent
from referee.history.campaigns import find_campaign
from referee.history.house_rules import house_rules
from referee.history.packing_sheet import packing_sheet
from referee.history.records import markdown_text
from referee.table.notes import add_note
from tests.history.helpers import (
    AWKWARD,
    Page,
    latest,
    play,
    start,
    text_of,
)

HOSTILE = [
    "<script>alert(1)</script>",
    "=HYPERLINK(1)",
    "-1+1",
    "@a",
    "[a](b) ![c](d) `e` **f** &amp; # g",
    "1. h",
]


@pytest.fixture
def hostile(mid_battle):
    for text in HOSTILE:
        add_note(mid_battle, latest(mid_battle), text)
        note_precedent(mid_battle.club, "ayla", "17", text)
    return mid_battle


def test_peoples_words_stay_text_in_html(hostile):
    chronicled, packing = Page(text_of(hostile, "html")), Page(packing_sheet(hostile, latest(hostile)))
    rules = Page(house_rules(hostile, find_campaign(hostile)))
    for page, words in [(chronicled, AWKWARD + HOSTILE), (packing, AWKWARD), (rules, HOSTILE)]:
        assert page.stands_alone() and all(text in page.text for text in words)


def test_peoples_words_stay_text_in_markdown(hostile):
    markdown = MarkdownIt("commonmark").enable(["table", "strikethrough"])
    page = Page(markdown.render(text_of(hostile, "md")))
    assert set(page.tags) == {"h1", "h2", "h3", "h4", "ul", "li", "strong", "s"}
    assert all(text in page.text for text in AWKWARD + HOSTILE)
    rng, signs = Random(1), [*"\\`*_{}[]<>()#+-=.!|~&;:/ \n", "1", "1234", "a"]
    for _ in range(1_500):
        if words := " ".join("".join(rng.choices(signs, k=rng.randint(1, 6))).split()):
            page = Page(markdown.render(f"- {markdown_text(words)}"))
            assert (page.tags, page.text) == (["ul", "li"], words)


def test_the_csv_opens_in_a_spreadsheet_with_no_formula_and_agrees_with_the_json(hostile):
    text, lines = text_of(hostile, "csv"), [json.loads(line) for line in text_of(hostile).splitlines()]
    assert text.startswith("\ufeffgame,") and text.endswith("\r\n")
    rows = list(csv.DictReader(io.StringIO(text[1:], newline="")))
    assert not any(cell.lstrip().startswith(("=", "+", "-", "@")) for row in rows for cell in row.values())
    assert [row["text"].removeprefix("'") for row in rows] == [line["text"] for line in lines]
    assert {row["players"] for row in rows} >= {"<b>", "'=1+1", "Zoë|*"}
    assert {row["undone"] for row in rows} == {"", "yes"}
    assert [line["text"] for line in lines[-len(HOSTILE) :]] == HOSTILE


@pytest.mark.parametrize(("rules", "word"), [("ayla", "Turn"), ("concurrent", "Round"), ("risk", "Round")])
def test_the_record_counts_in_each_games_own_word(table, rules, word):
    play(table, start(table, rules), lambda world: world.turn == 1)
    assert f"#### {word} 1\n" in text_of(table, "md")
    assert f"<h4>{word} 1</h4>" in text_of(table, "html")
