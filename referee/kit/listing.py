"""What a list of games shows of one."""

from typing import NamedTuple

from referee.engine.scene import Icon


class Listing(NamedTuple):
    """Each of our games has one in its `__init__.py`, so that the first page needn't wait for any rules."""

    title: str
    blurb: str
    icon: Icon
    short: bool = False
