"""The live game: its map, the form in hand, and the GM's own switches."""
