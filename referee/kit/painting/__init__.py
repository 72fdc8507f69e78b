"""Starting from a position: the GM paints a game that is already on the table, and play goes on from it."""
