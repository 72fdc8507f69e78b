import re
import time
from itertools import pairwise, product

import pytest

from referee.engine.errors import Refusal
from referee.history.campaigns import GAP, evenings_of, find_campaign, find_evening, game_titles, standings
from referee.store.journal import ChangeSet
from tests.history.helpers import latest, move_back, play, start, text_of, told


@pytest.mark.parametrize("pauses", [(), (GAP + 60,), (GAP - 60, GAP - 60), (GAP + 60, 60, 40 * GAP, GAP + 1)])
def test_a_long_pause_and_nothing_else_ends_an_evening(empty, pauses):
    game = play(empty, start(empty, "aggression", ["Anna", "Boris"]), most=2)
    for pause in pauses:
        move_back(empty, pause)
        play(empty, game, most=3)
    spans = [evening.entries[game] for evening in evenings_of(empty, find_campaign(empty))]
    assert len(spans) == 1 + sum(pause > GAP for pause in pauses)
    assert [n for span in spans for n in span] == list(range(1, empty.journal.game(game).entries + 1))
    for before, after in pairwise(spans):
        assert empty.journal.entry(game, after[0]).at - empty.journal.entry(game, before[-1]).at > GAP


def test_an_evening_holds_every_game_played_on_it(finished):
    first = latest(finished)
    second = start(finished, "ayla", campaign="thursdays")
    campaign = find_campaign(finished)
    assert [list(evening.entries) for evening in evenings_of(finished, campaign)] == [
        [first],
        [first, second],
    ]
    assert len(set(game_titles(campaign).values())) == 2
    parts = [told(finished, find_evening(finished, campaign, n)) for n in (1, 2)]
    assert parts[0] + parts[1] == told(finished)
    with pytest.raises(Refusal, match="no evening 3"):
        find_evening(finished, campaign, 3)


def test_standings_follow_a_name_from_colour_to_colour_and_count_only_finished_games(empty):
    for names, winners in [("AB", ["red"]), ("Ba", ["blue"]), ("AB", []), ("AB", None)]:
        game = start(empty, "aggression", names)
        empty.journal.write(
            game, ChangeSet(game={"summary": empty.journal.game(game).summary | {"winners": winners}})
        )
    found = [(s.name, s.played, s.won, s.drawn) for s in standings(find_campaign(empty))]
    assert found == [("A", 3, 2, 1), ("B", 3, 0, 1)]


DAY = 86_400


@pytest.fixture
def clock(monkeypatch):
    """Sets the host's clock so many days from now."""
    real = time.time
    return lambda days: monkeypatch.setattr(time, "time", lambda: real() + days * DAY)


@pytest.mark.parametrize(
    ("days", "games"),
    [
        *product([(0, 2, 1), (3, 2, 1, 2.5), (0, 900, 7, 14)], ["AAAA", "ABCD", "ABAB"]),
        *product([(0, 1, 0)], ["AAA", "ABC"]),
    ],
)
def test_f27_e09_evenings_keep_their_order_when_the_clock_is_put_back(empty, clock, days, games):
    started, expected = {}, []
    for day, name in zip(days, games, strict=False):
        clock(day)
        before = empty.row(started[name]).entries if name in started else 0
        game = started[name] = started.get(name) or start(empty, "aggression", ["Anna", "Boris"])
        play(empty, game, most=2)
        expected.append({game: range(before + 1, empty.row(game).entries + 1)})
    assert [evening.entries for evening in evenings_of(empty, find_campaign(empty))] == expected
    if len(started) == 1:
        numbers = [int(number) for number in re.findall(r"### Evening (\d)", text_of(empty, "md"))]
        assert numbers == list(range(1, len(days) + 1))


def test_f27_a_journal_from_before_the_clock_was_noted_keeps_its_order_too(empty, clock):
    game = start(empty, "aggression", ["Anna", "Boris"])
    for day in (2, 1):
        clock(day)
        play(empty, game, most=2)
    empty.journal.write(game, ChangeSet(drafts={key: {} for key in empty.journal.drafts(game)}))
    assert [evening.entries[game].start for evening in evenings_of(empty, find_campaign(empty))] == [1, 2, 4]
