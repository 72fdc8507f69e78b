"""Risk as a wargame: Chad McCoy's seven aspects, each a switch, over classic Risk."""
