"""Forms, the view and the map."""
