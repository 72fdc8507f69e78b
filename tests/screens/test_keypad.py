"""Entering real dice: what the forms say, what they remember, and results given with their order."""

import pytest

from referee.engine.asks import Draw
from referee.engine.blocks import Choices, Dice, walk
from referee.engine.dice import Outcomes
from referee.engine.errors import Refusal
from referee.engine.results import result_blocks
from referee.engine.world import GM
from referee.games.ayla.rules.roster import AUTHORS
from referee.games.registry import all_tools
from referee.screens.keypad import draw_form
from referee.table import switches, taps
from referee.table.tray import take_up_tool
from tests.games.ayla.helpers import at, attacked, marching
from tests.support.battles import Battle
from tests.support.positions import arrange, start


class Hand:
    """Whatever form one viewer has in hand."""

    def __init__(self, table, game, viewer=GM):
        self.table, self.game, self.viewer = table, game, viewer

    @property
    def form(self):
        return self.table.screen(self.game, self.viewer).in_hand.form

    @property
    def keys(self):
        return [button.key for button in self.form.buttons()]

    @property
    def world(self):
        with self.table.sitting(self.game) as sitting:
            return sitting.world

    def tap(self, *keys):
        for key in keys:
            hand = self.table.screen(self.game, self.viewer).in_hand
            taps.tap(self.table, self.game, self.viewer, hand.id, key)

    def undo(self):
        self.table.undo(self.game, GM, self.table.screen(self.game, GM).undo[0])

    def typed(self):
        (dice,) = (block for block in self.form.blocks if isinstance(block, Dice))
        return [throw.faces for throw in dice.throws]


def ayla(table, change, viewer=GM):
    game = start(table, "ayla", table_dice=True)
    arrange(table, game, change)
    return Hand(table, game, viewer)


def test_g03_the_form_says_what_hits_however_the_dice_are_entered(table):
    gm = ayla(table, attacked("2 HC", "1 P"))
    assert [block.label for block in gm.form.blocks[:2]] == [
        "Anna: hits on 1–3, from 6 dice",
        "Ben: hits on 1–4, from 4 dice",
    ]
    gm.tap("/Each die")
    assert [throw.label for throw in gm.form.blocks[0].throws] == ["Anna · needs 1–3", "Ben · needs 1–4"]


@pytest.mark.parametrize(
    ("name", "again"), [("melee", "Both fight on"), ("invasion", "Roll once"), ("attack", "Roll again")]
)
def test_g03_b03_roll_for_me_is_never_where_the_order_to_roll_was(table, name, again):
    gm = Hand(table, Battle(table, name).game)
    gm.tap(again)
    for way in ("/Just the result", "/Each die"):
        gm.tap(way)
        assert "Roll for me" not in [action.key for action in gm.form.actions]
        assert gm.form.press("Roll for me").tone == "plain"


def test_e01_each_die_and_an_ordinary_d12_last_from_roll_to_roll_and_through_a_restart(table):
    gm = Hand(table, Battle(table, "invasion").game)
    gm.tap("Roll once", "/Each die", "Rolled with/An ordinary d12", "Face/12", "Face/1", "Enter")
    table.forget()
    gm.tap("Roll once", "Face/1", "Face/6")
    assert gm.form.press("Rolled with/An ordinary d12").selected and gm.typed()[1] != [6]
    gm.tap("/Just the result", "Roll for me", "Roll once")
    assert gm.form.press("/Just the result").selected


def test_e01_each_player_enters_dice_in_their_own_way(table):
    gm = ayla(table, attacked("2 HC", "1 P"))
    gm.tap("/Each die")
    assert Hand(table, gm.game, "red").form.press("/Just the result").selected


def test_e01_table_dice_and_each_die_go_with_the_gm_from_tool_to_tool(table):
    gm = Hand(table, take_up_tool(table, "ayla/hits"))
    switches.use_table_dice(table, gm.game, True)
    gm.tap("Roll 3d10", "/Each die")
    assert all(table.row(take_up_tool(table, tool.name)).table_dice for tool in all_tools())
    gm = Hand(table, take_up_tool(table, "ayla/unrest"))
    gm.tap("Roll")
    assert "Tens/00" in gm.keys
    switches.use_table_dice(table, gm.game, False)
    assert not table.row(take_up_tool(table, "ayla/hits")).table_dice


@pytest.mark.parametrize(
    ("attackers", "more", "thrown"),
    [("3 MI", [7, 8], [[1, 2, 7], [3, 8]]), ("1 MI", [7], [[1], [3, 7]])],
)
def test_e10_faces_stay_with_their_side_through_a_correction(table, attackers, more, thrown):
    gm = ayla(table, attacked("2 MI", "2 MI"))
    gm.tap("/Each die", "Face/1", "Face/2", "Face/3")
    arrange(
        table, gm.game, lambda world: world.battles["Ito"].set_attackers(AUTHORS, AUTHORS.read(attackers))
    )
    assert gm.typed()[1] == [3, 0]
    with pytest.raises(Refusal, match="This roll takes"):
        gm.tap("Enter")
    gm.tap(*(f"Face/{face}" for face in more), "Enter")
    (dice,) = (line.dice for line in table.log(gm.game, None)[0].lines if line.dice)
    assert [throw.faces for throw in dice] == thrown


@pytest.mark.parametrize("viewer", [GM, "red"])
@pytest.mark.parametrize(
    ("keys", "place"),
    [
        (["Hung"], "Ashkar|Ayla"),
        (["Across"], "Ashkar"),
        (["Across", "Across/Ayla"], "Ayla"),
        (["Across", "Hung/Ito"], "Ashkar|Ito"),
    ],
)
def test_a_crossing_with_real_dice_is_three_taps_and_a_second_is_one(table, viewer, keys, place):
    hand = ayla(table, marching("2 HC"), viewer)
    entries = table.row(hand.game).entries
    hand.tap("@Ayla", "@Ashkar", *keys)
    assert at(hand.world, place) == "red 2 HC" and table.row(hand.game).entries == entries + len(keys)
    assert [line.dice[0].source for line in table.log(hand.game, None)[0].lines if line.dice] == ["result"]


def test_an_order_and_its_result_are_undone_as_one_and_a_player_cannot_then_change_the_result(table):
    anna = ayla(table, marching("2 HC"), "red")
    anna.tap("@Ayla", "@Ashkar", "Hung")
    assert table.screen(anna.game, "red").undo is None
    anna.undo()
    with pytest.raises(Refusal, match="that roll stands"):
        anna.tap("@Ayla", "@Ashkar", "Across")
    assert at(anna.world, "Ayla") == "red 2 HC"


def test_results_are_on_the_order_only_while_the_table_rolls_and_there_is_a_roll(table):
    gm = ayla(table, marching("2 HC"))
    gm.tap("@Ayla", "@Ashkar")
    assert {"Across", "Hung", "Cross"} <= set(gm.keys)
    switches.use_table_dice(table, gm.game, False)
    assert "Across" not in gm.keys
    switches.use_table_dice(table, gm.game, True)
    arrange(table, gm.game, lambda world: world.roads.append("Ashkar|Ayla"))
    assert "Across" not in gm.keys


def test_every_round_of_a_melee_is_one_tap_a_side(table):
    gm = ayla(table, attacked("5 HC", "5 HI"))
    for done in range(1, 4):
        gm.tap("Anna: hits/2", "Ben: hits/1")
        assert gm.world.battles["Ito"].rounds == done and "Retreat" in gm.keys
    assert at(gm.world, "Ito") == "blue 2 HI"
    assert table.screen(gm.game, GM).undo[1] == "Round 3 in Ito: 2 hits for Anna, 1 hit for Ben"


def test_an_attacker_cannot_roll_past_a_defender_who_may_retreat(table):
    battle = Battle(table, "melee")
    assert "Anna: hits/0" in battle.keys(GM) and "Anna: hits/0" not in battle.keys("red")


def test_a_d100_is_one_tap_and_each_result_names_its_faces(table):
    gm = Hand(table, take_up_tool(table, "ayla/unrest"))
    switches.use_table_dice(table, gm.game, True)
    gm.tap("Level now/2", "Gifts/+10", "Roll")
    results = next(block for block in walk(gm.form.blocks) if isinstance(block, Choices))
    assert [(button.label, button.detail) for button in results.buttons] == [
        ("Falls to 1", "1–20"),
        ("Stays at 2", "21–60"),
        ("Rises to 3", "61–100"),
    ]


def test_g06_a_draw_is_asked_for_once_in_plain_words():
    form = draw_form(Draw(GM, "first player", {"red": "Anna", "blue": "Ben"}, 1, "first"), {})
    assert form.prompt == "First player: draw one, and tap it." and not form.blocks[0].label


def test_one_tap_gives_the_usual_result_to_all_that_have_none_yet():
    def rest(draft, *choices):
        questions = [
            Outcomes(name, {choice: {index: [1]} for choice in own}, usual="None")
            for index, (name, own) in enumerate(zip("ABC", choices, strict=False))
        ]
        buttons = [button for block in result_blocks(questions, draft, list) for button in block.buttons]
        return next(((button.label, button.answer) for button in buttons if button.key == "The rest"), None)

    both = ("None", "One")
    assert rest({}, both, both, both) == ("All: none", ["None", "None", "None"])
    assert rest({"pick B": "One"}, both, both, both) == ("The rest: none", ["None", "One", "None"])
    assert rest({}, both) is None
    assert rest({}, both, ("One",)) is None
