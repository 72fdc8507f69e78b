"""What an umpire would check. No screens."""
