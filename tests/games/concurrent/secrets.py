from referee.games.concurrent.rules.cards import deck


def disturb(world, seat, rng):
    """Swap a seat's cards for others from the deck."""
    spare, hand = deck(world), world.hand(seat)
    if swapped := min(len(hand), len(spare)):
        world.hands[seat] = rng.sample(spare, swapped) + hand[swapped:]
