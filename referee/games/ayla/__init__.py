"""AYLA, Wally Simon's game of kingdoms."""

from referee.kit.cover import Cover

COVER = Cover(
    title="AYLA",
    blurb="Rise from chieftain to King across eighteen ancient kingdoms.",
    icon="crown",
)
