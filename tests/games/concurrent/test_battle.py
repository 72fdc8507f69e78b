import pytest

from referee.engine.asks import Roll
from referee.engine.battles import BattleResult
from referee.engine.blocks import Forecast
from referee.engine.errors import RuleError
from referee.engine.world import GM
from referee.games.concurrent.rules.fronts import fronts
from referee.games.concurrent.screens.battle_blocks import battle_blocks
from referee.games.concurrent.settings import RISK2
from referee.games.miniatures.rules.battle import TakeResult
from tests.games.concurrent.helpers import battle_in_hand, fighting, position, roll, sheet, win


def invasion(attack, defend, **settings):
    start = f"Ural red {attack + 1}, Siberia blue {defend}"
    return fighting(start, settings, red=sheet(("Ural", "Siberia", attack)))


def clash(**settings):
    orders = {"red": sheet(("Ural", "Siberia", 5)), "blue": sheet(("Siberia", "Ural", 2))}
    return fighting("Ural red 6, Siberia blue 3", settings, **orders)


def mass(red, green, defend):
    orders = {"red": sheet(("Ural", "Siberia", red)), "green": sheet(("China", "Siberia", green))}
    return fighting(f"Ural red {red + 1}, China green {green + 1}, Siberia blue {defend}", **orders)


def armies(trial):
    return [column.units for column in trial.world.columns] + [trial.world.units["Siberia"]]


def test_9_13_15_16_17_clashes_mass_invasions_invasions_spoils_and_surges_in_that_order():
    trial = fighting(
        "Ural red 5, China green 5, Siberia blue 1, Peru red 5, Brazil blue 3, Alaska red 9, Alberta blue 1, "
        "Ontario blue 1",
        red=sheet(
            ("Alaska", "Alberta", 8),
            ("Ural", "Siberia", 4),
            ("Peru", "Brazil", 4),
            surge=("Alberta", "Ontario"),
        ),
        blue=sheet(("Brazil", "Peru", 2)),
        green=sheet(("China", "Siberia", 4)),
    )
    fought = []
    while trial.waiting():
        fought.append(battle_in_hand(trial))
        win(trial)
    assert fought == [
        "Clash between Brazil and Peru",
        "Mass invasion of Siberia",
        "Invasion of Alberta",
        "Invasion of Brazil",
        "Spoils of Siberia",
        "Invasion of Ontario",
    ]
    assert sum(line.tag == "battle" for line in trial.play.say.lines) == 6


@pytest.mark.parametrize(("smaller", "loss"), [(3, 1), (4, 2), (8, 3), (13, 4), (19, 5)])
def test_11_the_lower_roll_loses_more_when_the_smaller_army_is_bigger(smaller, loss):
    trial = invasion(30, smaller)
    roll(trial, (2, 3))
    assert armies(trial) == [30 - loss, smaller]


def test_c2_one_die_each_and_die_and_loss_are_rechecked_after_every_roll():
    trial, seen = invasion(20, 8), []
    for _ in range(3):
        trial.answer(GM, "roll")
        seen.append([(pool.count, pool.die.colour) for pool in trial.question(Roll).ask.pools][1])
        trial.roll(6, 1)
        seen.append(trial.world.units["Siberia"])
    assert seen == [(1, "orange"), 5, (1, "yellow"), 3, (1, "white"), 2]


def test_15_c13_an_invader_wins_a_tie_and_every_survivor_moves_in():
    trial = invasion(5, 1)
    roll(trial, (1, 2), (4, 4))
    assert position(trial.world) == "Ural red 1, Siberia red 4"


def test_c1_a_risk2_garrison_wins_a_tie_and_its_rank_sets_the_loss():
    trial = invasion(10, 6, **dict(RISK2))
    roll(trial, (4, 4))
    assert armies(trial) == [9, 6]


def test_12_c8_a_clash_rerolls_ties_and_its_winner_marches_on():
    trial = clash()
    roll(trial, (3, 3))
    assert armies(trial) == [5, 2, 1]
    roll(trial, (3, 2), (1, 2), (6, 5))
    assert (armies(trial), battle_in_hand(trial)) == ([4, 1], "Invasion of Siberia")


def test_c8_with_marching_on_switched_off_the_winner_goes_home():
    trial = clash(march_on=False)
    win(trial)
    assert (position(trial.world), trial.waiting()) == ("Ural red 6, Siberia blue 1", [])


def test_c7_c9_columns_do_not_defend_and_fight_on_when_home_falls():
    orders = {"red": sheet(("Ural", "Siberia", 5)), "blue": sheet(("Siberia", "China", 5))}
    trial = fighting("Ural red 6, Siberia blue 6, China green 6", green=sheet(("China", "Ural", 5)), **orders)
    roll(trial, (2, 1), (2, 1), (2, 1))
    assert position(trial.world) == "Ural green 5, Siberia red 5, China blue 5"


def test_14_c10_one_garrison_roll_meets_each_column_and_the_weakest_army_sets_every_loss():
    trial = mass(20, 5, 20)
    roll(trial, (4, 3, 4))
    assert armies(trial) == [20, 3, 18]
    roll(trial, (5, 6, 4))
    assert armies(trial) == [20, 3, 16]


def test_c11_a_mass_invasion_goes_on_while_any_column_is_left():
    trial = mass(2, 1, 3)
    roll(trial, (1, 1, 6))
    assert (armies(trial), battle_in_hand(trial)) == ([1, 3], "Mass invasion of Siberia")
    roll(trial, (1, 6))
    assert (position(trial.world), trial.waiting()) == ("Ural red 1, China green 1, Siberia blue 3", [])


def test_c13_losses_stop_at_the_army():
    trial = mass(3, 3, 1)
    roll(trial, (6, 6, 1))
    assert armies(trial) == [3, 3, 0]


def test_16_c12_columns_merge_and_a_tie_for_lowest_is_rerolled_by_the_tied_alone():
    trial = fighting(
        "Ural red 3, Yakutsk red 3, China green 5, Mongolia yellow 5, Siberia blue 1",
        red=sheet(("Ural", "Siberia", 2), ("Yakutsk", "Siberia", 2)),
        green=sheet(("China", "Siberia", 4)),
        yellow=sheet(("Mongolia", "Siberia", 4)),
    )
    win(trial)
    assert armies(trial) == [4, 4, 4, 0]
    roll(trial, (2, 5, 2), (6, 6), (6, 5))
    assert armies(trial) == [4, 4, 2, 0]
    roll(trial, (1, 1, 2), (1, 2))
    assert armies(trial) == [3, 4, 2, 0]
    while trial.world.columns:
        roll(trial, (6, 5, 1)[-len(trial.world.columns) :])
    assert (trial.world.owner["Siberia"], trial.world.units["Siberia"]) == ("red", 3)


def test_all_at_once_asks_the_gm_nothing_more():
    trial = clash()
    trial.tap(GM, "Resolve all")
    trial.let_the_app_roll()
    assert (trial.waiting(), trial.world.columns) == ([], [])


@pytest.mark.parametrize("ties", [True, False])
def test_each_result_that_can_be_entered_has_faces_that_give_it(ties):
    for picks in [
        (a, b) for a in ("Invader wins", "Garrison wins") for b in ("Invader wins", "Garrison wins")
    ]:
        trial = mass(3, 3, 3)
        trial.world.settings.attacker_wins_ties = ties
        trial.answer(GM, "roll")
        questions, faces = trial.question(Roll).step.outcomes(trial.world, "dice"), {}
        for question, pick in zip(questions, picks, strict=True):
            faces |= question.choices[pick]
        trial.roll(faces[0], faces[1], faces[2])
        assert armies(trial)[:2] == [3 - (pick == "Garrison wins") for pick in picks]
    trial = clash()
    trial.answer(GM, "roll")
    (question,) = trial.question(Roll).step.outcomes(trial.world, "dice")
    trial.roll(*question.choices["Blue from Siberia"].values())
    assert armies(trial) == [5, 1, 1]


def test_a_roll_says_how_likely_it_was_and_whose_luck_it_was():
    trial = invasion(1, 1)
    roll(trial, (1, 2))
    rolled, report = trial.play.say.lines[-2:]
    assert rolled.chance == report.chance == pytest.approx(56 / 144)
    assert [(luck.owner, luck.expected, luck.actual) for luck in rolled.luck] == [
        ("red", pytest.approx(88 / 144), 0),
        ("blue", pytest.approx(56 / 144), 1),
    ]


def typed(trial, winner, *losses):
    trial.answer(GM, BattleResult(winner=winner, losses=[{"units": lost} for lost in losses]))


def test_c26_a_typed_result_wipes_out_the_losing_side_and_allies_go_on_to_the_spoils():
    trial = mass(6, 5, 9)
    trial.answer(GM, "result")
    with pytest.raises(RuleError, match="at least 1"):
        typed(trial, 0, 6, 0, 9)
    typed(trial, 0, 2, 3, 4)
    assert (armies(trial), battle_in_hand(trial)) == ([4, 2, 0], "Spoils of Siberia")


def test_c26_after_a_draw_the_survivors_fight_on():
    trial = invasion(6, 5)
    trial.answer(GM, "result")
    with pytest.raises(RuleError, match="two sides"):
        typed(trial, None, 6, 5)
    typed(trial, None, 2, 2)
    assert (armies(trial), battle_in_hand(trial)) == ([4, 3], "Invasion of Siberia")


def test_c26_while_a_clash_waits_for_the_table_only_what_depends_on_it_waits_too():
    trial = fighting(
        "Ural red 6, Siberia blue 3, China green 3, Peru red 9, Brazil blue 1, Venezuela blue 1",
        red=sheet(("Ural", "Siberia", 5), ("Peru", "Brazil", 8), surge=("Brazil", "Venezuela")),
        blue=sheet(("Siberia", "Ural", 2)),
        green=sheet(("China", "Siberia", 2)),
    )
    trial.tap(GM, "/Fight it on the table")
    assert battle_in_hand(trial) == "Invasion of Brazil"
    roll(trial, (6, 1))
    assert trial.world.owner["Brazil"] == "red"
    assert all(question.agenda.title for question in trial.waiting())
    assert (len(trial.world.columns), list(trial.world.surges)) == (3, ["red"])
    while not isinstance(trial.waiting()[0].step, TakeResult):
        trial.step_bots({})
    typed(trial, 0, 1, 0)
    while trial.world.parked:
        trial.step_bots({})
    assert (armies(trial), battle_in_hand(trial)) == ([4, 2, 1], "Mass invasion of Siberia")


def test_c26_a_battle_called_off_goes_back_to_the_dice():
    trial = invasion(5, 1)
    trial.tap(GM, "/Fight it on the table")
    while not isinstance(trial.waiting()[0].step, TakeResult):
        trial.step_bots({})
    trial.answer(GM, "dice")
    assert "/Fight it on the table" not in [button.key for button in trial.form(GM).buttons()]
    win(trial)
    assert (position(trial.world), trial.world.parked, trial.waiting()) == (
        "Ural red 1, Siberia red 5",
        {},
        [],
    )


def test_16_the_odds_of_rival_invaders_say_that_they_are_shared():
    def footnote(trial):
        (forecast,) = [
            b for b in battle_blocks(fronts(trial.world)[0].line_up(trial.world)) if isinstance(b, Forecast)
        ]
        return forecast.work_out().footnote

    assert "together" in footnote(mass(3, 3, 1))
    assert "together" not in footnote(invasion(3, 1))
