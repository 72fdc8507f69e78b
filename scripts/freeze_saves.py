"""Freeze saves of the present format, as tests/saves/format-N.

Run this once for each new format. It never replaces anything that has been frozen.
"""

import gzip
import json
import lzma
import sqlite3
import sys
from contextlib import closing
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

ROOT = Path(__file__).resolve().parents[1]
sys.path.insert(0, str(ROOT))

from referee.club.transfer import export_campaigns
from referee.engine.asks import Roll
from referee.engine.state import FORMAT
from referee.engine.world import GM
from referee.games.registry import GAMES
from referee.sitting.sitting import Sitting
from referee.store.journal import ChangeSet
from referee.store.tables import CampaignRow, EntryRow, GameRow
from referee.table import switches, ticks
from referee.table.opening import new_code
from referee.table.table import Table
from tests.support.games import start_short
from tests.support.positions import bot_move, play_until
from tests.support.stories import story_of
from tests.support.waiting import kinds_that_ask, rarities, three_warships, waiting_step, wander
from tests.support.wooden import left_to_do, lines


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
    "campaign": lambda sitting: sitting.world.turn > 1 and half_sealed(sitting),
}


def whole(table: Table) -> bytes:
    copy = table.database.folder / "whole"
    with closing(sqlite3.connect(table.database.path)) as database:
        database.execute("VACUUM INTO ?", (str(copy),))
    return copy.read_bytes()


def export(table: Table, path: Path) -> None:
    with path.open("wb") as file:
        export_campaigns(table, [campaign.id for campaign in table.journal.campaigns()], file)


def write_json(path: Path, value: object) -> None:
    path.write_text(json.dumps(value, ensure_ascii=False) + "\n", "utf-8")


def in_mid_play(table: Table, path: Path) -> None:
    """A game of each kind, in mid-battle or with picks sealed, as an archive and as a database."""
    expected = {}
    for rules in GAMES:
        game = start_short(table, rules)
        play_until(table, game, lambda s, rules=rules: s.world.turn > 1 or MOMENTS[rules] is not in_battle)
        switches.use_table_dice(table, game, MOMENTS[rules] is in_battle)
        play_until(table, game, MOMENTS[rules])
        if listed := lines(table, game):
            ticks.tick(table, game, GM, [chore.id for chore in listed[::2]])
        with table.sitting(game) as sitting:
            told = [line.text for logged in table.log(game, "red", 10_000) for line in logged.lines]
            expected[rules] = {"state": sitting.state.dump(), "log": told, "todo": left_to_do(table, game)}
    export(table, path)
    path.with_name("referee.sqlite.gz").write_bytes(gzip.compress(whole(table), mtime=0))
    write_json(path.with_name("expected.json"), expected)


def finished(table: Table, path: Path) -> None:
    """A finished game of each kind, and what the gazette made of it."""
    for rules in GAMES:
        game, rng = start_short(table, rules, preset="tuned" if rules == "ayla" else None), Random(2)
        while bot_move(table, game, rng, "random" if rng.random() < 0.2 else ""):
            pass
    export(table, path)
    write_json(path.with_name("stories.json"), {r.rules: story_of(table, r) for r in table.journal.games()})


def at_every_step(table: Table, path: Path) -> None:
    """For each kind of step that waits, a game that is named after it and holds only that position."""
    wanted = kinds_that_ask()
    with TemporaryDirectory() as scratch, closing(Table(Path(scratch), Random(1))) as source:

        def keep(game: str) -> None:
            with source.sitting(game) as sitting:
                for kind in waiting_step(sitting) & wanted:
                    wanted.remove(kind)
                    copy_position(sitting, table, kind)

        keep(three_warships(source))
        for seed in range(100):
            for game in wander(source, seed) if wanted else ():
                keep(game)
                for rare in rarities(source, game):
                    keep(rare)
    if wanted:
        sys.exit(f"No game stopped at {', '.join(sorted(wanted))}.")
    path.write_bytes(lzma.compress(whole(table)))


def copy_position(sitting: Sitting, table: Table, title: str) -> None:
    game, campaign = new_code(10), CampaignRow(id="steps", name="Every step", created=sitting.row.created)
    changes = {"id": game, "campaign": campaign.id, "title": title, "entries": 1, "table_dice": True}
    row = GameRow(**sitting.row.model_dump() | changes)
    first = {"game": game, "number": 1, "live": 1, "before": 0, "undoes": None, "kind": "start"}
    change_set = ChangeSet(EntryRow(**sitting.head.model_dump() | first))
    table.journal.create(row, campaign, sitting.journal.board(sitting.row.id), change_set)


PARTS = {"campaign.referee": in_mid_play, "finished.referee": finished, "waiting.sqlite.xz": at_every_step}


def main() -> None:
    folder = ROOT / "tests" / "saves" / f"format-{FORMAT}"
    missing = [name for name in PARTS if not (folder / name).exists()]
    if not missing:
        sys.exit(f"Format {FORMAT} is frozen already.")
    folder.mkdir(exist_ok=True)
    for name in missing:
        with TemporaryDirectory() as scratch, closing(Table(Path(scratch), Random(1))) as table:
            PARTS[name](table, folder / name)


if __name__ == "__main__":
    main()
