"""SVG for every surface: maps, dice, icons, terrain cards and charts."""

# Importing the cards registers them with `pictures.picture`, whichever module of this package is asked for.
from referee.drawing import cards as cards
