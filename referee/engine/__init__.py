"""Steps, asks, dice, narration, forms and scenes. Pure, and knows no game."""
