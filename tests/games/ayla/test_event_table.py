from fractions import Fraction

import pytest
from pydantic import ValidationError

from referee.engine.asks import Roll
from referee.engine.blocks import Row, walk
from referee.engine.events import Noted
from referee.games.ayla.game import GAME
from referee.games.ayla.rules.event_table import OMENS
from referee.games.ayla.rules.fortune import RollEvent
from referee.games.ayla.rules.orders import Order, crossing_number
from referee.games.ayla.rules.outlaws import Outlaws
from referee.games.ayla.rules.turn import NewTurn
from referee.games.ayla.rules.unrest import Gifts
from referee.games.ayla.settings import PRESETS, AylaSettings
from tests.games.ayla.helpers import at, campaign, events, income, moving, order, position, score, trial


def table_of(**effects):
    rows = [
        {"low": 1, "high": 2, "results": ["A wonder"], "effects": effects},
        {"low": 3, "high": 6, "results": ["Nothing happens"]},
    ]
    return {"name": "Wonders", "dice": "d6", "rows": rows}


def after_event(effects, settings=None, **places):
    game = trial(
        position(settings={"event_table": table_of(**effects)} | (settings or {}), **places), RollEvent()
    )
    game.roll(1)
    return game.world


def test_y46_no_preset_has_a_table_and_without_one_a_turn_opens_with_income():
    assert {preset.settings.event_table for preset in PRESETS.values()} == {None}
    assert trial(position(), NewTurn()).question(Roll).ask.what == "income"


def test_y46_a_turn_opens_with_the_roll_which_everybody_is_told_with_its_chance():
    game = trial(position(settings={"event_table": OMENS}), NewTurn())
    game.roll([1, 3])
    line = game.play.say.lines[-1]
    assert line.text == "Omens and seasons: Locusts strip the barley. This turn: −15 gold to every income."
    assert (line.event, line.rule, line.readable_by(None)) == (Noted(kind="fortune"), "Y46", True)
    assert line.chance == pytest.approx(3 / 36) and "4 on 2d6" in line.why
    rows = [block for block in walk(GAME.view(game.world, "red", {}).panels) if isinstance(block, Row)]
    assert {("Locusts strip the barley", ""), ("6–8 · A quiet season", "44.4%")} <= {
        (row.label, row.value) for row in rows
    }
    assert game.question(Roll).ask.what == "income"


def test_y46_an_event_ends_with_its_turn_and_outlasts_a_table_that_is_taken_away():
    world = after_event({"crossings": -2})
    world.settings = AylaSettings()
    assert world.effect("crossings") == -2
    assert trial(world, NewTurn()).world.effect("crossings") == 0


@pytest.mark.parametrize(("gold", "collected"), [(15, 85), (-15, 55), (-200, 0)])
def test_y46_gold_is_added_to_income_which_never_falls_below_nothing(gold, collected):
    assert income(after_event({"gold": gold})) == collected


@pytest.mark.parametrize(
    ("level", "face", "shift", "after"), [(2, 30, 1, 3), (5, 30, 1, 6), (5, 99, 2, 6), (2, 1, -3, 1)]
)
def test_y46_unrest_moves_after_its_roll_and_stays_on_its_track(level, face, shift, after):
    world = after_event({"unrest": shift}, {"unrest_starts": level})
    assert world.unrest == level
    game = trial(world, Gifts())
    game.roll(face)
    assert game.world.unrest == after


def test_y46_unrest_moves_after_the_drop_from_the_worst_level_too():
    assert trial(after_event({"unrest": 1}, {"unrest_starts": 6}), Gifts()).world.unrest == 5


def test_y46_crossings_add_to_both_numbers_and_to_a_kingdoms_bonus_but_leave_roads_alone():
    bonus = {"kingdom_bonuses": [{"kingdom": "Ayla", "crossings": 1}]}
    world = after_event({"crossings": -3}, bonus, Ayla="red 1 HI")
    world.roads = ["Alder|Ayla"]
    ways = [("cross", "Ash"), ("go on", "Ash"), ("cross", "Alder")]
    assert [crossing_number(world, Order(do=do, origin="Ayla", target=to)) for do, to in ways] == [5, 3, 10]
    game = moving(world)
    order(game, "Ayla", "Ash")
    game.roll(6)
    assert at(game, "Ash|Ayla") == "red 1 HI"
    assert "+1 for the kingdom and −3 for the event" in game.play.say.lines[-1].why


def test_y46_bands_come_in_nobodys_pay_whether_they_walk_in_or_fight():
    game = trial(after_event({"outlaws": 2}, {"guided_outlaws": True}, Bor="blue 1 MI"), Outlaws())
    game.draw("Ayla")
    game.roll(20)
    game.draw("Bor")
    game.roll(20)
    game.answer("blue", "dice")
    score(game, 1, 0)
    assert [at(game, place) for place in ("Ayla", "Bor")] == ["outlaws 1 MC, 2 MI"] * 2
    assert not any(province.sponsors for province in game.world.provinces.values())
    assert "'s pay." not in game.said("red").replace("nobody's pay.", "") and events(game, Noted)


def test_y46_a_minus_sends_the_cheapest_bands_home():
    world = after_event({"outlaws": -2}, Ash="outlaws 1 MC", Alder="outlaws 1 HC", Bay="outlaws 1 MI")
    game = trial(world, Outlaws())
    assert [at(game, place) for place in ("Ash", "Alder", "Bay")] == ["red", "outlaws 1 HC", "blue"]


@pytest.mark.parametrize(
    ("table", "cause"),
    [
        (table_of(rain=1), "changes “rain”, and AYLA can change gold, unrest, crossings or outlaws"),
        (table_of(outlaws=7), "outlaws \\+7; the most is 6"),
        (table_of() | {"dice": "d8"}, "no row gives a result for 7–8"),
        (
            table_of() | {"columns": ["A", "B"], "rows": [{"low": 1, "high": 6, "results": ["a", "b"]}]},
            "only one column",
        ),
    ],
)
def test_a_table_that_ayla_cannot_play_is_refused_with_the_cause(table, cause):
    with pytest.raises(ValidationError, match=cause):
        AylaSettings(event_table=table)


def test_the_shipped_table_has_every_effect_and_bots_play_under_it():
    assert {effect for row in OMENS.rows for effect in row.effects} == set(GAME.table_effects)
    assert OMENS.chance_of("A quiet season") == Fraction(16, 36)
    match = campaign(3, listening=True, event_table=OMENS, turn_limit=6)
    match.play_out()
    assert events(match, Noted).count(Noted(kind="fortune")) == match.world.turn == 6
