"""The room that 50,000 entries take, and how long they take to export and import, beside release 1.0.0.

python -m benchmarks.storage [ENTRIES]

Each version builds the journal of `benchmarks.history_journal` for itself, from 500 played entries.
Times are by the clock.
"""

import gc
import json
import sys
import time
from contextlib import closing
from importlib import import_module
from pathlib import Path
from tempfile import TemporaryDirectory, TemporaryFile


def measure(entries: int) -> dict[str, float]:
    """Run in either version's tree."""
    from benchmarks import history_journal
    from referee import __version__
    from referee.table.opening import delete_game
    from referee.table.table import Table

    transfer = import_module("referee.table.transfer" if __version__ == "1.0.0" else "referee.club.transfer")
    export_campaigns, import_archive = transfer.export_campaigns, transfer.import_archive

    def megabytes(folder: Path) -> float:
        return sum(path.stat().st_size for path in folder.glob("referee.sqlite*")) / 1e6

    def seconds(job, *arguments) -> float:
        start = time.perf_counter()
        job(*arguments)
        return time.perf_counter() - start

    gc.set_threshold(20_000, 20, 20)  # As both versions' hosts do.
    history_journal.PLAYED = 500
    with TemporaryDirectory() as scratch, TemporaryFile() as file:
        folder = Path(scratch)
        game = history_journal.build(folder, entries)
        with closing(Table(folder)) as table, closing(Table(folder / "elsewhere")) as other:
            return {
                "The database, MB": megabytes(folder),
                "Export, s": seconds(export_campaigns, table, [table.journal.game(game).campaign], file),
                "The archive, MB": file.tell() / 1e6,
                "Import, s": seconds(import_archive, other, file),
                "Deleting the game, s": seconds(delete_game, table, game),
                "The database after that, MB": megabytes(folder),
            }


def main(entries: str = "50000") -> None:
    from benchmarks.release import ROOT, release_tree, run_in

    with release_tree() as release:
        then, now = (json.loads(run_in(tree, "-P", __file__, "measure", entries)) for tree in (release, ROOT))
    print(f"{f'{int(entries):,} entries':<30}{'1.0.0':>8}{'now':>8}{'ratio':>8}")
    for name in then:
        print(f"{name:<30}{then[name]:>8.1f}{now[name]:>8.1f}{now[name] / then[name]:>8.2f}")


if __name__ == "__main__":
    if sys.argv[1:2] == ["measure"]:
        print(json.dumps(measure(int(sys.argv[2]))))
    else:
        main(*sys.argv[1:])
