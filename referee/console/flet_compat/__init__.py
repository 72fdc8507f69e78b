"""Changes to the insides of the pinned Flet. Check each when Flet is upgraded."""
