"""What the GM does beside the play: corrections, errands, tools and cases."""
