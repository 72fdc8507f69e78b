"""A bar on the terminal for any command that turns out to be long."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager

from referee.engine.progress import watched_by


@contextmanager
def progress_bar() -> Iterator[None]:
    """Scripts get none. Leave the block before printing."""
    if not sys.stderr.isatty():
        yield
        return
    from rich.console import Console
    from rich.progress import BarColumn, Progress, TaskProgressColumn, TextColumn

    columns = TextColumn("{task.description}", markup=False), BarColumn(), TaskProgressColumn()
    bar = Progress(*columns, console=Console(stderr=True), transient=True, redirect_stdout=False)
    task = bar.add_task("", total=1)

    def show(doing: str, share: float) -> None:
        bar.update(task, description=doing, completed=share)
        bar.start()

    try:
        with watched_by(show):
            yield
    finally:
        if bar.live.is_started:
            bar.stop()
