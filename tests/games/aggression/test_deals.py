from tests.support.mail import cede, keys, may_give, under_way


def test_g16_a_region_goes_with_its_troops_and_the_post_mortem_starts_there(table):
    game = under_way(table, "aggression", 2, until=lambda world: world.blows)
    place, before = may_give(table, game, "red")[0], table.position(game).world
    cede(table, game, "red", "blue", place)
    world = table.position(game).world
    assert (world.holdings[place].owner, world.holdings[place].troops) == (
        "blue",
        before.holdings[place].troops,
    )
    assert world.corrected and not world.blows and "Or/Propose a treaty" not in keys(table, game, "red")
