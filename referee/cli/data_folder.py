"""`--data`, for the commands that don't serve."""

import os
from pathlib import Path
from typing import TYPE_CHECKING

from referee.engine.errors import Refusal

if TYPE_CHECKING:
    from referee.table.table import Table


def data_folder(given: Path | None) -> Path:
    if given:
        # Unlike Path's, this leaves an unknown ~name as it is.
        return Path(os.path.expanduser(given))  # noqa: PTH111
    # Imported here, as is the store below, so that `referee --help` doesn't wait for them.
    from referee.host.settings import host_settings

    return host_settings().data


def existing_table(given: Path | None) -> "Table":
    """A mistyped folder is refused, since opening it would make a database there."""
    from referee.store.database import FILE_NAME
    from referee.table.table import Table

    folder = data_folder(given)
    if not (folder / FILE_NAME).is_file():
        raise Refusal(f"There is no campaign in {folder}: it is no data folder. Name one with --data.")
    return Table(folder)
