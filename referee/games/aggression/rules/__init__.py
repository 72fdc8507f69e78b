"""The rules, as an umpire would check them."""
