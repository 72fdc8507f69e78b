"""What every forked host has already imported."""

import gc
from importlib import import_module

from referee.games.registry import all_tools

_OURS = ("referee.cli.main", "referee.host.serving", "referee.console.app")
for name in (*_OURS, "alembic.command", "tests.support.forking"):
    import_module(name)
all_tools()
gc.freeze()
