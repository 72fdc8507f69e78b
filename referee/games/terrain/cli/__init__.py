"""The `referee terrain` command."""
