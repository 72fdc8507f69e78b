"""AYLA, Wally Simon's game of kingdoms."""
