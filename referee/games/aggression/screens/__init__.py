"""The forms, and the view."""
