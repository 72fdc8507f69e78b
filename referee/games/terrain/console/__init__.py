"""The terrain workshop: the cupboard, the pool of cards, the easel and the gazetteer."""
