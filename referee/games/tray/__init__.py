"""Plain dice for the dice tray."""
