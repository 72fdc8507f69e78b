"""All that a game's author needs."""
