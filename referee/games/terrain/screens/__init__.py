"""What the players see of a selection: its forms and its view."""
