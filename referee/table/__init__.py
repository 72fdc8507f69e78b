"""The one door to a game: submit, screen, undo, seats and the dice ledger."""
