"""Bars for charts in a terminal."""

_WIDTH = 30


def bar(share: float) -> str:
    """In ASCII, which every terminal and pipe can take.

    >>> bar(0.1)
    '###'
    """
    return "#" * round(share * _WIDTH)
