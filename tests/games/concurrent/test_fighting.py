"""Surges."""

import pytest

from tests.games.concurrent.helpers import battle_in_hand, fighting, position, roll, sheet, win

START = "Ural red 7, Siberia blue 1, Yakutsk blue 1"
SURGE = ("Siberia", "Yakutsk")


@pytest.mark.parametrize(("cap", "going"), [((), 5), ((2,), 2), ((99,), 5)])
def test_7_17_c14_all_but_one_surge_on_or_the_written_number_if_that_is_fewer(cap, going):
    trial = fighting(START, red=sheet(("Ural", "Siberia", 6), surge=SURGE + cap))
    win(trial)
    win(trial)
    assert position(trial.world) == f"Ural red 1, Siberia red {6 - going}, Yakutsk red {going}"


@pytest.mark.parametrize(("faces", "why"), [((1, 6), "was not taken"), ((6, 1), "must stay")])
def test_c15_a_surge_lapses_without_its_country_or_with_one_unit_there(faces, why):
    trial = fighting(START, red=sheet(("Ural", "Siberia", 1), surge=SURGE))
    roll(trial, faces)
    assert trial.waiting() == []
    assert why in trial.said()


def test_c15_c16_a_surge_goes_on_though_home_fell_and_meets_the_new_owner():
    trial = fighting(
        f"{START}, China green 3, Irkutsk green 3",
        red=sheet(("Ural", "Siberia", 6), surge=SURGE),
        green=sheet(("China", "Ural", 2), ("Irkutsk", "Yakutsk", 2)),
    )
    for _ in range(4):
        win(trial)
    assert "Red takes Yakutsk from Green." in trial.said()
    assert trial.world.owner["Ural"] == "green"


def test_c16_a_surge_into_your_own_conquest_lapses():
    orders = sheet(("Ural", "Siberia", 6), ("Irkutsk", "Yakutsk", 2), surge=SURGE)
    trial = fighting(f"{START}, Irkutsk red 3", red=orders)
    win(trial)
    win(trial)
    assert position(trial.world) == "Ural red 1, Siberia red 6, Yakutsk red 2, Irkutsk red 1"


def two_surges(target):
    trial = fighting(
        f"{START}, Kamchatka green 5, Irkutsk blue 1",
        red=sheet(("Ural", "Siberia", 6), surge=("Siberia", target or "Yakutsk")),
        green=sheet(("Kamchatka", "Yakutsk", 4), surge=("Yakutsk", target or "Siberia")),
    )
    win(trial)
    win(trial)
    return trial


def test_c17_surges_leave_together_and_opposed_ones_clash():
    trial = two_surges(None)
    assert (trial.world.units["Siberia"], trial.world.units["Yakutsk"]) == (1, 1)
    assert battle_in_hand(trial) == "Clash between Siberia and Yakutsk"
    win(trial)
    win(trial)
    assert (trial.world.units["Yakutsk"], trial.waiting()) == (5, [])


def test_17_surges_into_one_country_are_a_mass_invasion_with_spoils():
    trial = two_surges("Irkutsk")
    assert battle_in_hand(trial) == "Mass invasion of Irkutsk"
    win(trial)
    assert battle_in_hand(trial) == "Spoils of Irkutsk"
