"""What the players see of a selection: its forms and its view."""

from referee.games.terrain.screens import battle, dealing, hands, picks, sides

__all__ = ["battle", "dealing", "hands", "picks", "sides"]
