"""The games and the dice tray. Pure rules; no game imports another."""
