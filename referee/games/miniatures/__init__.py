"""Campaign battles fought out with miniatures, on a field chosen by terrain selection."""
