"""What an umpire would check."""
