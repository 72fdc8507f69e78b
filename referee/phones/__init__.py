"""The seat pages and the public screen, as server-rendered HTML."""
