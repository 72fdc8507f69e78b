"""AYLA's secrets, for the conformance suite."""


def disturb(world, seat, rng):
    if not world.settings.secrets or seat not in world.realms:
        return
    realm = world.realms[seat]
    realm.gold += rng.randint(1, 40)
    realm.income += 5
    realm.gift = 0 if realm.gift else 10
    for province in world.provinces.values():
        if province.outlaws:
            others = [sponsor for sponsor in province.sponsors if sponsor != seat]
            province.sponsors = others if seat in province.sponsors else [*others, seat]
