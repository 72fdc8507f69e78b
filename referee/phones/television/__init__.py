"""The room's screen, made for a television. The host draws each shot, and the page only animates it."""
