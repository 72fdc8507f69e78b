"""A campaign's history on the console, packing up and resuming, and the data folder."""
