"""What a club keeps: the chronicle, recaps, statistics and print sheets."""
