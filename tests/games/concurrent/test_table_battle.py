"""A result that is typed in: the preview, the log and the new position agree, and every choice counts."""

import re
from collections import Counter
from random import Random

import pytest

from referee.engine.blocks import Choices, Group, Row, Text, walk
from referee.engine.errors import RuleError
from referee.engine.events import BattleEnded
from referee.engine.world import GM
from referee.games.concurrent.screens.view import scene_of
from referee.games.concurrent.umpire.tray_battle import DrawUp
from tests.games.concurrent.helpers import fighting, sheet, win

KINDS = ("invasion", "clash", "mass invasion", "two columns", "spoils")


def typing(kind, rng, least=1):
    """At the result form of one battle, with nothing to follow it."""
    a, b, c, d = (rng.randint(least, 9) for _ in range(4))
    second = "red" if kind == "two columns" else "green"
    position = f"Ural red {a + 1}, Siam {second} {b + 1}, India yellow {c + 1}, China blue {d + 1}"
    sheets = {"red": sheet(("Ural", "China", a), *[("Siam", "China", b)] * (second == "red"))}
    if kind == "clash":
        sheets["blue"] = sheet(("China", "Ural", d))
    if kind in ("mass invasion", "spoils"):
        sheets |= {"green": sheet(("Siam", "China", b)), "yellow": sheet(("India", "China", c))}
    trial = fighting(position, {"march_on": rng.random() < 0.5}, **sheets)
    if kind == "spoils":
        win(trial)
    trial.tap(GM, "/Type in the result")
    trial.play.state.agendas[0].steps[1:] = [DrawUp()]
    return trial


def group(form, title):
    return next(block.blocks for block in form.blocks if isinstance(block, Group) and block.title == title)


def winners(trial):
    return next(b.buttons for b in trial.form(GM).blocks if isinstance(b, Choices) and b.label == "Winner")


def strengths(world):
    return Counter({seat: world.strength(seat) for seat in world.seats})


def fill_in(trial, rng):
    trial.tap(GM, rng.choice(winners(trial)).key)
    for _ in range(rng.randint(0, 4)):
        trial.tap(GM, rng.choice([b.key for b in trial.form(GM).buttons() if b.key[0].isdigit()]))


def test_c03_the_loser_is_said_to_lose_everything_and_is_asked_for_no_losses():
    trial = fighting("Ural red 6, China blue 2", red=sheet(("Ural", "China", 5)))
    trial.play.state.agendas[0].steps.append(DrawUp())
    trial.tap(GM, "/Type in the result", "Winner/Red from Ural")
    assert not [button for button in trial.form(GM).buttons() if button.key.startswith("1/")]
    trial.tap(GM, "Preview")
    assert Row("Blue in China", "loses 2 of 2", "Wiped out", owner="blue") in trial.form(GM).blocks
    trial.tap(GM, "Apply")
    assert "Losses: Red from Ural 0, Blue in China 2." in trial.said()


@pytest.mark.parametrize("kind", KINDS)
def test_c03_the_preview_the_log_and_the_position_agree(kind):
    rng, applied = Random(kind), 0
    for _ in range(40):
        trial = typing(kind, rng)
        fill_in(trial, rng)
        if trial.form(GM).actions[0].refusal:
            continue
        trial.tap(GM, "Preview")
        form, before, said = trial.form(GM), strengths(trial.world), len(trial.play.say.lines)
        trial.tap(GM, "Apply")
        result, *lines = trial.play.say.lines[said:]
        promised = Counter()
        for row in (block for block in form.blocks if isinstance(block, Row)):
            lost, size = map(int, re.findall(r"\d+", row.value))
            assert f"{row.label} {lost}" in result.text
            assert (row.detail == "Wiped out") == (lost == size)
            promised[row.owner] += lost
        (end,) = [line.event for line in lines if isinstance(line.event, BattleEnded)]
        assert before - strengths(trial.world) == +promised == end.losses
        assert (end.winner is None) == (form.blocks[0].text == "A draw")
        assert [block.text for block in group(form, "What will happen")] == [line.text for line in lines]
        spots = scene_of(trial.world).spots
        held = group(form, "On the board afterwards")
        assert "China" in [row.label for row in held]
        assert all(row.detail == " · ".join(spots[row.label].notes) for row in held)
        applied += 1
    assert applied > 20


# One player's two columns merge as they move in, so it is all one which of them lost a unit.
@pytest.mark.parametrize("kind", [kind for kind in KINDS if kind != "two columns"])
def test_every_winner_and_every_loss_on_offer_leads_to_a_position_of_its_own(kind):
    def ending(*keys):
        trial = typing(kind, Random(5), 2)
        trial.tap(GM, *keys, "Preview", "Apply")
        return repr((trial.world.owner, trial.world.units, trial.world.columns))

    endings = []
    for winner in winners(typing(kind, Random(5), 2)):
        trial = typing(kind, Random(5), 2)
        trial.tap(GM, winner.key)
        more = [button.key for button in trial.form(GM).buttons() if button.key.endswith("/units/+")]
        endings += [ending(winner.key), *(ending(winner.key, key) for key in more)]
    assert len(set(endings)) == len(endings) >= 7


def test_c26_a_draw_that_leaves_one_side_standing_is_refused():
    trial = typing("invasion", Random(1))
    trial.tap(GM, "Winner/A draw", "1/All")
    assert any(isinstance(block, Text) and block.tone == "warning" for block in walk(trial.form(GM).blocks))
    with pytest.raises(RuleError, match="two sides"):
        trial.tap(GM, "Preview")


def test_invaders_win_together_though_their_first_column_is_lost():
    trial = typing("mass invasion", Random(1))
    trial.tap(GM, winners(trial)[0].key, "0/All", "1/All", "Preview", "Apply")
    assert trial.world.owner["China"] == "yellow"
