"""Aggression, a game of troops and regions for two, by Eric Solomon."""
