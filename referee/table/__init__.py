"""Play: answers, taps, undo, seats, the dice ledger and the laid board."""
