"""An assistant for whoever umpires a tabletop war game."""

__version__ = "1.1.0"
