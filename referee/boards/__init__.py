"""The board model, its readers and its generator."""
