"""The terrain workshop on a phone: an easel for drawing cards."""
