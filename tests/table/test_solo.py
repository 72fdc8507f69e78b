"""One person against the computer needs only their phone, from the first move to the next game."""

from random import Random

import pytest

from referee.engine.asks import Decision
from referee.engine.errors import Refusal
from referee.engine.world import GM
from referee.games.registry import GAMES, game_named
from referee.phones.app import players_app
from referee.table import seats, solo, switches, taps
from referee.table.opening import delete_game
from tests.support.clients import InProcess
from tests.support.games import few, short_settings
from tests.support.positions import arrange, start

ALONE = ("phone", *["computer"] * 7)


def alone(table, rules, **options):
    game = game_named(rules)
    options.setdefault("settings", short_settings(game))
    return start(table, rules, few(game), ALONE, **options)


def end_it(table, game):
    ending = next(offer for offer in table.screen(game, "red").errands if offer.seat == GM)
    taps.take_up(table, game, "red", ending.id)
    taps.tap(table, game, "red", ending.id, table.screen(game, "red").in_hand.form.actions[-1].key)


def play_by_phone(table, game, habit="", last_turn=999):
    """Do only what Anna's phone offers, until the game is over. Gives the forms that she was shown."""
    rng, shown = Random(2), []
    while not (screen := table.screen(game, "red")).verdict:
        hand, position = screen.in_hand, table.position(game)
        if position.world.turn > last_turn:
            end_it(table, game)
        elif hand and not hand.locked:
            with table.sitting(game) as sitting:
                asked = next(q for q in sitting.questions() if sitting.ask_id(q) == hand.id)
            answer = {"by": "app"}
            if isinstance(asked.ask, Decision):
                answer = position.game.bot_answer(position.world, asked.step, asked.key, rng, habit)
            assert asked.ask.seat == "red" or not (asked.ask.secret or asked.ask.sealed)
            assert screen.my_turn
            assert hand.advice, asked.step.saved_as
            table.submit(game, "red", hand.id, answer)
            shown.append(hand)
        elif screen.solo.stalled:
            solo.carry_on(table, game, "red")
        else:
            assert screen.solo.could_umpire and not screen.solo.umpiring, screen.waiting
            solo.let_the_app_umpire(table, game, "red", True)
    return shown


@pytest.mark.parametrize("rules", GAMES)
@pytest.mark.parametrize(("habit", "table_dice"), [("", False), ("random", True)])
def test_every_game_is_played_to_its_end_and_again_from_the_phone(table, rules, habit, table_dice):
    game = alone(table, rules, table_dice=table_dice)
    key = seats.claim(table, game, "red")
    # A game with hidden movement goes on until somebody calls time.
    play_by_phone(table, game, habit, 8 if game_named(rules).fog else 999)
    assert [entry.actor for entry in table.log(game, "red", 9999) if entry.kind == "errand"] in ([], ["red"])

    following, seat = seats.seat_by_key(table, solo.next_game(table, game, "red", key))
    old, new = table.position(game), table.position(following)
    assert (seat, new.world.players, new.board) == ("red", old.world.players, old.board)
    assert (new.world.settings, table.row(following).campaign) == (
        old.world.settings,
        table.row(game).campaign,
    )
    assert table.screen(following, "red").my_turn


def test_a_player_who_is_knocked_out_can_watch_the_rest(table):
    game = start(table, "concurrent", 6, ALONE)
    table.submit(game, "red", table.screen(game, "red").in_hand.id, {})
    leaves = next(e for e in table.screen(game, GM).errands if e.label == "A player leaves")
    table.submit(game, GM, leaves.id, "red")
    solo.let_the_app_umpire(table, game, "red", True)
    turn = table.position(game).world.turn
    assert table.screen(game, "red").solo.stalled
    solo.carry_on(table, game, "red")
    assert table.position(game).world.turn > turn
    end_it(table, game)
    assert table.screen(game, "red").verdict


@pytest.mark.parametrize("modes", [("phone", "phone", "computer"), ("phone", "tablet", "computer")])
def test_with_anybody_else_at_the_table_a_phone_has_none_of_the_gms_powers(table, modes):
    game = start(table, "concurrent", 3, modes)
    screen, key = table.screen(game, "red"), seats.claim(table, game, "red")
    assert (screen.solo, screen.in_hand, [e for e in screen.errands if e.seat == GM]) == (None, None, [])
    for attempt in (
        lambda: table.submit(game, "red", table.screen(game, GM).in_hand.id, {}),
        lambda: solo.carry_on(table, game, "red"),
        lambda: solo.let_the_app_umpire(table, game, "red", True),
        lambda: solo.next_game(table, game, "red", key),
    ):
        with pytest.raises(Refusal):
            attempt()


def test_a_solo_player_cannot_correct_the_position_or_paint_it(table):
    game = alone(table, "risk")
    assert [e.label for e in table.screen(game, "red").errands if e.seat == GM] == ["End the game now"]
    assert table.screen(alone(table, "risk", from_position=True), "red").in_hand is None


def test_a_campaign_is_played_again_with_its_own_scenario_as_it_began(table):
    scenario = game_named("campaign").scenarios.shipped()["skerrow"]
    game = start(table, "campaign", 2, ALONE, scenario=scenario, board=scenario.board)
    opening, key = table.position(game).world, seats.claim(table, game, "red")
    play_by_phone(table, game, last_turn=2)
    again = table.position(seats.seat_by_key(table, solo.next_game(table, game, "red", key))[0]).world
    assert (again.title, again.sides, again.forces) == (opening.title, opening.sides, opening.forces)


def test_a_real_umpire_keeps_a_campaign_until_the_player_asks_and_can_take_it_back(table):
    game = alone(table, "campaign")
    table.submit(game, "red", table.screen(game, "red").in_hand.id, {})
    screen = table.screen(game, "red")
    assert (screen.in_hand, screen.solo.could_umpire) == (None, True)
    with pytest.raises(Refusal):
        table.submit(game, "red", table.screen(game, GM, uncovered=True).in_hand.id, {})
    for _ in range(2):
        solo.let_the_app_umpire(table, game, "red", True)
    assert [entry.kind for entry in table.log(game, None)].count("note") == 1
    switches.run_unattended(table, game, False)
    table.submit(game, "red", table.screen(game, "red").in_hand.id, {})
    assert table.position(game).world.turn == 2


def test_the_next_game_is_made_once_and_may_be_any_game(table):
    game, client = alone(table, "aggression"), InProcess(players_app(table))
    base = f"/seat/{seats.claim(table, game, 'red')}"
    assert "isn't over" in client.post(f"{base}/next").json()["error"]
    arrange(table, game, lambda world: setattr(world, "winners", ["red"]))
    assert "no such game" in client.post(f"{base}/next?rules=tray/dice").json()["error"]
    for rules in GAMES:
        assert f"next?rules={rules}" in client.get(f"{base}/games").text
        first, second = (client.post(f"{base}/next?rules={rules}").headers["location"] for _ in range(2))
        following, seat = seats.seat_by_key(table, first.removeprefix("/seat/"))
        assert (second, len(table.games()), table.row(following).rules) == (first, 2, rules)
        assert table.screen(following, seat).solo
        seats.reissue(table, following, seat)
        assert "reissued" in client.post(f"{base}/next").json()["error"]
        delete_game(table, following)


def test_only_a_solo_player_can_do_without_the_real_board_and_the_next_game_remembers(table):
    game, client = alone(table, "ayla"), InProcess(players_app(table))
    key = seats.claim(table, game, "red")
    assert "I have no real board" in client.get(f"/seat/{key}").text and table.screen(game, "red").todo
    solo.use_physical_board(table, game, "red", False)
    assert table.screen(game, "red").todo is None
    arrange(table, game, lambda world: setattr(world, "winners", ["red"]))
    solo.next_game(table, game, "red", key, "risk")
    following = next(row.id for row in table.games() if row.rules == "risk")
    assert table.screen(following, "red").physical is False

    shared = start(table, "ayla")
    assert "I have no real board" not in client.get(f"/seat/{seats.claim(table, shared, 'red')}").text
    with pytest.raises(Refusal, match="Only the GM"):
        solo.use_physical_board(table, shared, "red", False)
