"""What the commands' output has in common: `--json`, and bars for charts."""

from typing import Annotated

import typer

JsonOption = Annotated[bool, typer.Option("--json", help="Print one line of JSON.")]

_WIDTH = 30


def bar(share: float) -> str:
    """In ASCII, which every terminal and pipe can take.

    >>> bar(0.1)
    '###'
    """
    return "#" * round(share * _WIDTH)
