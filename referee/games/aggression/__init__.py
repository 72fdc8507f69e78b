"""Aggression, Eric Solomon's pencil-and-paper game."""
