"""What each released format stored still opens, whole, and plays on."""

import gzip
import json
import lzma
from contextlib import closing
from pathlib import Path
from random import Random

import pytest

from referee.club.transfer import import_archive
from referee.engine.state import FORMAT
from referee.engine.step import step_named
from referee.engine.world import GM
from referee.games.registry import GAMES
from referee.store.database import FILE_NAME
from referee.table.table import Table
from tests.support.positions import bot_move
from tests.support.stories import story_of
from tests.support.waiting import kinds_that_ask, tap_something
from tests.support.wooden import left_to_do

HERE = Path(__file__).parent
RETIRED = {"concurrent": "on_the_table"}
"""Fields that a world has lost. This one was a note of the physical board, and no part of the position."""
REPLACED = {
    ("ayla/melee", "ayla.Exchange"): "ayla.PickSides",
    ("ayla/melee", "ayla.FightOn"): "ayla.PickSides",
    ("concurrent/battle", "concurrent.Battle"): "concurrent.FightOut",
    ("concurrent/battle", "concurrent.Exchange"): "concurrent.FightOut",
}
"""A game's steps that a tool in the tray once borrowed, and the tool's own step that its upgrade gives."""


def still_holds(now, then):
    """Equal by value, except that a later release may have added fields."""
    if isinstance(then, dict):
        return all(key in now and still_holds(now[key], value) for key, value in then.items())
    if isinstance(then, list):
        return len(now) == len(then) and all(map(still_holds, now, then))
    return now == then


@pytest.mark.parametrize("kept_as", ["database", "archive"])
@pytest.mark.parametrize("number", range(1, FORMAT + 1))
def test_f09_a_save_of_every_game_opens_as_it_was_and_plays_on(number, kept_as, tmp_path):
    frozen = HERE / f"format-{number}"
    expected = json.loads((frozen / "expected.json").read_text("utf-8"))
    if kept_as == "database":
        (tmp_path / FILE_NAME).write_bytes(gzip.decompress((frozen / "referee.sqlite.gz").read_bytes()))
    with closing(Table(tmp_path, Random(1))) as table:
        if kept_as == "archive":
            with (frozen / "campaign.referee").open("rb") as file:
                import_archive(table, file)
        rows = table.journal.games()
        assert {row.rules for row in rows} == set(expected) <= set(GAMES)
        for row in rows:
            then = expected[row.rules]["state"] | {"format": FORMAT}
            then["world"].pop(RETIRED.get(row.rules), None)
            with table.sitting(row.id) as sitting:
                assert still_holds(sitting.state.dump(), then)
            told = [line.text for logged in table.log(row.id, "red", 10_000) for line in logged.lines]
            assert told == expected[row.rules]["log"]
            assert left_to_do(table, row.id) == expected[row.rules].get("todo", [])
            rng = Random(1)
            while bot_move(table, row.id, rng):
                pass
            assert table.screen(row.id, None).verdict


@pytest.mark.parametrize("number", range(1, FORMAT + 1))
def test_f09_a_save_at_every_kind_of_step_opens_and_plays_on(number, tmp_path, caplog):
    packed = (HERE / f"format-{number}" / "waiting.sqlite.xz").read_bytes()
    (tmp_path / FILE_NAME).write_bytes(lzma.decompress(packed))
    with closing(Table(tmp_path, Random(1))) as table:
        rows = table.journal.games()
        assert len(rows) >= 83
        for row in rows:
            name = REPLACED.get((row.rules, row.title), row.title)
            with table.sitting(row.id) as sitting:
                assert any(isinstance(q.step, step_named(name)) for q in sitting.questions())
                for viewer in (None, GM, *sitting.world.seats):
                    assert table.screen(row.id, viewer, uncovered=True).headline is not None
                rng = Random(1)
                for _ in range(40):
                    if sitting.row.entries > 8 or sitting.world.winners is not None:
                        break
                    if sitting.game.bot:
                        bot_move(table, row.id, rng)
                    else:
                        tap_something(table, row.id, GM, rng)
                assert sitting.row.entries > 1, row.title
    assert not caplog.records


def test_the_newest_format_is_frozen_at_every_kind_of_step(tmp_path):
    packed = (HERE / f"format-{FORMAT}" / "waiting.sqlite.xz").read_bytes()
    (tmp_path / FILE_NAME).write_bytes(lzma.decompress(packed))
    asking = kinds_that_ask()
    with closing(Table(tmp_path)) as table:
        assert {step_named(row.title).saved_as for row in table.journal.games()} == asking


@pytest.mark.parametrize("number", range(1, FORMAT + 1))
def test_a_finished_journal_gives_the_gazette_that_it_gave(number, table):
    frozen = HERE / f"format-{number}"
    with (frozen / "finished.referee").open("rb") as file:
        import_archive(table, file)
    stories = {row.rules: story_of(table, row) for row in table.journal.games()}
    expected = json.loads((frozen / "stories.json").read_text("utf-8"))
    if number == 1:
        # Release 1.0.0 told of skirmishes with neutrals. This is what is told in their place.
        expected["ayla"] |= json.loads((HERE / "format-1-without-skirmishes.json").read_text("utf-8"))
    assert stories == expected
