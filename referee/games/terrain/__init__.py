"""Terrain selection: a battlefield chosen by a hidden pick of row and column."""

from referee.kit.listing import Listing

LISTING = Listing(
    title="Terrain selection",
    blurb="Two commanders outguess each other for the battlefield.",
    icon="hill",
    short=True,
)
