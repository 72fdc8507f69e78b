"""SVG of cards, grids and battlefields."""
