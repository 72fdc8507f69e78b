"""The forms, the map and the standings. Importing this adds each form to its step."""

from referee.games.risk.screens import attacking, battle, fortifying, reinforcing, setup

__all__ = ["attacking", "battle", "fortifying", "reinforcing", "setup"]
