"""Whether a long campaign is as quick as a short one, and what the jobs that read all of it cost.

python -m benchmarks.history_journal

Bots play 100 entries of AYLA. Those entries and their rolls are repeated, 500 to an evening, to make
journals of 5,000 (the baseline) and 50,000 entries, which therefore end in the same position. The two are
timed in turn, and each figure is the median processor time of 60 runs.
"""

import time
from collections.abc import Callable
from contextlib import closing
from itertools import islice
from pathlib import Path
from random import Random
from statistics import median
from tempfile import TemporaryDirectory

from referee.engine.world import COLOURS, GM
from referee.history.campaigns import find_campaign
from referee.history.chronicle import Search, chronicle
from referee.history.gazette import gazette
from referee.history.recap import recap_of
from referee.store.backups import Backups
from referee.table.opening import Entrant, new_game
from referee.table.table import Table

SIZES = 5_000, 50_000
PLAYED, AN_EVENING, RUNS, TARGET = 100, 500, 60, 1.2
WEEK = 7 * 86_400


def next_move(table: Table, game: str, rng: Random) -> Callable[[], None]:
    with table.sitting(game) as sitting:
        question = next(question for question in sitting.questions() if not question.answered)
        answer = sitting.game.bot_answer(sitting.world, question.step, question.key, rng)
        ask = sitting.ask_id(question)
    return lambda: table.submit(game, question.ask.seat, ask, answer)


def build(folder: Path, size: int) -> str:
    with closing(Table(folder, Random(1))) as table:
        game, rng = new_game(table, "ayla", [Entrant(seat, seat.title()) for seat in COLOURS[:4]]), Random(1)
        while table.journal.game(game).entries < PLAYED:
            next_move(table, game, rng)()
        with table.database.transaction() as session:
            run = session.connection().exec_driver_sql
            for shift in range(PLAYED, size, PLAYED):
                run(
                    'INSERT INTO entry (game, number, at, actor, kind, label, turn, live, "before", revealed,'
                    " input, lines, snapshot) SELECT game, number + ?1, at, actor, kind, label, turn,"
                    ' live + ?1, "before" + ?1, revealed, input, lines, snapshot FROM entry'
                    " WHERE game = ?2 AND number <= ?3",
                    (shift, game, PLAYED),
                )
                run(
                    'INSERT INTO ledger (game, key, source, "values") SELECT game, ? || key, source, "values"'
                    " FROM ledger WHERE game = ? AND key >= '0/' AND key < '00'",
                    (shift, game),
                )
            run("UPDATE entry SET at = at - (? - number) / ? * ?", (size, AN_EVENING, WEEK))
            run("UPDATE game SET entries = ?", (size,))
    return game


def timed(job: Callable[[], object]) -> float:
    start = time.process_time()
    job()
    return time.process_time() - start


def one_sitting(folder: Path, game: str) -> dict[str, float]:
    start = time.process_time()
    with closing(Table(folder, Random(1))) as table:
        campaign = find_campaign(table)
        recap_of(table, game)
        table.screen(game, GM)
        opening = time.process_time() - start
        latest = chronicle(table, campaign, Search("battles"), newest_first=True)
        figures = {
            "Open the campaign, with its recap": opening,
            "Show the latest log page": timed(lambda: table.log(game, GM)),
            "Show the latest chronicle page": timed(lambda: list(islice(latest, 30))),
            "Make a move": timed(next_move(table, game, Random(1))),
        }
        table.undo(game, GM, table.journal.game(game).entries)
    return figures


def whole_jobs(folder: Path) -> dict[str, float]:
    with closing(Table(folder)) as table:
        campaign = find_campaign(table)
        return {
            "Search for words that aren't there": timed(
                lambda: list(chronicle(table, campaign, Search(words="zz")))
            ),
            "Write the gazette": timed(lambda: gazette(table, campaign)),
            "Take a backup": timed(Backups(table.database).take),
        }


def main() -> None:
    with TemporaryDirectory() as scratch:
        folders = [Path(scratch, str(size)) for size in SIZES]
        games = [build(folder, size) for folder, size in zip(folders, SIZES, strict=True)]
        runs = [list(map(one_sitting, folders, games)) for _ in range(RUNS)]
        print(f"{'':36}{SIZES[0]:>10,}{SIZES[1]:>12,} entries")
        for job in runs[0][0]:
            short, long = (median(run[n][job] for run in runs) * 1000 for n in (0, 1))
            print(f"{job:36}{short:7.1f} ms{long:9.1f} ms{long / short:7.2f} times (target {TARGET})")
        print("Jobs that read the whole journal, once each:")
        short_jobs, long_jobs = map(whole_jobs, folders)
        for job, seconds in short_jobs.items():
            print(f"{job:36}{seconds:8.2f} s{long_jobs[job]:10.2f} s")


if __name__ == "__main__":
    main()
