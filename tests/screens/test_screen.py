"""What a screen holds, and what is kept in memory to make one."""

from random import Random

import pytest

from referee.drawing.hit import centre
from referee.engine.narration import Line
from referee.engine.world import GM
from referee.games.registry import GAMES
from referee.screens.latest import weightiest
from referee.screens.map_layers import focus
from referee.table import switches, taps
from tests.support.games import start_short
from tests.support.positions import bot_move, play_until, start


@pytest.mark.parametrize("rules", GAMES)
def test_a_screen_is_the_same_from_memory_as_from_the_disk_after_any_tap(table, rules):
    game, rng, edits = start_short(table, rules), Random(4), 0
    for turn in range(40):
        viewers = [GM, *(seat.seat for seat in table.screen(game, None).seats)]
        for viewer in viewers:
            hand = table.screen(game, viewer).in_hand
            buttons = hand.form.buttons() if hand and not hand.locked else []
            if offered := [b for b in buttons if b.answer is None and not b.refusal]:
                taps.tap(table, game, viewer, hand.id, rng.choice(offered).key)
                edits += 1
        if turn % 7 == 3:
            switches.show_odds(table, game, not table.row(game).odds)
        elif turn % 7 == 6 and (undo := table.screen(game, GM).undo):
            table.undo(game, GM, undo[0])
        elif not bot_move(table, game, rng):
            break
        remembered = [table.screen(game, viewer) for viewer in viewers]
        table.forget(game)
        assert [table.screen(game, viewer) for viewer in viewers] == remembered
    assert edits


def test_a_run_of_lines_cites_its_rule_once_and_keeps_every_sum():
    told = [("5", ""), ("5", ""), ("5", "2 + 3"), ("6", ""), ("5", "")]
    lines = [Line(text="Something", rule=rule, why=why) for rule, why in told]
    shown = weightiest(lines, None)
    assert [(line.rule, line.why) for line in shown] == [told[0], ("", ""), *told[2:]]
    assert [line.rule for line in lines] == list("55565")


def test_games_that_nobody_watches_leave_memory_the_least_used_first(table):
    watched, used, *others = games = [start(table, "terrain") for _ in range(9)]
    table.forget()
    table.watchers.add(watched, None, lambda: None)
    held = {}
    for game in games:
        for opened in (game, used):
            with table.sitting(opened) as sitting:
                assert held.setdefault(opened, sitting) is sitting
    for game, kept in ((watched, True), (others[-1], True), (others[0], False)):
        with table.sitting(game) as sitting:
            assert (sitting is held[game]) == kept


@pytest.mark.parametrize("rules", ["ayla", "concurrent", "risk"])
def test_a_small_map_closes_in_on_the_battle_whose_dice_are_being_typed(table, rules):
    game = start(table, rules, 3, table_dice=True)

    def typing(_):
        screen = table.screen(game, GM)
        return screen.in_hand and screen.in_hand.keypad and screen.scene.battles

    play_until(table, game, typing)
    screen = table.screen(game, GM)
    left, top, across, down = focus(screen, screen.board, screen.scene)
    x, y = centre(screen.board, screen.scene.battles[0].split("|")[0])
    assert left < x < left + across and top < y < top + down
    assert across * down < screen.board.width * screen.board.height
