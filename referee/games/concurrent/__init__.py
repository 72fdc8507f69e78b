"""Concurrent: Risk with sealed orders, in which everybody moves at once."""
