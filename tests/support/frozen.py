"""The frozen database that holds a game at every kind of step, as positions for other tests."""

import lzma
from pathlib import Path

from referee.engine.state import FORMAT
from referee.store.database import FILE_NAME

_WAITING = Path(__file__).parents[1] / "saves" / f"format-{FORMAT}" / "waiting.sqlite.xz"


def thaw(folder):
    """Make a data folder of it. Each game's title is the name of its step."""
    folder.mkdir(exist_ok=True)
    (folder / FILE_NAME).write_bytes(lzma.decompress(_WAITING.read_bytes()))
    return folder
