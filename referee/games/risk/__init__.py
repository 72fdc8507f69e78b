"""Risk as a wargame: Chad McCoy's seven aspects, each a switch, over classic Risk."""

from referee.kit.listing import Listing

LISTING = Listing(
    title="Risk as a wargame",
    blurb="Cavalry, cannon, generals, couriers and navies, each a switch. With all off, classic Risk.",
    icon="cannon",
)
