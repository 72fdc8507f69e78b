"""What an umpire would check: the rules, with nothing of the screens."""
