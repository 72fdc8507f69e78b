"""The balance bench on the console, beside a live game."""

import re

import pytest

from tests.support.positions import start


@pytest.mark.long
def test_a_run_with_a_changed_setting_is_watched_stopped_and_compared_while_a_game_goes_on(
    host, phone, console
):
    with host.table() as table:
        start(table, "aggression", modes=["computer", "phone"])
    host.start()
    ben, gm = phone().join("Ben"), console().open("/bench")
    gm.tap("Aggression", "Quick", "Regions on a new map: −", "5,000", "Run")
    gm.sees("Regions on a new map: 11 (usually 12)")
    gm.sees(re.compile(r"[1-9][\d,]* of 5,000 games"))

    ben.tap("Go second")
    ben.sees("Anna places")

    gm.tap("Stop")
    gm.sees("Stopped early")
    gm.tap("Regions on a new map: −", "100", "Run")
    gm.sees("Regions on a new map: 10 (usually 12)")
    # The workers give way to everything else on the machine, so wait for them by stages.
    for stage in (r"[2-9]\d", r"[5-9]\d", r"[89]\d"):
        gm.sees(re.compile(rf"Findings|{stage} of 100 games"))
    gm.sees(re.compile(r"Findings"))
    gm.sees(re.compile(r"Spreads troops evenly[\s\S]*% to \d+%, from 34 games[\s\S]*was \d"))
