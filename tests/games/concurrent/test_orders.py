from random import Random

import pytest

from referee.engine.asks import Decision
from referee.engine.errors import RuleError
from referee.engine.world import GM
from referee.games.concurrent.game import GAME
from referee.games.concurrent.rules.orders import Orders
from referee.games.concurrent.rules.sheet import trimmed
from tests.games.concurrent.helpers import board_of, new_game, ordering, position, reveal, sheet, world_of

START = "Ural red 5, Ukraine red 1, Siberia blue 2, China blue 2, Yakutsk blue 1, Scandinavia red 1"
HOME = {"Ural": 3}


def test_4_8_c22_sheets_are_sealed_and_can_be_changed_until_the_reveal():
    trial = ordering(START)
    assert [(q.ask.seat, q.ask.sealed) for q in trial.waiting()] == [("red", True), ("blue", True)]
    trial.answer("red", sheet(("Ural", "China", 7), deploy=HOME))
    trial.answer("blue", sheet(deploy={"China": 3}))
    trial.play.unlock(trial.play.questions()[0])
    assert [question.ask.seat for question in trial.waiting()] == ["red"]
    trial.answer("red", sheet(("Ural", "Siberia", 7), deploy=HOME, surge=("Siberia", "Yakutsk")))
    assert (position(trial.world), trial.said()) == (START, "Round 1")
    trial.answer(GM, "reveal")
    assert trial.said().splitlines()[2:] == [
        "Red deploys 3 in Ural.",
        "Blue deploys 3 in China.",
        "Red attacks Siberia with 7 from Ural. A surge will go on from Siberia to Yakutsk.",
        "Blue makes no attack.",
    ]
    arrows = GAME.view(trial.world, None, {}).scene.arrows
    assert [(arrow.target, arrow.dashed) for arrow in arrows] == [("Siberia", False), ("Yakutsk", True)]
    assert GAME.view(trial.world, None, {}).scene.battles == ["Siberia"]


@pytest.mark.parametrize(
    ("orders", "rule", "cause"),
    [
        (sheet(("Ural", "Yakutsk", 1), deploy=HOME), "6", "not adjacent"),
        (sheet(("Ural", "Siberia", 8), deploy=HOME), "6", "1 must stay"),
        (sheet(("Ural", "Siberia", 4), ("Ural", "China", 4), deploy=HOME), "6", "1 must stay"),
        (sheet(("Ural", "Ukraine", 1), deploy=HOME), "6", "own country"),
        (sheet(("China", "Siberia", 1), deploy=HOME), "6", "held by Blue"),
        (sheet(("Ural", "Afghanistan", 1), deploy=HOME), "6", "not in play"),
        (sheet(("Ural", "Mordor", 1), deploy=HOME), "6", "unknown country"),
        (sheet(("Ural", "China", 1), ("Ural", "China", 1), deploy=HOME), "C6", "one column"),
        (sheet(("Ural", "China", 1), surge=("Siberia", "Yakutsk"), deploy=HOME), "C14", "that you attack"),
        (sheet(("Ural", "China", 1), surge=("China", "Yakutsk"), deploy=HOME), "C14", "not adjacent"),
        (sheet(deploy={"Ural": 2}), "5", "1 unit to place"),
        (sheet(deploy={"Ural": 4}), "5", "3 new units"),
        (sheet(deploy={"China": 3}), "5", "held by Blue"),
    ],
)
def test_6_c6_c14_c19_c24_a_phone_refuses_an_illegal_order_with_its_rule(orders, rule, cause):
    trial = ordering(START)
    with pytest.raises(RuleError, match=cause) as refused:
        trial.answer("red", orders)
    assert refused.value.rule == rule
    assert len(trial.waiting()) == 2


def test_6_a_one_way_link_is_attacked_one_way():
    world = world_of("a red 5, b blue 5", board_of({"a": "b", "b": ""}))
    Orders().check(world, "red", sheet(("a", "b", 2), deploy={"a": 3}))
    with pytest.raises(RuleError, match="one way, from Land A to Land B"):
        Orders().check(world, "blue", sheet(("b", "a", 2), deploy={"b": 3}))


def test_c6_c7_new_units_split_into_columns_that_all_leave_home():
    trial = ordering(START)
    reveal(trial, red=sheet(("Ural", "Siberia", 4), ("Ural", "China", 3), deploy=HOME))
    assert [(column.target, column.units) for column in trial.world.columns] == [("China", 3), ("Siberia", 4)]
    assert trial.world.units["Ural"] == 1


def test_c19_paper_is_trimmed_from_the_last_line_up():
    written = sheet(
        ("Ural", "Yakutsk", 1),
        ("Ural", "Siberia", 5),
        ("Ural", "China", 5),
        surge=("Yakutsk", "Siberia"),
        deploy={"China": 1, "Ural": 2, "Ukraine": 2, "Scandinavia": 1},
    )
    obeyed, struck = trimmed(world_of(START), "red", written)
    assert obeyed == sheet(("Ural", "Siberia", 5), ("Ural", "China", 1), deploy={"Ural": 2, "Ukraine": 1})
    assert len(struck) == 6


def test_c19_a_missing_player_reinforces_the_frontier_and_is_not_taken_for_one_who_passed():
    trial = ordering(START)
    trial.play.stand_in(trial.question(Decision, "red"))
    trial.answer("blue", sheet(deploy={"Yakutsk": 3}))
    trial.answer(GM, "reveal")
    assert [trial.world.units[place] for place in ("Ural", "Ukraine", "Scandinavia")] == [8, 1, 1]
    assert "Red is away" in trial.said()
    assert "Blue is away" not in trial.said()


@pytest.mark.parametrize("seed", range(8))
def test_the_order_in_which_sheets_and_their_lines_arrive_changes_nothing(seed):
    def played(shuffle):
        trial = new_game(6, seed=seed)
        while trial.world.turn < 2:
            trial.step_bots({})
        sheets = [(q.key, GAME.bot(trial.world, q.step, q.key, trial.rng, "")) for q in trial.waiting()]
        shuffle(sheets)
        for seat, orders in sheets:
            shuffle(orders.attacks)
            shuffle(deployments := list(orders.deploy.items()))
            trial.answer(seat, orders.model_copy(update={"deploy": dict(deployments)}))
        while trial.world.turn < 3 and trial.step_bots({}):
            pass
        return trial.play.state.dump(), trial.play.say.lines

    assert played(Random(seed).shuffle) == played(lambda lines: None)
