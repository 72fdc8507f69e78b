"""Long jobs show how far they have got."""

import io
import sys

from referee.cli.progress_bar import progress_bar
from referee.club.transfer import export_campaigns, import_archive
from referee.engine import progress
from referee.history.campaigns import find_campaign
from referee.history.chronicle import Search, chronicle
from tests.history.helpers import play, start


def test_jobs_that_read_a_whole_journal_report_and_quick_ones_show_nothing(table, monkeypatch):
    game, file, seen = play(table, start(table, "ayla"), most=5), io.BytesIO(), {}
    row = table.journal.game(game)
    monkeypatch.setattr(progress, "PAUSE", 600)
    with progress.watched_by(seen.__setitem__):
        export_campaigns(table, [row.campaign], io.BytesIO())
    assert not seen
    monkeypatch.setattr(progress, "PAUSE", 0)
    with progress.watched_by(seen.__setitem__):
        export_campaigns(table, [row.campaign], file)
        import_archive(table, file)
        list(chronicle(table, find_campaign(table), Search()))
    assert len(seen) == 4
    assert sorted(seen.values())[1] > 0.7


def test_a_job_waits_for_a_lull_in_play_but_ends_even_if_none_comes(monkeypatch):
    clock = [100.0]
    monkeypatch.setattr(progress, "monotonic", lambda: clock[0])
    monkeypatch.setattr(progress, "sleep", lambda seconds: clock.append(clock.pop() + seconds + 1e-6))

    def seconds_for_a_second_of_work(last_played):
        start = clock[0]
        with progress.giving_way(last_played):
            for _ in progress.reporting("Working", range(100), 100):
                clock[0] += 0.01
        return round(clock[0] - start, 2)

    assert seconds_for_a_second_of_work(lambda: 0) == 1
    move = clock[0]
    assert seconds_for_a_second_of_work(lambda: move) == 1.04
    assert 4 < seconds_for_a_second_of_work(lambda: clock[0]) < 7


def test_the_terminal_gets_a_bar_and_a_script_gets_none(monkeypatch):
    monkeypatch.setattr(progress, "PAUSE", 0)
    monkeypatch.setenv("TERM", "xterm")
    for terminal in (True, False):
        monkeypatch.setattr(sys, "stderr", errors := io.StringIO())
        errors.isatty = lambda terminal=terminal: terminal
        with progress_bar():
            progress.report("Reading [bold]", 1, 4)
        assert ("Reading [bold]" in errors.getvalue() and "25%" in errors.getvalue()) == terminal
