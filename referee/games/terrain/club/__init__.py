"""What terrain keeps between games: the cupboard, the pool of cards, the easel and the gazetteer."""
