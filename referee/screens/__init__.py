"""What each viewer is shown of a game. Nothing here changes one."""
