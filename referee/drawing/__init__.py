"""SVG for every surface: maps, dice, icons, terrain cards and charts."""
