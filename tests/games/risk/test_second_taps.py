"""What a second tap would land on, and words that a newcomer must be able to follow."""

import pytest

from referee.engine.blocks import Choices, Row, walk
from referee.games.risk.umpire.corrections import Correct
from tests.games.risk.helpers import WIN, correct, play


def layout(form):
    rows = [block for block in walk(form.blocks) if isinstance(block, Choices | Row) and block.buttons]
    return [[button.label for button in row.buttons] for row in rows]


def test_b02_ending_the_attacks_is_never_where_the_last_or_the_next_phase_is_ended():
    table = play("reinforcement", points=1, Ural="red 4", China="blue 1")
    table.tap("red", "@Ural", "Infantry/+1")
    feet = []
    for key in ("To battle", "@Ural", "End attacks", "End turn"):
        feet.append([button.label for button in table.form("red").actions])
        table.tap("red", key)
    assert feet == [["To battle"], [], ["Back"], ["End turn"]]


def test_b02_spending_the_last_point_moves_no_button():
    table = play("reinforcement", points=3, Iceland="red 2")
    table.tap("red", "@Iceland")
    before = layout(table.form("red"))
    table.tap("red", "Infantry/All")
    assert layout(table.form("red")) == before


@pytest.mark.parametrize("army", ["3", "6, 2 cavalry", "20, 1 general"])
def test_b02_no_button_that_chooses_a_party_turns_into_another(army):
    table = play("fortification", Ural=f"red {army}", China="red 1")
    table.tap("red", "@Ural", "@China")
    form = table.form("red")
    for key in [
        button.key for button in form.buttons() if button not in form.actions and button.key[0] != "@"
    ]:
        table.tap("red", key)
        assert layout(table.form("red")) == layout(form)


@pytest.mark.parametrize(
    "key", ["HQ/Here", "Cities/+", "Cannon/Down", "Cannon/+ report", "Cavalry (5 strong)/− chip"]
)
def test_b02_no_correction_puts_its_opposite_under_the_finger(key):
    table = play(Ural="red 3, 1 cannon, 1 cavalry")
    before = layout(Correct().form(table.world, "fix", {"at": "Ural"}))
    assert layout(Correct().form(correct(table, "@Ural", key).world, "fix", {"at": "Ural"})) == before


def test_g06_an_attack_in_raided_land_names_whom_it_is_against():
    table = play(
        India="red 3",
        China="red 3",
        Siam="blue 2",
        raiders={"India": "blue 1 cavalry", "Siam": "red 1 cavalry"},
    )
    for taps, prompt in (
        (("@India", "@India"), "Attack Blue's raiders in India?"),
        (("@China", "@India"), "Attack Blue's raiders in India?"),
        (("@Siam", "@Siam"), "Attack Blue's garrison in Siam?"),
    ):
        table.tap("red", *taps)
        assert table.form("red").prompt == prompt
        table.tap("red", "Back")


def test_g06_a_detachments_figure_is_said_to_be_its_strength_and_everybody_is_all():
    table = play(Ural="red 2, 2 cavalry, 1 general", China="blue 1").attack("Ural", "China").throw(WIN)
    table.tap("red", "All")
    assert "1 infantry, the general and 2 cavalry (5 strong each)" in table.said()


def test_f21_placing_troops_one_by_one_counts_every_tap_and_spending_all_counts_one():
    table = play("reinforcement", points=9, Iceland="red 2")
    table.tap("red", "@Iceland")
    counting = {button.key for button in table.form("red").buttons() if button.counts}
    assert {"Infantry/+1", "Infantry/+5"} <= counting
    assert not {"Infantry/All", "Buy/Cavalry", "Greenland/Convert", "To battle"} & counting
