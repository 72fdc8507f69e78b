"""What every forked host has already imported."""

import gc
from importlib import import_module

from referee.games.registry import all_tools

for name in ("referee.cli.main", "referee.host.serving", "alembic.command", "tests.support.forking"):
    import_module(name)
for name in ("app", "home", "play.page"):
    import_module(f"referee.console.{name}")
all_tools()
gc.freeze()
