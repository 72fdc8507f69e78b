"""The gazette, the sheets and the four public exports."""

import csv
import io
import json
from html.parser import HTMLParser
from random import Random

import pytest
from markdown_it import MarkdownIt

from referee.engine.narration import Line
from referee.games.registry import GAMES, game_named
from referee.history.campaigns import find_campaign, find_evening
from referee.history.chronicle import Sieve, chronicle
from referee.history.gazette import gazette
from referee.history.records import markdown_text
from referee.history.sheets import house_rules, packing_sheet
from referee.table.explain import note_precedent
from referee.table.notes import add_note
from tests.history.helpers import (
    AWKWARD,
    NAMES,
    answer_once,
    latest,
    play,
    snap,
    start,
    text_of,
    waiting,
    world_of,
)

HOSTILE = [
    "<script>alert(1)</script>",
    "=HYPERLINK(1)",
    "-1+1",
    "@a",
    "[a](b) ![c](d) `e` **f** &amp; # g",
    "1. h",
]


class Page(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.tags, self.addresses, self.ids, self._words = [], [], set(), []
        self.feed(html)
        self.text = " ".join(" ".join(self._words).split())

    def handle_starttag(self, tag, attrs):
        self.tags.append(tag)
        self.addresses += [value for name, value in attrs if name in ("href", "src")]
        self.ids |= {value for name, value in attrs if name == "id"}

    def handle_data(self, data):
        if self.tags[-1:] != ["style"]:
            self._words.append(data)

    def stands_alone(self):
        inside = all(to.startswith("data:image/jpeg") or to[1:] in self.ids for to in self.addresses)
        return inside and not {"script", "link", "iframe"} & set(self.tags)


def every_page(table):
    campaign = find_campaign(table)
    exports = [text_of(table, form) for form in ("md", "html", "csv", "jsonl")]
    return [
        *exports,
        gazette(table, campaign),
        packing_sheet(table, latest(table)),
        house_rules(table, campaign),
    ]


def test_a_finished_campaigns_gazette_tells_the_story_and_the_secrets(finished):
    game = latest(finished)
    add_note(finished, game, "The table at midnight", photo=snap())
    campaign = find_campaign(finished)
    page, world = Page(gazette(finished, campaign)), world_of(finished, game)
    lines = [p.line for p in chronicle(finished, campaign, Sieve())]
    assert page.stands_alone() and "img" in page.tags and "The table at midnight" in page.text
    assert f"Victory for {world.name(world.winners[0])}" in page.text
    assert "Great battles" in page.text and "2 evenings" in page.text
    promotions = [line.text for line in lines if line.tag == "promotion"]
    assert promotions and all(text in page.text for text in promotions)
    for tag, heading in [("sponsor", "Paymaster"), ("gift", "Giver")]:
        paid = [line for line in lines if line.tag == tag]
        most = max(world.seats, key=lambda seat: sum(line.size for line in paid if line.seats == [seat]))
        theirs = [line for line in paid if line.seats == [most]]
        turns, gold = ", ".join(str(line.turn) for line in theirs), sum(line.size for line in theirs)
        assert f"{heading} In turn Gold {world.name(most)} {turns} {gold}" in page.text
    misers = [world.name(s) for s in world.seats if not any(x.tag == "gift" and s in x.seats for x in lines)]
    assert f"{' and '.join(misers)} never gave a coin" in page.text


def test_an_earlier_evenings_edition_stops_where_that_evening_did(finished):
    campaign = find_campaign(finished)
    first, second = (
        Page(gazette(finished, campaign, find_evening(finished, campaign, n))).text for n in (1, 2)
    )
    assert "Play stands at turn 3" in first and "Victory" not in first and "Now it can be told" not in first
    assert "Victory" in second and "Now it can be told" in second and "is dealt" not in second


@pytest.mark.parametrize("rules", GAMES)
def test_every_game_can_be_printed_at_its_start_and_in_play(empty, rules):
    game = start(empty, rules, NAMES[: game_named(rules).usual_players])
    for answers in (0, 25):
        play(empty, game, most=answers)
        for html in (gazette(empty, find_campaign(empty)), packing_sheet(empty, game)):
            page = Page(html)
            assert page.stands_alone() and "Anna" in page.text
            assert "None" not in page.text.split() and game not in html


def test_a_named_field_is_drawn_in_the_gazette(empty):
    game = play(empty, start(empty, "terrain", NAMES[:2]))
    (fought,) = world_of(empty, game).claims["terrain"]["fought"]
    assert (
        f"{fought['name']} {fought['south']} met {fought['north']} here"
        in Page(gazette(empty, find_campaign(empty))).text
    )


def test_f10_no_public_page_or_export_holds_a_private_line(mid_battle):
    game = latest(mid_battle)
    for tag in ("gift", "sponsor", "battle", "note", "promotion"):
        secret = Line(
            text="MARKER", to=["red"], until_end=True, depth="headline", tag=tag, seats=["red"], size=9
        )
        mid_battle.announce(game, secret)
    assert "gold, and has" in str(mid_battle.log(game, "red", 500))
    for page in every_page(mid_battle):
        assert "MARKER" not in page and "gold, and has" not in page and "never gave" not in page


def test_f10_whatever_a_player_seals_every_export_reads_the_same(empty):
    game = play(empty, start(empty), lambda world: world.turn == 1)
    seat, pages, sealed = waiting(empty, game)[0].ask.seat, [], []
    for seed in (1, 2):
        answer_once(empty, game, Random(seed), {seat: "random"})
        with empty.sitting(game) as sitting:
            question = next(question for question in sitting.questions() if question.answered)
            sealed.append(question.given)
            pages.append(every_page(empty))
            empty.unlock(game, seat, sitting.ask_id(question))
    assert sealed[0] != sealed[1] and pages[0] == pages[1]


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
    whim, signs = Random(1), [*"\\`*_{}[]<>()#+-=.!|~&;:/ \n", "1", "1234", "a"]
    for _ in range(1_500):
        if words := " ".join("".join(whim.choices(signs, k=whim.randint(1, 6))).split()):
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


@pytest.mark.parametrize("rules", ["ayla", "concurrent", "risk"])
def test_the_packing_sheet_lists_all_that_stands_on_the_board(empty, rules):
    game = start(empty, rules)
    play(empty, game, most=60, habits=dict.fromkeys(world_of(empty, game).seats, "random"))
    screen, text = empty.screen(game, None), Page(packing_sheet(empty, game)).text.partition("Check by")[2]
    board, scene = screen.board, screen.scene
    occupied = [spot for spot in scene.spots.values() if spot.tokens]
    assert occupied and all(spot.notes and " ".join(spot.notes) in text for spot in occupied)
    assert all(on.note in text for on in scene.on_borders)
    assert all(f"{board.called(a)} to {board.called(b)}" in text for a, b in scene.roads)


def test_house_rules_print_changed_settings_and_precedents_with_their_rules(finished):
    note_precedent(finished.club, "ayla", "17", "A hung stand counts for neither province.")
    text = Page(house_rules(finished, find_campaign(finished))).text
    rule = next(rule for rule in game_named("ayla").rules if rule.number == "17")
    assert "Turn limit: 6 (usually" in text and rule.text in text and "counts for neither province" in text
