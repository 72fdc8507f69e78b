import json
import sqlite3
from contextlib import closing

import pytest
from alembic.autogenerate import compare_metadata
from alembic.config import Config
from alembic.migration import MigrationContext
from alembic.script import ScriptDirectory
from sqlmodel import SQLModel

from referee import __version__
from referee.engine.errors import Refusal
from referee.store.compression import pack
from referee.store.database import MIGRATIONS, REVISION, Database
from tests.support.positions import start


def test_the_migrations_build_exactly_the_declared_tables(table):
    with table.database.transaction() as session:
        assert compare_metadata(MigrationContext.configure(session.connection()), SQLModel.metadata) == []
    config = Config()
    config.set_main_option("script_location", str(MIGRATIONS))
    assert ScriptDirectory.from_config(config).get_current_head() == REVISION


def test_f09_a_database_from_a_newer_release_is_refused_untouched(table):
    table.close()
    with closing(sqlite3.connect(table.database.path)) as file, file:
        file.execute("UPDATE alembic_version SET version_num = '0007'")
    before = table.database.path.read_bytes()
    with pytest.raises(Refusal, match=rf"format 7\. This one \({__version__}\) reads up to format 2"):
        Database(table.database.folder)
    assert table.database.path.read_bytes() == before


def test_f09_a_game_saved_by_a_newer_release_is_refused_untouched_but_its_log_still_reads(table):
    game = start(table, "ayla")
    newer = json.loads(table.journal.entry(game, 1).snapshot) | {"format": 3}
    with table.database.transaction() as session:
        session.connection().exec_driver_sql("UPDATE entry SET snapshot = ?", (pack(newer),))
    with pytest.raises(Refusal, match=r"format 3\..*reads up to format 2"):
        table.screen(game, "red")
    assert json.loads(table.journal.entry(game, 1).snapshot) == newer
    assert table.log(game, None)
