"""The seven aspects that the wargame adds to classic Risk. Each can be switched off."""
