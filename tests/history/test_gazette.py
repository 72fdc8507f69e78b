import pytest

from referee.games.registry import GAMES, game_named
from referee.history.campaigns import find_campaign, find_evening
from referee.history.chronicle import Search, chronicle
from referee.history.gazette import gazette
from referee.history.packing_sheet import packing_sheet
from referee.table.notes import add_note
from tests.history.helpers import (
    NAMES,
    Page,
    latest,
    play,
    snap,
    start,
    world_of,
)


def test_a_finished_campaigns_gazette_tells_the_story_and_the_secrets(finished):
    game = latest(finished)
    add_note(finished, game, "The table at midnight", photo=snap())
    campaign = find_campaign(finished)
    page, world = Page(gazette(finished, campaign)), world_of(finished, game)
    lines = [p.line for p in chronicle(finished, campaign, Search())]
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
