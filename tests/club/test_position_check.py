"""Taking a position's unchanged parts from the one before refuses just what loading it whole would."""

import json
from random import Random

import pytest
from pydantic_core import to_json

from referee.club.position_check import PositionCheck
from referee.games.registry import GAMES
from tests.support.games import start_short
from tests.support.positions import bot_move

GONE = object()


def slots(value):
    """Every place in a document where a value stands."""
    for key in list(value) if isinstance(value, dict) else range(len(value)):
        yield value, key
        if isinstance(value[key], dict | list):
            yield from slots(value[key])


def spoilt(position, rng):
    saved = json.loads(position)
    holder, key = rng.choice(list(slots(saved)))
    was = holder[key]
    # Python takes 1, 1.0 and True to be equal.
    lookalikes = [float(was), int(was), bool(was)] if isinstance(was, int) else []
    holder[key] = rng.choice([GONE, None, -1, 10**6, "dragons", [], {}, {"a": 1}, *lookalikes * 3])
    if holder[key] is GONE:
        del holder[key]
    return to_json(saved)


def fault(load, position):
    try:
        load(position)
    except Exception as error:
        return repr(error)
    return None


@pytest.mark.parametrize("rules", GAMES)
def test_a_spoilt_position_gets_the_verdict_that_it_would_get_alone(table, rules):
    game, rng = start_short(table, rules), Random(1)
    for _ in range(4):
        bot_move(table, game, rng)
    with table.sitting(game) as sitting:
        before, last = (table.journal.entry(game, sitting.row.entries - n).snapshot for n in (1, 0))
        running, verdicts = PositionCheck(sitting.game, sitting.board), []
        for _ in range(100):
            position = spoilt(last, rng)
            running.check(before)
            verdicts.append(fault(running.check, position))
            assert verdicts[-1] == fault(PositionCheck(sitting.game, sitting.board).check, position)
            assert verdicts[-1] or not fault(sitting.load, position)
    assert 5 < verdicts.count(None) < 80


def test_a_part_that_stays_is_checked_against_one_that_changes(table):
    with table.sitting(start_short(table, "ayla")) as sitting:
        saved, running = json.loads(sitting.head.snapshot), PositionCheck(sitting.game, sitting.board)
    world = saved["world"]
    world["settings"]["own_troops"] = [{"name": "archers", "short": "A", "price": 10, "dice": 1}]
    next(iter(world["provinces"].values()))["stands"] = ["archers"]
    running.check(to_json(saved))
    world["settings"]["own_troops"] = []
    with pytest.raises(ValueError, match="have no archers"):
        running.check(to_json(saved))
