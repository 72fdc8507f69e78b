"""Somebody who taps at random, corrections included, never breaks a game or a screen."""

import logging
import re
from random import Random

import pytest

from referee.engine import blocks
from referee.engine.errors import Refusal
from referee.engine.world import GM
from referee.games.registry import all_tools, game_named
from referee.phones.regions import regions
from referee.table import switches, taps
from referee.table.opening import open_tool
from tests.support.games import start_short
from tests.support.positions import bot_move

# What the console's one bundled font can show.
BEYOND_THE_FONT = re.compile("[^\n -~\u00a0-\u017f\u0370-\u04ff\u2013-\u2026\u2212]")
RAW = re.compile(r"\bNone\b|[{}]|\[['\"]|\w\|\w|\b[a-z]+_[a-z]+\b|object at 0x")


@pytest.fixture(autouse=True)
def no_fault_is_logged(caplog):
    yield
    faults = [record for record in caplog.get_records("call") if record.levelno >= logging.ERROR]
    assert not faults, logging.Formatter().format(faults[0])


def words_and_rules(screen):
    form = screen.in_hand.form if screen.in_hand else None
    things = [*blocks.walk([*screen.stage, *screen.shows, *screen.panels, *(form.blocks if form else [])])]
    things += [*screen.latest, *screen.chores, screen]
    things += [button for thing in things for button in getattr(thing, "buttons", [])]
    things += [form, *form.buttons()] if form else []
    fields = ("text", "label", "detail", "why", "prompt", "caption", "headline", "title", "confirm")
    words = [getattr(thing, name, "") for thing in things for name in fields]
    refusals = [thing.refusal for thing in things if getattr(thing, "refusal", None)]
    cited = " ".join(getattr(thing, "rule", "") for thing in [*things, *refusals])
    return [*words, *map(str, refusals)], cited.split()


def check_screen(table, game, viewer):
    screen = table.screen(game, viewer, uncovered=True)
    words, cited = words_and_rules(screen)
    assert not [
        text for text in words if BEYOND_THE_FONT.search(text) or RAW.search(text.removeprefix("None"))
    ]
    for rule in set(cited):
        rules, _, number = rule.rpartition(":")
        known = [rule.number for rule in game_named(rules or screen.rules.partition("/")[0]).rules]
        assert number in known
    return screen


def tap_at_random(table, game, viewer, rng):
    """One tap on the form in hand. True if it was an answer that was taken."""
    hand = check_screen(table, game, viewer).in_hand
    if hand is None or hand.locked:
        return False
    buttons = [button for button in hand.form.buttons() if not button.refusal]
    assert buttons or hand.errand, f"Nothing can be tapped at “{hand.form.prompt}”"
    answers = [button for button in buttons if button.answer is not None]
    if not buttons:
        return False
    button = rng.choice(answers if answers and rng.random() < 0.3 else buttons)
    fields = {
        b.name: rng.choice(["3", "", "Zoë <b>", "-1"])
        for b in blocks.walk(hand.form.blocks)
        if isinstance(b, blocks.Field)
    }
    try:
        taps.tap(table, game, viewer, hand.id, button.key, fields if rng.random() < 0.3 else {})
    except Refusal:
        return False
    return button.answer is not None


@pytest.mark.parametrize("seed", [1, 2])
def test_f17_random_taps_and_corrections_in_any_phase_leave_a_game_that_can_be_finished(game, table, seed):
    played, rng, answered, corrected = start_short(table, game.name), Random(seed), 0, 0
    for turn in range(70):
        with table.sitting(played) as sitting:
            question = next((q for q in sitting.questions() if not q.answered), None)
        if question is None:
            break
        seat = question.ask.seat
        if turn % 4 == 3 and (errands := table.screen(played, GM).errands):
            taps.take_up(table, played, GM, errands[0].id)
            corrected += sum(tap_at_random(table, played, GM, rng) for _ in range(4))
            taps.take_up(table, played, GM, "")
        elif any(tap_at_random(table, played, seat, rng) for _ in range(6)):
            answered += 1
        else:
            bot_move(table, played, rng, "random")
        if turn % 5 == 0:
            switches.use_table_dice(table, played, turn % 15 == 5)
            assert regions(check_screen(table, played, seat if seat != GM else None), "/seat/key")
    while bot_move(table, played, rng):
        pass
    assert check_screen(table, played, None).verdict
    assert answered and (corrected or game.name == "terrain")


@pytest.mark.parametrize("tool", [tool.name for tool in all_tools()])
@pytest.mark.parametrize("table_dice", [False, True])
def test_every_tool_of_the_tray_rolls_and_logs_its_dice(tool, table_dice, table):
    tray, rng = open_tool(table, tool), Random(3)
    switches.use_table_dice(table, tray, table_dice)
    for _ in range(100):
        tap_at_random(table, tray, GM, rng)
    assert [line for logged in table.log(tray, None, 200) for line in logged.lines if line.dice]
