"""One game held in memory: its position, its log, its news and its to-do list."""
