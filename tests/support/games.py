"""What the suites that cover every game need to know about each."""

import shutil
import sqlite3
from contextlib import closing, contextmanager
from random import Random

from referee.games.registry import game_named
from referee.kit.match import Match, usual_setup
from referee.table.table import Table
from tests.support.positions import start


def short_settings(game, preset=None):
    """Whole games, ended early by their own turn limit."""
    return game.preset(preset).settings.model_copy(update=game.short_settings)


def short_match(game, seed, players=None):
    setup = usual_setup(game, Random(seed), players or few(game), short_settings(game))
    return Match(game, game.begin(setup), seed=seed, listening=True)


def few(game):
    return min(3, game.usual_players)


def start_short(table, rules, **options):
    game = game_named(rules)
    return start(table, rules, few(game), settings=short_settings(game, options.get("preset")), **options)


@contextmanager
def twin(table, seed=0):
    """A second table on a copy of the database, from which play can go another way."""
    folder = table.database.folder.with_name(f"twin-{seed}")
    folder.mkdir()
    path = table.database.path
    with closing(sqlite3.connect(path)) as old, closing(sqlite3.connect(folder / path.name)) as new:
        old.backup(new)
    with closing(Table(folder, Random(seed))) as other:
        yield other
    shutil.rmtree(folder)


def stored(table, game):
    """The position on the disk, less the entry numbers that an undo moves on."""
    table.forget(game)
    with table.sitting(game) as sitting:
        saved = sitting.state.dump()
    for agenda in saved["agendas"]:
        del agenda["opened"]
    return saved
