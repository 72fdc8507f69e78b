"""Outlines for a board's territories, from a picture of their shapes or from any picture of the map."""
