"""Concurrent: Risk with sealed orders, in which everybody moves at once."""

from referee.kit.listing import Listing

LISTING = Listing(
    title="Concurrent",
    blurb="World conquest in which everybody writes orders at once, and the whole round is fought at a tap.",
    icon="swords",
)
