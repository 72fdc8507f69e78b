"""The forms, and the view."""

from referee.games.aggression.screens import forms, hints

__all__ = ["forms", "hints"]
