"""The web server: wiring, the console's gate, addresses and settings."""
