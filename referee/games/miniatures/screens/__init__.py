"""What the players see of a table battle."""
