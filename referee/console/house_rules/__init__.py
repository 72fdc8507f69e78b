"""The pages for house rules: the library, its editor, and changing the rules of a game in progress."""
