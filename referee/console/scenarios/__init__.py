"""Choosing and editing a scenario."""
