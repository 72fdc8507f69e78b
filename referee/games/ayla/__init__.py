"""AYLA, Wally Simon's game of kingdoms."""

from referee.kit.listing import Listing

LISTING = Listing(
    title="AYLA",
    blurb="Rise from chieftain to King across eighteen ancient kingdoms.",
    icon="crown",
)
