"""Changing the rules of a stored game."""

import re
from random import Random

import pytest

from referee.club.precedents import club_rules, explain
from referee.engine.errors import Refusal
from referee.engine.world import GM
from referee.games.registry import game_named
from referee.kit.house_rules import with_changes
from referee.kit.testing.stored_games import bot_move, stored
from referee.table.rule_changes import change_rules, may_change_rules
from tests.support.positions import arrange, play_until, start

ELEPHANTS = {"own_troops": [{"name": "elephants", "price": 45, "dice": 5, "becomes": None}]}


def change(table, game, name="", **changes):
    now = table.position(game).world.settings
    change_rules(table, game, with_changes(game_named(table.row(game).rules), now, changes), name)


def at_turn(table, rules, turn, **options):
    game = start(table, rules, **options)
    play_until(table, game, lambda sitting: sitting.world.turn >= turn)
    return game


def told(table, game, viewer):
    return [line.text for logged in table.log(game, viewer, 1) for line in logged.lines]


def test_a_change_is_logged_for_all_is_news_is_marked_as_the_clubs_and_can_be_undone(table):
    game = at_turn(table, "ayla", 1)
    before = stored(table, game)
    change(table, game, "Cheap roads", road_price=20)
    said = "The GM changes the rules. A road costs: 20 (was 30). They are now “Cheap roads”."
    assert told(table, game, None) == told(table, game, "red") == [said]
    assert said in [item.text for item in table.screen(game, "blue").news.items]
    (rule,) = explain(table, game, "28")
    assert rule.changes == ["A road costs: 20 (usually 30)"]
    assert "Changed by this club" in rule.origin
    with pytest.raises(Refusal, match="the rules already"):
        change(table, game, "Cheap roads", road_price=20)
    table.forget()
    assert club_rules(table, game).title == "The club's rules: Cheap roads"
    table.undo(game, GM, table.row(game).entries)
    assert told(table, game, None) == ["The GM undoes “New rule: A road costs: 20 (was 30)”."]
    assert stored(table, game) == before
    assert club_rules(table, game).changes == []


def test_a_player_who_looked_away_gets_every_change_as_news(table):
    game = start(table, "ayla")
    change(table, game, road_price=20)
    change(table, game, toll=9)
    news = " ".join(item.text for item in table.screen(game, "blue").news.items)
    assert "20 (was 30)" in news and "9 (was 15)" in news


@pytest.mark.parametrize(
    ("rules", "changes"), [("ayla", {"toll": 9}), ("campaign", {"supply": True})], ids=["open", "fogged"]
)
def test_an_undone_change_is_news_and_no_other_undo_is(table, rules, changes):
    game = start(table, rules)
    change(table, game, **changes)
    table.undo(game, GM, table.screen(game, GM).undo[0])
    for _ in ("held in memory", "read from the file"):
        (item,) = table.screen(game, "blue").news.items
        assert item.text.startswith("The GM undoes “New rule: ")
        table.forget()
    bot_move(table, game, Random(1))
    table.undo(game, GM, table.screen(game, GM).undo[0])
    assert table.screen(game, "blue").news.items == [item]


def test_a_game_opens_by_telling_of_changes_that_have_no_name(table):
    ayla = game_named("ayla")
    game = start(table, "ayla", settings=with_changes(ayla, ayla.preset().settings, {"toll": 9}))
    said = "House rules apply. Gold a turn from a road: 9 (usually 15)."
    assert told(table, game, None)[0] == table.screen(game, "blue").news.items[0].text == said
    assert "House rules" not in repr(told(table, start(table, "ayla"), None))


def test_a_game_opens_by_naming_its_house_rules(table):
    ayla = game_named("ayla")
    settings = with_changes(ayla, ayla.preset().settings, {"toll": 9})
    game = start(table, "ayla", settings=settings, house_rules="Tolls")
    assert (
        told(table, game, None)[0] == "The house rules are “Tolls”. Gold a turn from a road: 9 (usually 15)."
    )


@pytest.mark.parametrize(
    ("rules", "changes", "reason"),
    [
        ("ayla", {"turn_limit": 1}, "This is turn 2, so the last can't be turn 1."),
        ("ayla", {"stacking": 1}, "and those rules allow 1."),
        ("ayla", {"unrest_starts": 2}, "The set-up is over, so this stays as it was: Unrest starts at."),
        ("concurrent", {"round_limit": 1}, "This is round 2"),
        ("risk", {"round_limit": 1}, "This is round 2"),
    ],
)
def test_what_the_position_cannot_bear_is_refused_with_the_reason(table, rules, changes, reason):
    game = at_turn(table, rules, 2)
    before = stored(table, game)
    with pytest.raises(Refusal, match=re.escape(reason)):
        change(table, game, **changes)
    assert stored(table, game) == before


def test_y43_a_kind_of_stand_can_come_in_mid_game_and_cannot_go_while_it_is_on_the_board(table):
    game = at_turn(table, "ayla", 1)
    change(table, game, **ELEPHANTS)

    def put_one_down(world):
        next(iter(world.provinces.values())).stands[:] = ["elephants"]

    arrange(table, game, put_one_down)
    with pytest.raises(Refusal, match="The new rules have no elephants, and some stand"):
        change(table, game, own_troops=[])


def test_the_log_names_only_the_entries_that_change(table):
    game = start(table, "ayla")
    (elephants,) = ELEPHANTS["own_troops"]
    camels = {"name": "camels", "price": 9, "dice": 1, "becomes": None}
    for troops, words in [
        ([elephants], "elephants (45 gold, 5 dice, a hit destroys it)"),
        ([elephants, camels], "camels (9 gold, 1 die, a hit destroys it)"),
        ([camels, elephants], "in the order camels, elephants"),
        ([elephants], "no more camels"),
        ([elephants | {"price": 60}], "elephants, price 60 (was 45)"),
    ]:
        change(table, game, own_troops=troops)
        assert told(table, game, None) == [f"The GM changes the rules. The club's own troops: {words}."]


def test_turning_secrets_off_counts_as_a_reveal(table):
    game = at_turn(table, "ayla", 1)
    change(table, game, secrets=False)
    assert table.journal.entry(game, table.row(game).entries).revealed


def test_a_finished_games_rules_stay(table):
    game = start(table, "aggression", preset="quick")
    assert may_change_rules(table, game)
    arrange(table, game, lambda world: setattr(world, "winners", ["red"]))
    assert not may_change_rules(table, game)
    with pytest.raises(Refusal, match="over"):
        change(table, game, paper=True)
