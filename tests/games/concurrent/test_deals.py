from referee.engine.world import GM
from referee.games.concurrent.rules.sheet import Attack, Sheet, new_units
from referee.history.campaigns import campaign_of
from referee.history.gazette import gazette
from referee.kit.testing.inspection import printed
from tests.support.mail import answer, cede, lines, may_give, sign, under_way


def sheet(table, game, seat, victim=None):
    world = table.position(game).world
    fronts = ((a, b) for a in world.held(seat) for b in world.targets(a) if victim in (None, world.owner[b]))
    origin, target = next(fronts)
    attacks = [Attack(origin=origin, target=target, units=1)] if victim else []
    return Sheet(deploy={origin: new_units(world, seat, [])}, attacks=attacks)


def test_c28_a_country_goes_with_its_units_and_both_sheets_go_back(table):
    game = under_way(table, "concurrent")
    for seat in ("red", "blue", "green"):
        answer(table, game, seat, sheet(table, game, seat))
    place, before = may_give(table, game, "red")[-1], table.position(game).world
    cede(table, game, "red", "blue", place)
    world = table.position(game).world
    assert (world.owner[place], world.units, world.conquests) == ("blue", before.units, [])
    assert [seat.state for seat in table.screen(game, None).seats] == ["waiting", "waiting", "locked"]
    assert any(chore.places == [place] for chore in table.screen(game, GM).chores)


def test_c28_a_sealed_betrayal_warns_its_writer_and_nobody_else_until_the_reveal(table):
    game = under_way(table, "concurrent")
    sign(table, game, "red", "blue")
    seen = []
    for victim in ("green", "blue"):
        if seen:
            table.unlock(game, "red", table.screen(game, "red").in_hand.id)
        answer(table, game, "red", sheet(table, game, "red", victim))
        assert ("breaks your treaty" in printed(table.screen(game, "red"))) == (victim == "blue")
        seen.append([printed(table.screen(game, v)).count("treaty") for v in (None, GM, "blue", "green")])
    assert seen[0] == seen[1] and not lines(table, game, "blue", "betrayal")
    answer(table, game, "blue", sheet(table, game, "blue", "red"))
    answer(table, game, "green", sheet(table, game, "green"))
    answer(table, game, GM, "reveal")
    assert [line.seats for line in lines(table, game, None, "betrayal")] == [["red", "blue"], ["blue", "red"]]
    assert may_give(table, game, "red") == []
    news = [item.text for item in table.screen(game, GM).news.items]
    assert sorted(news) == [
        "Anna breaks the treaty, and attacks Ben.",
        "Ben breaks the treaty, and attacks Anna.",
    ]
    assert "Anna breaks the treaty, and attacks Ben." in gazette(table, campaign_of(table, game))
