"""Freeze a game of each kind, in mid-battle or with picks sealed, as tests/saves/format-N.

Run this once for each new format. It never replaces a format that has been frozen.
"""

import gzip
import json
import sqlite3
import sys
from contextlib import closing
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

ROOT = Path(__file__).resolve().parents[1]
sys.path.insert(0, str(ROOT))

from referee.engine.asks import Roll
from referee.engine.state import FORMAT
from referee.games.registry import GAMES
from referee.table import switches
from referee.table.sitting import Sitting
from referee.table.table import Table
from referee.table.transfer import export_campaigns
from tests.support.games import start_short
from tests.support.positions import play_until


def half_sealed(sitting: Sitting) -> bool:
    return {question.answered for question in sitting.questions() if question.ask.sealed} == {True, False}


def in_battle(sitting: Sitting) -> bool:
    ask = sitting.questions()[0].ask
    return sitting.world.turn > 1 and isinstance(ask, Roll) and len(ask.pools) > 1 and not ask.secret


MOMENTS = {
    "ayla": in_battle,
    "concurrent": lambda sitting: sitting.world.turn > 1 and half_sealed(sitting),
    "risk": in_battle,
    "aggression": lambda sitting: sitting.row.entries > 8,
    "terrain": half_sealed,
}


def main() -> None:
    folder = ROOT / "tests" / "saves" / f"format-{FORMAT}"
    if folder.exists():
        sys.exit(f"Format {FORMAT} is frozen already.")
    expected = {}
    with TemporaryDirectory() as scratch, closing(Table(Path(scratch), Random(1))) as table:
        for rules in GAMES:
            game = start_short(table, rules)
            play_until(
                table, game, lambda s, rules=rules: s.world.turn > 1 or MOMENTS[rules] is not in_battle
            )
            switches.use_table_dice(table, game, MOMENTS[rules] is in_battle)
            play_until(table, game, MOMENTS[rules])
            with table.sitting(game) as sitting:
                told = [line.text for happening in table.log(game, "red", 10_000) for line in happening.lines]
                expected[rules] = {"state": sitting.state.dump(), "log": told}
        folder.mkdir(parents=True)
        with (folder / "campaign.referee").open("wb") as file:
            export_campaigns(table, [campaign.id for campaign in table.journal.campaigns()], file)
        with closing(sqlite3.connect(table.database.path)) as database:
            database.execute("VACUUM INTO ?", (f"{scratch}/whole",))
        (folder / "referee.sqlite.gz").write_bytes(
            gzip.compress(Path(scratch, "whole").read_bytes(), mtime=0)
        )
    (folder / "expected.json").write_text(json.dumps(expected, ensure_ascii=False) + "\n", "utf-8")


if __name__ == "__main__":
    main()
