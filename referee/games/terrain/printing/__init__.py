"""Index cards, set-up sheets and the gazetteer, for paper."""
