from referee.games.risk.rules.cards import deck_of


def disturb(world, seat, rng):
    """Swap a classic hand for as many other cards."""
    taken = {card for hand in world.hands.values() for card in hand} | set(world.discards)
    free, hand = [card for card in deck_of(world) if card not in taken], world.hands.get(seat, [])
    count = min(len(hand), len(free))
    hand[:count] = rng.sample(free, count)
