"""The forms, the map and the standings."""
