"""The open campaign: a map campaign with hidden movement, under the club's own rules."""

from referee.kit.listing import Listing

LISTING = Listing(
    title="Open campaign",
    blurb="Your club's own map campaign, with hidden movement, letters and reports.",
    icon="eye",
)
