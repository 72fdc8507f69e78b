"""The gazette's prose is true, and the GM has the last word on it."""

import pytest

from referee.boards.shipped import shipped_board
from referee.engine.errors import Refusal
from referee.engine.events import BattleEnded, Captured
from referee.engine.narration import Line
from referee.history.campaigns import find_campaign, find_evening
from referee.history.gazette import gazette
from referee.history.items import items_of
from referee.history.prose import Capture, Storyteller, is_skirmish
from referee.table.edits import set_headline, set_removed
from referee.table.notes import add_note
from tests.history.helpers import Page, latest, told, undo
from tests.history.test_facts import whole

NAMES = {"red": "anna", "blue": "{Boris}", "green": "Chen"}


def text_of(table, evening=0):
    campaign = find_campaign(table)
    return Page(gazette(table, campaign, find_evening(table, campaign, evening) if evening else None)).text


@pytest.mark.parametrize(
    ("sides", "skirmish"),
    [
        ({"winner": "red", "losers": ["neutral"]}, True),
        ({"winner": "outlaws", "losers": ["red"]}, True),
        ({"winner": "red", "allies": ["blue"], "losers": ["neutral"]}, True),
        ({"winner": "red", "losers": ["neutral", "blue"]}, False),
        ({"losers": ["red", "blue"]}, False),
    ],
)
def test_a_skirmish_is_a_fight_with_no_player_against_another(sides, skirmish):
    assert is_skirmish(Line(text="", event=BattleEnded(place="a", **sides)), NAMES) is skirmish


def test_no_skirmish_is_a_great_battle_or_in_the_story(finished):
    report = whole(finished, latest(finished))
    skirmishes = {p.line.text for p in told(finished) if is_skirmish(p.line, report.names)}
    text = text_of(finished)
    assert len(skirmishes) > 4 and report.battles
    assert not any(line in text for line in skirmishes)
    assert all(paragraph in text for chapter in report.chapters for paragraph in chapter.story)


def test_the_story_follows_a_place_from_hand_to_hand(finished):
    board = whole(finished, latest(finished)).board
    here, there = (territory.id for territory in board.territories[:2])
    moves = [(1, here, "red", "blue"), (1, there, "red", "blue"), (3, here, "blue", "red")]
    captures = [Capture(t, t, Captured(place=p, winner=won, loser=lost)) for t, p, won, lost in moves]
    taken, held, back = (
        Line(text="", turn=turn, seats=[won, lost], event=BattleEnded(place=here, winner=won, losers=[lost]))
        for turn, won, lost in ((1, "red", "blue"), (2, "red", "green"), (3, "blue", "red"))
    )
    teller, name = Storyteller(board, NAMES, captures, "Round"), board.called(here)
    assert teller.paragraphs([taken, held, back]) == [
        f"Round 1 belongs to anna, who takes {name} and {board.called(there)}. "
        f"anna storms {name} and throws {{Boris}} out.",
        f"Round 2 leaves the balance much as it was. anna gets the better of Chen at {name}.",
        f"Nobody gains much ground in round 3. {{Boris}} wins {name} back from anna.",
    ]
    assert teller.account(taken, taken.event, 1).endswith("{Boris} takes the place in round 3.")
    assert teller.account(back, back.event, 1).endswith("It does not change hands again.")
    captures.insert(1, Capture(1, 1, Captured(place=here, winner="green", loser="red")))
    assert teller.account(taken, taken.event, 1).endswith("Before the round is out, it passes to Chen.")


def test_the_gm_retitles_and_removes_every_item_and_puts_it_back(finished):
    game = latest(finished)
    add_note(finished, game, "peace in Ito", treaty=True, seats=["red", "blue"])
    before, items = text_of(finished), list(items_of(whole(finished, game)))
    titled = {item.key: f"<i>Headline {n}</i>" for n, item in enumerate(items) if item.headline}
    for key, words in titled.items():
        set_headline(finished, game, key, f" {words}\n")
    assert len(titled) > 3 and all(words in text_of(finished) for words in titled.values())
    assert titled[items[0].key] in text_of(finished, 2)
    assert titled[items[0].key] not in text_of(finished, 1)

    removable = [item for item in items if item.removable]
    for item in removable * 2:
        set_removed(finished, game, item.key, True)
    after = text_of(finished)
    assert not any(titled.get(item.key, item.what) in after for item in removable)
    assert "The story" not in after and "Great battles" not in after

    for item in items:
        set_headline(finished, game, item.key, "")
        set_removed(finished, game, item.key, False)
    assert text_of(finished) == before


def test_a_headline_outlives_an_undo_and_a_long_one_is_refused(finished):
    game = latest(finished)
    lead = whole(finished, game).key
    set_headline(finished, game, lead, "Uproar")
    with pytest.raises(Refusal, match="100 characters"):
        set_headline(finished, game, lead, "x" * 101)
    undo(finished, game)
    assert "Uproar" in text_of(finished)


def test_a_turn_is_not_called_quiet_if_a_capital_changed_hands_or_it_has_only_begun():
    board = shipped_board("ayla")
    captures = [
        Capture(1, 1, Captured(place="Ito", winner="blue", loser="red", capital=True)),
        Capture(2, 2, Captured(place="Ito", winner="red", loser="blue")),
    ]
    teller = Storyteller(board, NAMES, captures, "Turn", unfinished=3)
    assert teller.paragraphs([Line(text="And so on.", turn=turn) for turn in (1, 2, 3)]) == [
        f"In turn 1 {NAMES['red']}'s capital falls. And so on.",
        f"In turn 2 {NAMES['red']}'s lost capital is won back. And so on.",
        "Turn 3 is under way. And so on.",
    ]
    battle = BattleEnded(place="Ito", winner="red", losers=["blue"])
    told = [teller.account(Line(text="", turn=2), battle, throws) for throws in (None, 1)]
    assert ["miniatures" in account for account in told] == [True, False]
