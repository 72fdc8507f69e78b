"""Terrain selection: a battlefield chosen by a hidden pick of row and column."""
