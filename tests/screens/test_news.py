"""“Since you last looked”: what each viewer is told, and the mark that says how far they have read."""

from contextlib import closing
from itertools import pairwise
from pathlib import Path
from random import Random

import pytest

from referee.club.branching import branch
from referee.club.transfer import import_archive
from referee.engine.events import BattleEnded, Captured, Corrected, Lost, Noted
from referee.engine.narration import Line
from referee.engine.world import GM
from referee.games.ayla.settings import AylaSettings
from referee.games.registry import GAMES
from referee.sitting import digests as newsroom
from referee.store.journal import ChangeSet
from referee.table.notes import add_note, withdraw_note
from referee.table.seen import dismiss
from referee.table.table import Table
from tests.support.games import start_short
from tests.support.mail import sign
from tests.support.positions import arrange, bot_move, play_until, start


@pytest.fixture
def game(table):
    game = start(table, "concurrent", 3)
    play_until(table, game, lambda sitting: sitting.world.turn == 1)
    return game


def happen(table, game, actor, *events, **line):
    """One entry that reports these events, and that can be undone."""
    with table.sitting(game) as sitting:
        move = table.begin(sitting)
        for event in events:
            move.say(f"A {event.kind}.", event=event, **line)
        table.commit(sitting, move, actor, "errand", "", {})


def takes(winner, place, loser, capital=False):
    return Captured(place=place, winner=winner, loser=loser, capital=capital)


def told(table, game, viewer):
    news = table.screen(game, viewer).news
    return [item.text for item in news.items] if news else []


def test_a07_a_lost_capital_comes_first_with_what_it_means(table):
    game = start(table, "ayla", 3)
    play_until(table, game, lambda sitting: sitting.world.turn == 1)
    with table.sitting(game) as sitting:
        world, move = sitting.world, table.begin(sitting)
        capital = next(place for place in world.held("red") if world.is_capital_of("red", place))
        other = next(place for place in world.held("red") if place != capital)
        for place, taker in ((capital, "blue"), (other, "green")):
            move.world.provinces[place].owner = taker
            move.say("Taken.", event=takes(taker, place, "red", place == capital))
        table.commit(sitting, move, GM, "errand", "", {})
    first, second = table.screen(game, "red").news.items[:2]
    assert first.text == f"You lost your capital, {world.called(capital)}, to Ben."
    assert (first.owner, first.tone) == ("blue", "loss") and "Until you retake it" in first.meanings[0]
    assert second.text == f"You lost {world.called(other)} to Cleo."
    assert told(table, game, "blue")[0] == f"You took Anna's capital, {world.called(capital)}."


@pytest.mark.parametrize(
    ("hands", "red", "console"),
    [
        ("red blue", "You lost Ural to Ben.", "Ben took Ural from Anna."),
        ("blue red", "You took Ural from Ben.", "Anna took Ural from Ben."),
        (
            "red blue red",
            "You lost Ural to Ben, and took it back.",
            "Anna lost Ural to Ben, and took it back.",
        ),
        (
            "blue red blue",
            "You took Ural, and lost it again to Ben.",
            "Ben lost Ural to Anna, and took it back.",
        ),
        (
            "red blue green",
            "You lost Ural to Ben. Then Cleo took it.",
            "Anna lost Ural to Ben. Then Cleo took it.",
        ),
        ("neutral red", "You took Ural from the neutrals.", "Anna took Ural from the neutrals."),
        ("blue green", None, "Cleo took Ural from Ben."),
    ],
)
def test_a_place_that_changes_hands_is_told_once_and_as_it_ended(table, game, hands, red, console):
    hands = hands.split()
    for loser, winner in pairwise(hands):
        happen(table, game, "green", BattleEnded(place="Ural", winner=winner, losers=[loser]))
        happen(table, game, "green", takes(winner, "Ural", loser))
    assert told(table, game, "red") == [red] * bool(red)
    assert told(table, game, GM) == [console]
    assert table.screen(game, None).news is None


def test_many_places_share_a_line_and_are_all_named_in_its_detail(table, game):
    happen(table, game, "blue", *(takes("blue", place, "red") for place in ("Ural", "China", "Siam", "Peru")))
    (item,) = table.screen(game, "red").news.items
    assert (item.text, item.detail) == (
        "You lost Ural, China and 2 more to Ben.",
        "Ural, China, Siam and Peru.",
    )


def test_a_viewers_own_acts_are_no_news_but_still_end_a_places_story(table, game):
    happen(table, game, "red", takes("red", "Ural", "blue"), Lost(owner="red", place="Peru", count=2))
    happen(table, game, GM, takes("green", "Siam", "blue"))
    assert told(table, game, "red") == [] and "Siam" not in str(told(table, game, GM))
    happen(table, game, "blue", takes("blue", "Ural", "red"))
    assert told(table, game, "red") == ["You lost Ural to Ben."]
    happen(table, game, "red", takes("red", "Ural", "blue"))
    assert told(table, game, "red") == ["You lost Ural to Ben, and took it back."]


def test_what_the_computer_does_after_an_act_is_news_to_whoever_acted(table):
    game = start(table, "risk", 3, ["phone", "computer", "computer"], preset="classic")
    play_until(table, game, lambda sitting: sitting.world.turn == 3)
    lines = [line for one in table.log(game, None, 10_000) for line in one.lines if line.turn]
    captures = [line for line in lines if line.kind == "captured"]
    assert {line.unbidden for line in captures if line.event.winner != "red"} == {True}
    assert {line.unbidden for line in captures if line.event.winner == "red"} == {False}
    assert any(text.startswith("You lost") for text in told(table, game, "red"))


def test_dismissing_spares_newer_news_counts_once_and_outlives_a_restart(table, game):
    happen(table, game, "blue", takes("blue", "Ural", "red"))
    shown = table.screen(game, "red").news.entry
    happen(table, game, "green", takes("green", "Peru", "red"))
    for entry in (shown, shown, 1, -5, 10**9):
        dismiss(table, game, "red", entry)
        assert told(table, game, "red") == ["You lost Peru to Cleo."]
    with closing(Table(table.database.folder)) as restarted:
        assert told(restarted, game, "red") == ["You lost Peru to Cleo."]
        assert len(told(restarted, game, GM)) == 2


def test_what_is_undone_withdrawn_or_corrected_away_drops_out(table, game):
    mine = next(place for place, _, owner in table.screen(game, None).places if owner == "red")
    happen(table, game, "blue", takes("blue", mine, "red"))
    before = told(table, game, "red")
    happen(table, game, "green", takes("green", "nowhere", "red"))
    add_note(table, game, "Anna owes Ben a turn's peace.", seats=["red"])
    assert len(told(table, game, "red")) == 3
    withdraw_note(table, game, table.row(game).entries)
    table.undo(game, GM, table.screen(game, GM).undo[0])
    assert told(table, game, "red") == before
    happen(table, game, GM, Corrected(subject=mine), places=[mine])
    assert told(table, game, "red") == ["A correction."] and told(table, game, "green") == []


def test_f10_a_private_line_is_news_to_its_own_seat_alone(table, game):
    line = Line(text="MARKER", to=["red"], until_end=True, event=Noted(kind="warning"), seats=["red", "blue"])
    table.announce(game, line, actor="green")
    happen(table, game, "green", takes("green", "Ural", "blue"), to="red")
    assert told(table, game, "red") == ["MARKER"]
    assert [table.screen(game, viewer).news for viewer in ("blue", "green", GM, None)] == [None] * 4


def test_500_entries_away_are_read_once_and_each_later_one_alone(table, game, monkeypatch):
    places = [place for place, _, _ in table.screen(game, None).places]
    for n in range(500):
        winner, loser = ("blue", "red") if n // len(places) % 2 else ("red", "blue")
        line = Line(text="Taken.", event=takes(winner, places[n % len(places)], loser))
        table.announce(game, line, actor="green")
    table.forget(game)
    assert 0 < len(told(table, game, "red")) <= 3
    taken, take_in = [], newsroom.Digest.take_in
    monkeypatch.setattr(newsroom, "narration", None)
    monkeypatch.setattr(newsroom.Digest, "take_in", lambda *both: taken.append(take_in(*both)))
    happen(table, game, "green", takes("green", "hq", "red", capital=True))
    assert "your capital" in told(table, game, "red")[0] and len(taken) == 1


def test_news_lapses_beyond_its_reach_so_that_memory_stays_level(table, game, monkeypatch):
    monkeypatch.setattr(newsroom, "REACH", 8)
    happen(table, game, "blue", takes("blue", "Ural", "red"))
    assert told(table, game, "red")
    for _ in range(11):
        add_note(table, game, "Tea.")
    assert not told(table, game, "red")


@pytest.mark.parametrize("rules", GAMES)
def test_news_kept_up_move_by_move_is_what_a_restart_works_out(table, rules):
    game, rng = start_short(table, rules), Random(2)
    viewers = [GM, *(seat.seat for seat in table.screen(game, None).seats)]
    for move in range(120):
        viewer = rng.choice(viewers)
        if rng.random() < 0.1 and (undo := table.screen(game, GM).undo):
            table.undo(game, GM, undo[0])
        elif not bot_move(table, game, rng):
            break
        if (news := table.screen(game, viewer).news) and rng.random() < 0.1:
            dismiss(table, game, viewer, news.entry)
            assert table.screen(game, viewer).news is None
        if move % 30 == 29:
            kept = [table.screen(game, viewer).news for viewer in viewers]
            table.forget(game)
            assert [table.screen(game, viewer).news for viewer in viewers] == kept


def test_a_game_of_release_1_0_0_opens_with_no_news(table):
    with (Path(__file__).parents[1] / "saves" / "format-1" / "finished.referee").open("rb") as file:
        import_archive(table, file)
    rows = table.journal.games()
    assert rows and not any(table.screen(row.id, viewer).news for row in rows for viewer in ("red", GM))


def test_a_what_if_game_opens_with_no_news(table, game):
    happen(table, game, "blue", takes("blue", "Ural", "red"))
    assert told(table, branch(table, game, table.row(game).entries), "red") == []


@pytest.mark.parametrize("mark", [{"entry": "7"}, {"entry": 10**9}, {"other": 1}])
def test_a_damaged_mark_hides_nothing(table, game, mark):
    happen(table, game, "blue", takes("blue", "Ural", "red"))
    table.journal.write(game, ChangeSet(drafts={"red/seen": mark}))
    table.forget(game)
    assert told(table, game, "red") == ["You lost Ural to Ben."]


def test_many_changes_of_hands_are_summed_up_for_a_player(table):
    game = start(table, "concurrent", 4)
    play_until(table, game, lambda sitting: sitting.world.turn == 1)
    with table.sitting(game) as sitting:
        before = set(sitting.world.held("blue"))
    play_until(table, game, lambda sitting: sitting.world.turn == 4)
    with table.sitting(game) as sitting:
        now = set(sitting.world.held("blue"))
    won, lost = len(now - before), len(before - now)
    first = table.screen(game, "blue").news.items[0]
    assert first.text == f"You now hold {len(now)} places, having won {won} and lost {lost}."


def test_a_treaty_is_news_and_on_every_screen_only_while_it_lasts(table, game):
    def shown():
        panels = [table.screen(game, viewer).panels for viewer in (None, GM, "green")]
        return [any(getattr(block, "label", "") == "Anna and Ben" for block in one) for one in panels]

    sign(table, game, "red", "blue")
    assert all(shown()) and "sign a treaty" in told(table, game, "green")[0]
    arrange(table, game, lambda world: setattr(world, "turn", 5))
    assert not any(shown()) and not told(table, game, "green")


def test_an_old_betrayal_gives_way_to_lost_land(table, game):
    happen(table, game, "red", Noted(kind="betrayal"), seats=["red", "blue"])
    happen(table, game, "red", takes("red", "Ural", "blue"))
    assert told(table, game, "blue") == ["A betrayal.", "You lost Ural to Anna."]
    arrange(table, game, lambda world: setattr(world, "turn", 3))
    assert told(table, game, "blue") == ["You lost Ural to Anna.", "A betrayal."]


def test_a_contact_is_news_until_its_battle_is(table, game):
    happen(table, game, GM, Noted(kind="contact"), places=["Ural"])
    assert told(table, game, "blue") == ["A contact."]
    happen(table, game, GM, BattleEnded(place="Ural", winner="blue", losers=["red"]))
    assert told(table, game, "blue") == ["You beat Anna at Ural."]


def test_the_rules_with_which_a_game_began_give_way_to_what_happens_in_it(table):
    game = start(table, "ayla", settings=AylaSettings(turn_limit=9), house_rules="Tuesdays")
    play_until(table, game, lambda sitting: sitting.world.turn == 1)
    happen(table, game, "blue", takes("blue", "Ashkar", "red"))
    first, *_, last = told(table, game, "red")
    assert "Ashkar" in first and "Tuesdays" in last
