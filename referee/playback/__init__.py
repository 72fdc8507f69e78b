"""Playing moves back to the room. It reads public events and public positions, and knows no game."""
