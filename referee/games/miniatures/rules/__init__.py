"""How a table battle is set up and its result taken, with no screens."""
