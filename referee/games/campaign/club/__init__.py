"""The library of scenarios, their files, and print sheets."""
