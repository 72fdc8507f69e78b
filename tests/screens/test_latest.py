"""“Just now” keeps the lines that matter."""

from random import Random

import pytest
from markupsafe import escape

from referee.engine.events import Lost, Noted, Placed
from referee.engine.narration import Line
from referee.engine.world import GM
from referee.games.ayla.rules.unrest import Desertion
from referee.games.ayla.settings import WORST_UNREST
from referee.phones.regions import regions
from referee.screens.latest import MOST_LINES, weightiest
from referee.table import taps
from referee.table.opening import open_tool
from tests.support.positions import arrange, bot_move, play_until, start


def test_a08_a_weighty_line_outlasts_any_number_of_later_ones_and_a_viewers_own_come_first():
    warning = Line(text="Trimmed.", event=Noted(kind="warning"), seats=["red"])
    placed = [Line(text=f"{n}", event=Placed(owner="blue", place="bay", count=n)) for n in range(20)]
    lost = [Line(text=s, event=Lost(owner=s, count=1), seats=[s]) for s in ["green", *["blue"] * 12]]
    shown = weightiest([warning, *lost, *placed], "green")
    assert shown[:2] == [warning, lost[0]] and len(shown) == MOST_LINES
    assert lost[0] not in weightiest([warning, *lost, *placed], "blue")


def test_a08_every_players_desertion_roll_and_deserter_is_shown(table):
    game = start(table, "ayla", 4)
    play_until(table, game, lambda sitting: sitting.world.turn == 1)

    def troubled(world):
        world.unrest = WORST_UNREST
        with table.sitting(game) as sitting:
            return [Desertion(), *sitting.state.agendas[0].steps]

    arrange(table, game, troubled)
    said, screen = table.log(game, None, 1)[0].lines, table.screen(game, GM)
    deserters, rolls = [x.text for x in said if x.kind == "lost"], [x.text for x in said if x.dice]
    shown = [line.text for line in screen.latest]
    assert deserters and len(rolls) >= 4 and set(deserters) <= set(shown)
    assert len(shown) >= min(MOST_LINES, len(deserters) + len(rolls))
    assert len(shown) + screen.unshown == len(said)


def test_a08_a_melee_fought_to_the_end_shows_its_last_losses_and_its_result_and_counts_the_rest(table):
    game = open_tool(table, "ayla/melee")
    sides = {side: ["heavy cavalry"] * 2 for side in ("attackers", "defenders")}
    table.submit(game, GM, table.screen(game, GM).in_hand.id, sides)
    taps.tap(table, game, GM, table.screen(game, GM).in_hand.id, "To the end")
    said, screen = table.log(game, None, 1)[0].lines, table.screen(game, GM)
    kinds = [line.kind for line in screen.latest]
    assert kinds.count("exchange") == 1 and "battle" in kinds and screen.unshown
    last_round = said[max(n for n, line in enumerate(said) if line.dice) :]
    assert [line.text for line in screen.latest] == [line.text for line in last_round]
    assert len(screen.latest) + screen.unshown == len(said)


def test_a08_what_is_struck_from_a_paper_slip_outlasts_the_rest_of_the_reveal(table):
    game, rng = start(table, "concurrent", 6, ["paper"]), Random(1)
    play_until(table, game, lambda sitting: sitting.world.turn == 1)
    table.submit(game, "red", table.screen(game, "red").in_hand.id, {"paper": True})
    while not any(line.kind == "reveal" for line in table.log(game, None, 1)[0].lines):
        assert bot_move(table, game, rng)
    said = table.log(game, None, 1)[0].lines
    struck = [line.text for line in said if line.kind == "warning"]
    assert struck and len(said) > MOST_LINES
    assert set(struck) <= {line.text for line in table.screen(game, GM).latest}


@pytest.mark.parametrize("rules", ["ayla", "risk"])
def test_a_player_reads_how_their_own_battle_ended_above_their_next_step(table, rules):
    game, rng = start(table, rules, 3), Random(1)
    for _ in range(600):
        bot_move(table, game, rng)
        last = table.log(game, None, 1)[0]
        ended = [line for line in last.lines if line.kind == "battle" and last.actor in line.seats]
        if ended and any(line.dice for line in last.lines):
            screen = table.screen(game, last.actor)
            if screen.in_hand and screen.in_hand.form.places and not screen.shows:
                break
    assert screen.outcome.text == ended[-1].text and screen.outcome.dice
    form = regions(screen, "")["form"]
    assert form.index(escape(ended[-1].text)) < form.index("data-in-hand")
    others = [GM, None, *(seat.seat for seat in screen.seats if seat.seat != last.actor)]
    assert not any(table.screen(game, viewer).outcome for viewer in others)
    table.undo(game, GM, table.screen(game, GM).undo[0])
    assert ended[-1].text not in regions(table.screen(game, last.actor), "")["form"]
