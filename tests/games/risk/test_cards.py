from itertools import combinations_with_replacement

import pytest

from referee.engine.asks import Draw
from referee.games.risk.game import GAME
from referee.games.risk.rules.cards import WILD, deck_of, set_value
from referee.kit.card_sets import makes_a_set
from tests.games.risk.helpers import play, refused


def with_symbol(world, symbol, count):
    return [
        card
        for card, shown in deck_of(world).items()
        if shown.symbol == symbol and not world.lands[card].owner
    ][:count]


def test_v91_a_turn_with_conquests_earns_one_secret_card():
    table = play(preset="classic", Ural="red 9", China="blue 1", Siam="blue 1")
    table.conquer("Ural", "China", "8").conquer("China", "Siam").do("done").do("done").draw("Peru")
    assert table.world.hands == {"red": ["Peru"]} and table.asking == ("blue", "Reinforce")
    assert "Peru" in table.said("red") and "Peru" not in table.said("blue")
    assert "Peru (" in repr(GAME.view(table.world, "red", {}).panels)
    assert "Peru (" not in repr(GAME.view(table.world, None, {}).panels)


def test_v91_sets_are_three_alike_or_one_of_each_and_five_cards_always_hold_one():
    kinds = ["infantry", "cavalry", "cannon"]
    assert sum(makes_a_set(list(hand)) for hand in combinations_with_replacement(kinds, 3)) == 4
    assert all(makes_a_set(["card", *hand]) for hand in combinations_with_replacement(kinds, 2))
    assert all(len(set(h)) == 3 or max(map(h.count, h)) >= 3 for h in combinations_with_replacement(kinds, 5))
    world = play(preset="classic").world
    values = []
    for world.sets_traded in range(9):
        values.append(set_value(world))
    assert values == [4, 6, 8, 10, 12, 15, 20, 25, 30] and len(deck_of(world)) == 44


def test_v91_five_cards_force_a_trade_and_a_pictured_territory_gains_two():
    table = play("fortification", preset="classic", Ural="blue 1")
    others = [
        symbol
        for symbol in ("infantry", "cavalry", "cannon")
        if symbol != deck_of(table.world)["Ural"].symbol
    ]
    odd = with_symbol(table.world, others[0], 2)
    table.world.hands["blue"] = ["Ural", *WILD, *odd]
    table.do("done")
    assert table.waiting()[0].ask.secret
    for cards in ([], ["Ural", *odd], ["Ural", "Ural", WILD[0]]):
        with refused("V91"):
            table.answer("blue", {"cards": cards})
    table.answer("blue", {"cards": ["Ural", *WILD]})
    assert (table["Ural"], table.world.now.points, table.world.hands["blue"]) == ("blue 3 infantry", 7, odd)


def test_v91_a_hand_that_a_conquest_swells_to_six_is_traded_at_once():
    table = play(preset="classic", bases=False, Ural="red 3", China="blue 1", Peru="green 1")
    cards = with_symbol(table.world, "cannon", 6)
    table.world.hands = {"red": cards[:2], "blue": cards[2:]}
    table.attack("Ural", "China").throw((6, 1))
    table.answer("red", {"cards": cards[:3]})
    assert table.do("recruit", place="China", count=4).asking == ("red", "Battles")


@pytest.mark.parametrize(
    ("settings", "carried", "confirmed"), [({"headquarters": False}, 0, 1), ({"intelligence": False}, 1, 0)]
)
def test_v90_without_hqs_a_report_arrives_at_once_and_couriers_can_carry_classic_cards(
    settings, carried, confirmed
):
    hqs = {"red": "Ural"} if carried else {}
    table = play(Ural="red 4", China="blue 1", settings=settings, hqs=hqs).conquer("Ural", "China")
    assert (table.world.lands["China"].reports, table.world.confirmed.get("red", 0)) == (carried, confirmed)
    if carried:
        table.do("done").move("China", "Ural", "courier").do("done").draw("Peru")
        assert table.world.hands["red"] == ["Peru"]


def test_the_discards_are_shuffled_back_when_the_deck_runs_out():
    table = play(preset="classic", Ural="red 3", China="blue 1")
    table.world.discards = list(deck_of(table.world))
    table.conquer("Ural", "China").do("done").do("done").draw("Peru")
    assert table.world.hands["red"] == ["Peru"] and table.world.discards == []


def drawing(hand):
    table = play(preset="classic", Ural="red 3", China="blue 1")
    table.world.hands = {"red": ["Japan"], "blue": hand}
    return table.conquer("Ural", "China").do("done").do("done")


def test_the_cards_offered_for_a_real_draw_say_nothing_of_the_other_hands():
    decks = [list(drawing(hand).question(Draw).ask.deck) for hand in (["Peru", "Siam"], ["Egypt", WILD[0]])]
    assert decks[0] == decks[1] and "Japan" not in decks[0]


def test_v91_a_real_card_is_taken_on_trust():
    table = drawing(["Peru"])
    table.play.decide(table.question(Draw), ["Peru"])
    assert table.world.hands == {"red": ["Japan", "Peru"], "blue": ["Peru"]}


def test_v91_the_app_draws_no_card_that_is_held():
    *held, last = (card for card in deck_of(play(preset="classic").world) if card != "Japan")
    table = drawing(held)
    table.let_the_app_roll()
    assert table.world.hands["red"] == ["Japan", last]


def test_v91_two_of_one_card_that_meet_in_a_hand_count_as_one():
    table = play(preset="classic", bases=False, Ural="red 3", China="blue 1", Peru="green 1")
    table.world.hands = {"red": ["Japan", "Siam"], "blue": ["Japan", "Peru"]}
    assert table.attack("Ural", "China").throw((6, 1)).world.hands == {"red": ["Japan", "Siam", "Peru"]}
