"""Somebody who taps at random, corrections included, never breaks a game or a screen."""

import re
from random import Random
from typing import Any

from referee.drawing.icons import art_of
from referee.engine.blocks import walk
from referee.engine.errors import Refusal
from referee.engine.world import GM
from referee.games.registry import game_named
from referee.kit.testing.faults import DeadEnd, require
from referee.kit.testing.stored_games import bot_move, fields_of, finish, next_question, open_buttons
from referee.kit.testing.subject import Check, Subject
from referee.phones.regions import regions
from referee.screens.screen import Screen
from referee.table import switches, taps
from referee.table.opening import open_tool
from referee.table.table import Table

_BEYOND_THE_FONT = re.compile("[^\n -~\u00a0-\u017f\u0370-\u04ff\u2013-\u2026\u2212]")
"""The console has one bundled font."""
_RAW = re.compile(r"\bNone\b|[{}]|\[['\"]|\w\|\w|\b[a-z]+_[a-z]+\b|object at 0x")
_WORDED = ("text", "label", "detail", "why", "prompt", "caption", "headline", "title", "confirm")


def checks(subject: Subject) -> list[Check]:
    found: list[Check] = [f17_random_taps_and_corrections_in_any_phase_leave_a_game_that_can_be_finished]
    return [*found, every_tool_of_the_tray_rolls_and_logs_its_dice] if subject.game.tools else found


def _things_on(screen: Screen) -> list[Any]:
    form = screen.in_hand.form if screen.in_hand else None
    things: list[Any] = [
        *walk([*screen.stage, *screen.shows, *screen.panels, *(form.blocks if form else [])])
    ]
    things += [*screen.latest, *screen.chores, *screen.errands, screen]
    things += [button for thing in things for button in getattr(thing, "buttons", [])]
    return [*things, form, *form.buttons()] if form else things


def check_screen(table: Table, game: str, viewer: str | None) -> Screen:
    """Its words are fit to show, and its icons and the rules that it cites exist."""
    screen = table.screen(game, viewer, uncovered=True)
    things = _things_on(screen)
    refusals = [thing.refusal for thing in things if getattr(thing, "refusal", None)]
    for text in {*(getattr(thing, name, "") for thing in things for name in _WORDED), *map(str, refusals)}:
        require(not _BEYOND_THE_FONT.search(text), f"The console's font can't show “{text}”")
        require(not _RAW.search(text.removeprefix("None")), f"This looks like code: “{text}”")
    for name in {getattr(thing, "icon", "") for thing in things}:
        art_of(name)
    for rule in {rule for thing in [*things, *refusals] for rule in getattr(thing, "rule", "").split()}:
        rules, _, number = rule.rpartition(":")
        book = game_named(rules or screen.rules.partition("/")[0]).rules
        require(any(known.number == number for known in book), f"There is no rule {rule}")
    return screen


def _tap_at_random(table: Table, game: str, viewer: str, rng: Random) -> bool:
    """One tap on the form in hand. True if it was an answer that was taken."""
    hand = check_screen(table, game, viewer).in_hand
    if hand is None or not (buttons := open_buttons(hand)):
        if hand and not hand.locked and not hand.errand:
            raise DeadEnd(f"Nothing can be tapped at “{hand.form.prompt}”")
        return False
    answers = [button for button in buttons if button.answer is not None]
    button = rng.choice(answers if answers and rng.random() < 0.3 else buttons)
    fields = {name: rng.choice(["3", "", "Zoë <b>", "-1"]) for name in fields_of(hand)}
    try:
        taps.tap(table, game, viewer, hand.id, button.key, fields if rng.random() < 0.3 else {})
    except Refusal:
        return False
    return button.answer is not None


def f17_random_taps_and_corrections_in_any_phase_leave_a_game_that_can_be_finished(subject: Subject) -> None:
    table = subject.table()
    for seed in (1, 2):
        game, rng, answered, corrected = subject.start(table), Random(seed), 0, 0
        for turn in range(70):
            with table.sitting(game) as sitting:
                if (question := next_question(sitting)) is None:
                    break
            seat = question.ask.seat
            if turn % 4 == 3 and (errands := table.screen(game, GM).errands):
                taps.take_up(table, game, GM, errands[0].id)
                corrected += sum(_tap_at_random(table, game, GM, rng) for _ in range(4))
                taps.take_up(table, game, GM, "")
            elif any(_tap_at_random(table, game, seat, rng) for _ in range(6)):
                answered += 1
            else:
                bot_move(table, game, rng, "random")
            if turn % 5 == 0:
                switches.use_table_dice(table, game, turn % 15 == 5)
                regions(check_screen(table, game, seat if seat != GM else None), "/seat/key")
        finish(table, game, rng)
        check_screen(table, game, None)
        subject.met(answered, "an answer that random taps could give")
        subject.met(corrected or not subject.corrects_a_board, "a correction that random taps could make")


def check_tool(table: Table, name: str) -> None:
    for table_dice in (False, True):
        tray, rng = open_tool(table, name), Random(3)
        switches.use_table_dice(table, tray, table_dice)
        before = table.row(tray).entries
        for _ in range(100):
            _tap_at_random(table, tray, GM, rng)
        logged = table.log(tray, None, table.row(tray).entries - before)
        require(any(line.dice for one in logged for line in one.lines), f"{name} logs no dice")


def every_tool_of_the_tray_rolls_and_logs_its_dice(subject: Subject) -> None:
    table = subject.table()
    for tool in subject.game.tools:
        check_tool(table, tool.name)
