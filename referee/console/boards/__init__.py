"""The board library and the board editor."""
