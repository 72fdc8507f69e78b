"""SVG for every surface: maps, dice, icons and charts."""
