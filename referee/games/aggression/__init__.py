"""Aggression, a game of troops and regions for two, by Eric Solomon."""

from referee.kit.listing import Listing

LISTING = Listing(
    title="Aggression",
    blurb="Two players, 100 troops each and no dice. Ten minutes, and a post-mortem by perfect play.",
    icon="pencil",
)
