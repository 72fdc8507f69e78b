"""The rules of terrain selection, with no screens."""
