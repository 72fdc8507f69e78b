"""The next exchange of a battle between two players, or fighting on to a stop, is one tap on the console."""

import pytest

from referee.engine.asks import Roll
from referee.engine.errors import Refusal
from referee.engine.narration import Say
from referee.engine.world import GM
from referee.games.ayla.melee import Exchange, join_battle
from referee.games.ayla.movement import March
from referee.games.ayla.stands import read_stands
from referee.games.ayla.turn import NewTurn, give_home
from referee.games.concurrent.fighting import Fighting
from referee.games.concurrent.rounds import NewRound
from referee.games.concurrent.world import Column
from referee.games.risk.attacks import Attack
from referee.games.risk.turn import rest_of_turn
from referee.history.recap import recap_of
from referee.table import seats, taps
from tests.games.risk.helpers import play
from tests.support.positions import arrange, start


def melee(world):
    give_home(world, "red", "Ito", Say())
    give_home(world, "blue", "Ayla", Say())
    world.turn, world.provinces["Ashkar"].owner = 1, "blue"
    world.replace("Ashkar", read_stands("5 HC"))
    join_battle(world, "red", "Ito", "Ashkar", read_stands("5 MI"))
    return [Exchange(place="Ashkar"), March(seat="red"), NewTurn()]


def invasion(world):
    world.put("Ural", "red", 1)
    world.put("China", "blue", 30)
    world.columns = [Column(owner="red", origin="Ural", target="China", units=30)]
    world.turn, world.all_at_once = 1, False
    return [Fighting(), NewRound()]


def attack_from(origin, **position):
    def change(world):
        laid_out = play(**position).world
        for name in ("lands", "now", "turn", "last_id"):
            setattr(world, name, getattr(laid_out, name))
        opening = Attack(origin=origin, target="China").carry_out(world, Say())
        return [*opening, *rest_of_turn(world.settings, "battle")]

    return change


BATTLES = {
    "melee": ("ayla", melee),
    "invasion": ("concurrent", invasion),
    "attack": ("risk", attack_from("Ural", Ural="red 9", China="blue 20")),
    "raid": (
        "risk",
        attack_from("China", Ural="blue 1", China="red 9", raiders={"China": "blue 4 cavalry"}),
    ),
}


class Battle:
    """At a real table with real dice, after the first exchange."""

    def __init__(self, table, name):
        rules, change = BATTLES[name]
        self.table, self.game = table, start(table, rules, table_dice=True)
        arrange(table, self.game, change)
        if name == "invasion":
            self.tap(GM, "Roll once")
        assert self.exchange()

    def tap(self, viewer, key):
        taps.tap(self.table, self.game, viewer, self.table.screen(self.game, viewer).in_hand.id, key)

    def keys(self, viewer):
        hand = self.table.screen(self.game, viewer).in_hand
        return [button.key for button in hand.form.buttons()] if hand else []

    def exchange(self):
        """If dice are awaited, the attacker rolls badly and loses a little."""
        with self.table.sitting(self.game) as sitting:
            question = sitting.questions()[0]
            if not isinstance(question.ask, Roll):
                return False
            attack, defence = question.ask.pools
            faces = [1] * attack.count + [6] * defence.count
            if attack.scores:
                faces = [10] * (attack.count + defence.count - 1) + [1]
            self.table.submit(self.game, GM, sitting.ask_id(question), {"by": "table", "faces": faces})
        return True

    def exchanges(self):
        """How many are rolled before anybody must tap again."""
        return len(list(iter(self.exchange, False)))


@pytest.mark.parametrize(
    ("name", "key"),
    [
        ("melee", "Both fight on"),
        ("invasion", "Roll once"),
        ("attack", "Roll again"),
        ("raid", "Both fight on"),
    ],
)
def test_each_exchange_is_one_tap(name, key, table):
    battle = Battle(table, name)
    for _ in range(2):
        battle.tap(GM, key)
        assert battle.exchanges() == 1


@pytest.mark.parametrize(
    ("name", "key", "exchanges"),
    [
        ("melee", "Both fight on until this many attackers are left/2", 2),
        ("melee", "Both fight on until this many attackers are left/None", 4),
        ("invasion", "Fight it out", 9),
        ("attack", "Fight on", 3),
        ("raid", "Both to the end", 3),
    ],
)
def test_fighting_on_to_a_stop_is_one_tap(name, key, exchanges, table):
    battle = Battle(table, name)
    battle.tap(GM, key)
    assert battle.exchanges() == exchanges


@pytest.mark.parametrize(
    ("name", "first", "word", "second", "retreat"),
    [("melee", "red", "Fight on", "blue", "@Ayla"), ("raid", "blue", "Stand", "red", "Stop")],
)
@pytest.mark.parametrize("on_the_console", [False, True])
def test_each_side_has_its_own_say_unless_the_gm_answers_for_both(
    name, first, word, second, retreat, on_the_console, table
):
    battle = Battle(table, name)
    battle.tap(GM, "Both fight on")
    battle.exchanges()
    assert not [key for key in battle.keys(first) + battle.keys(second) if key.startswith("Both")]
    battle.tap(GM if on_the_console else first, word)
    assert not battle.exchanges() and retreat in battle.keys(second)


def test_at_its_stop_the_defender_is_asked_again(table):
    battle = Battle(table, "melee")
    battle.tap(GM, "Both fight on until this many attackers are left/3")
    battle.exchanges()
    battle.tap("red", "To the end")
    assert not battle.exchanges() and "Stand" in battle.keys("blue")


@pytest.mark.parametrize(("name", "answer"), [("melee", {"do": "fight"}), ("raid", {})])
def test_no_player_can_answer_for_the_other_side(name, answer, table):
    battle = Battle(table, name)
    with table.sitting(battle.game) as sitting:
        (own,) = sitting.questions()
        for question in (own.short_cut, own):
            with pytest.raises(Refusal, match=r"somebody else|to say"):
                table.submit(battle.game, own.ask.seat, sitting.ask_id(question), answer | {"both": True})


@pytest.mark.parametrize(("name", "seat"), [("melee", "red"), ("raid", "blue")])
def test_the_short_cut_is_in_the_gms_hand_but_only_the_player_is_awaited(name, seat, table):
    game = Battle(table, name).game
    screen = table.screen(game, GM)
    assert (screen.in_hand.seat, screen.offers, screen.stalled) == (GM, [], False)
    assert screen.in_hand.form.prompt.startswith(screen.name(seat))
    assert [(awaited.seat, awaited.skippable) for awaited in screen.awaited] == [(seat, True)]
    assert screen.waiting == recap_of(table, game).waiting == f"Waiting for {screen.name(seat)}."
    assert table.journal.game(game).summary["waiting"] == [seat]
    with pytest.raises(Refusal, match="can't be skipped"):
        table.skip(game, screen.in_hand.id)
    table.skip(game, screen.awaited[0].id)


@pytest.mark.parametrize("name", ["melee", "raid"])
@pytest.mark.parametrize("seat", ["red", "blue"])
@pytest.mark.parametrize("mode", ["computer", "caretaker"])
def test_the_short_cut_neither_stalls_nor_overrules_a_seat_that_answers_by_itself(name, seat, mode, table):
    battle = Battle(table, name)
    seats.set_mode(table, battle.game, seat, mode)
    screen = table.screen(battle.game, GM)
    assert not screen.stalled and "GM" not in screen.waiting
    assert seat not in table.journal.game(battle.game).summary["waiting"]
    assert not [key for key in battle.keys(GM) if key.startswith("Both")]
