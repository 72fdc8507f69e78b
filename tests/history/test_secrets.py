"""No page or export holds what the room may not know."""

from random import Random

from referee.engine.narration import Line
from referee.history.campaigns import find_campaign
from referee.history.gazette import gazette
from referee.history.house_rules import house_rules
from referee.history.packing_sheet import packing_sheet
from tests.history.helpers import (
    answer_once,
    latest,
    play,
    start,
    text_of,
    waiting,
)
from tests.support.mail import tap, under_way
from tests.support.positions import arrange


def every_page(table):
    campaign = find_campaign(table)
    exports = [text_of(table, form) for form in ("md", "html", "csv", "jsonl")]
    return [
        *exports,
        gazette(table, campaign),
        packing_sheet(table, latest(table)),
        house_rules(table, campaign),
    ]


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


def test_f10_secret_notes_are_in_no_page_or_export_even_once_the_game_is_over(empty):
    game = under_way(empty, "ayla")
    tap(empty, game, "red", "Send it to/Several", "to/blue", "to/gm", "send", text="MARKER")
    tap(empty, game, "red", "Or/Offer a deal", "to/blue", "gives/+5", "send", text="MARKER")
    tap(empty, game, "blue", "accept/")
    assert not any("pays Ben" in page for page in every_page(empty))
    arrange(empty, game, lambda world: setattr(world, "winners", ["red"]))
    pages = every_page(empty)
    assert "Anna pays Ben 5 gold" in pages[0] and not any("MARKER" in page for page in pages)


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
