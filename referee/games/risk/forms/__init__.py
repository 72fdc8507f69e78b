"""The screens of the steps whose forms would crowd their rules."""
