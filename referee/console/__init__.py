"""The game master's Flet app."""
