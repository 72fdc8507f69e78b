from collections import Counter

import pytest

from referee.engine.asks import Decision, Roll
from referee.engine.blocks import Forecast, Row, walk
from referee.engine.world import GM
from referee.games.registry import game_named
from referee.kit.game import Setup
from tests.games.ayla.helpers import (
    score,
)
from tests.support.trial import Trial


def tool(name):
    game = game_named(f"ayla/{name}")
    world, steps = game.start(Setup([], game.preset().settings))
    return Trial(game, world, *steps)


def test_the_tray_counts_hits():
    tray = tool("hits")
    tray.tap(GM, "Dice/4", "Hits on/1–4", "Roll 4d10")
    tray.roll([4, 5, 10, 1])
    assert "2 hits from 4 dice" in tray.said()


@pytest.mark.parametrize("ambush", [False, True])
def test_the_tray_fights_a_whole_melee_with_odds_and_retreats(ambush):
    tray = tool("melee")
    tray.tap(
        GM,
        "attackers/heavy cavalry",
        "defenders/heavy infantry",
        "Bonuses/Ito attacks",
        *["Bonuses/Ambush"] * ambush,
    )
    assert any(isinstance(block, Forecast) for block in tray.form(GM).blocks)
    tray.tap(GM, "Roll")
    assert tray.question(Roll, GM).ask.pools[0].scores == (6 if ambush else 4)
    score(tray, 1, 1)
    saved = tray.play.state.dump()
    assert tray.game.load(saved, None).dump() == saved
    rows = [block for block in walk(tray.question(Decision).step.shows(tray.world)) if isinstance(block, Row)]
    assert [row.detail for row in rows] == ["1 MC · hits on 1–4", "1 MI · hits on 1–3"]
    tray.tap(GM, "Retreat/Defender")
    assert "The attacker beats the defender, with 1 medium cavalry left. Defender retreats." in tray.said()
    assert not any(word in tray.said() for word in ("camp", "field", "rear", "red"))
    tray.tap(GM, "Roll")
    assert Counter(pool.count for pool in tray.question(Roll).ask.pools) == {3: 2}


def test_the_tray_rolls_crossings_unrest_and_outlaws():
    tray = tool("crossing")
    tray.tap(GM, "Second crossing")
    tray.roll(6)
    assert "hung on the border" in tray.said()

    tray = tool("unrest")
    tray.tap(GM, "Level now/3", "Gifts/+10", "Players who roll for desertion/2", "Roll")
    tray.roll(61)
    tray.roll(6, 1)
    assert "Unrest rises to 4" in tray.said() and "Desertion: player 2 loses 2 stands" in tray.said()

    tray = tool("outlaws")
    tray.tap(GM, "/3 provinces")
    tray.roll(15)
    assert "appear in the capital" in tray.said()
