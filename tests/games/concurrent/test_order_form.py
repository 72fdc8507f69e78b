from random import Random

import pytest

from referee.boards.shipped import shipped_board
from referee.engine.blocks import Forecast, Row, Text, walk
from referee.engine.errors import Refusal, RuleError
from referee.engine.forms import edited
from referee.games.concurrent.rules.orders import Orders
from referee.games.concurrent.rules.sheet import Sheet
from referee.screens.screen import InHand
from tests.games.concurrent.helpers import new_game, ordering, sheet

START = "Ural red 5, Ukraine red 1, Siberia blue 2, China blue 2, Yakutsk blue 1"
PLACED = ("Each tap places/All", "@Ural")
CARDS = list(shipped_board("world").at)


def locked(trial, *taps):
    trial.tap("red", *taps, "Lock")
    return trial.play.questions()[0].given


def test_an_attack_takes_three_taps_and_locking_one():
    trial = ordering(START)
    trial.tap("red", *PLACED)
    assert locked(trial, "@Ural", "@Siberia", "Send 4") == sheet(("Ural", "Siberia", 4), deploy={"Ural": 3})


def test_everybody_goes_unless_told_otherwise_and_a_second_target_splits_the_column():
    written = locked(ordering(START), *PLACED, "@Ural", "@Siberia", "@Ural", "@China")
    assert written == sheet(("Ural", "Siberia", 4), ("Ural", "China", 3), deploy={"Ural": 3})


def test_a_surge_takes_two_taps_and_goes_with_its_attack():
    trial = ordering(START)
    trial.tap("red", *PLACED, "@Ural", "@Siberia", "Surge on", "@Yakutsk", "Or at most/2")
    form = trial.form("red")
    assert [(a.target, a.text, a.dashed) for a in form.arrows] == [
        ("Siberia", "7", False),
        ("Yakutsk", "2", True),
    ]
    assert [token.text for token in form.scene.spots["Ural"].tokens] == ["5", "+3"]
    trial.tap("red", "More attacks", "Ural to Siberia/Change", "Ural to Siberia/Cancel", "@Ural", "@Siberia")
    assert locked(trial).surge is None


def test_taking_a_deployment_back_shrinks_the_attack_that_used_it():
    taps = (*PLACED, "@Ural", "@Siberia", "Deploy", "Ural/−", "@Ukraine")
    assert locked(ordering(START), *taps) == sheet(("Ural", "Siberia", 6), deploy={"Ural": 2, "Ukraine": 1})


@pytest.mark.parametrize(
    ("taps", "rule", "cause"),
    [
        (("@Ural", "Lock"), "5", "2 units to place"),
        ((*PLACED, "@Ural", "@Yakutsk"), "6", "not adjacent"),
        ((*PLACED, "@Ukraine"), "6", "no enemy"),
        ((*PLACED, "Deploy", "@Ural"), "5", "Every unit is placed"),
    ],
)
def test_an_illegal_tap_is_refused_with_its_rule(taps, rule, cause):
    with pytest.raises(RuleError, match=cause) as refused:
        ordering(START).tap("red", *taps)
    assert refused.value.rule == rule


def test_the_sheet_says_why_the_income_is_what_it_is_and_trades_a_set_at_a_tap():
    trial = ordering(START, {"red": CARDS[:3]})
    trial.tap("red", "/Trade one of each")
    row = next(b for b in trial.form("red").blocks if isinstance(b, Row) and b.label == "New units")
    assert (row.value, row.why) == ("7", "(2 held + 2 in the largest empire) ÷ 3 = 1, raised to 3. Cards +4.")
    assert locked(trial, *PLACED) == sheet(sets=[CARDS[:3]], deploy={"Ural": 7})


def test_odds_are_against_the_garrison_on_the_map_whatever_its_owner_has_locked():
    trial = ordering(START)
    trial.answer("blue", sheet(deploy={"Yakutsk": 1, "Siberia": 2}))
    trial.tap("red", *PLACED, "@Ural", "@Siberia", "Send 1")
    (forecast,) = (block for block in walk(trial.form("red").blocks) if isinstance(block, Forecast))
    assert forecast.work_out().attacker == pytest.approx((88 / 144) ** 2)


def slip(deploy="", attacks="", surge=""):
    trial = ordering(START)
    trial.drafts["red"] = {"paper": True, "tab": "Type"}
    trial.drafts["red"] |= {"slip deploy": deploy, "slip attacks": attacks, "slip surge": surge}
    return trial


def test_c19_a_slip_is_typed_as_written_and_everybody_is_told_what_was_trimmed():
    trial = slip("ura 2", "ural sib 5, ural > chi 5", "sib yak")
    cut = "Ural to China is cut from 5 to 1: 1 must stay at home."
    assert cut in [block.text for block in trial.form("red").blocks if isinstance(block, Text)]
    trial.tap("red", "Lock")
    trial.answer("blue", Sheet(paper=True))
    trial.answer("gm", "reveal")
    assert f"Red's slip: {cut}" in trial.said()
    assert (trial.world.units["Ural"], trial.world.surges["red"].target) == (2, "Yakutsk")


def test_a_typed_slip_can_be_touched_up_on_the_map():
    written = locked(slip("ural 3", "ural sib 2"), "Attack", "@Ural", "@China")
    assert written == sheet(("Ural", "Siberia", 2), ("Ural", "China", 5), deploy={"Ural": 3}, paper=True)


def test_an_unreadable_slip_is_not_locked():
    with pytest.raises(Refusal, match="could be Ural or Ukraine"):
        locked(slip("u 3"))


@pytest.mark.parametrize("seed", range(6))
def test_whatever_is_tapped_and_corrected_a_sheet_that_offers_to_lock_is_legal(seed):
    rng, trial = Random(seed), new_game(3, seed=seed)
    while trial.world.turn < 1:
        trial.step_bots({})
    world, draft, locks = trial.world, {"paper": seed == 0}, 0
    world.hands["red"] = CARDS[: seed + 2]
    for _ in range(150):
        if rng.random() < 0.05:
            world.put(rng.choice(CARDS), rng.choice(world.seats), rng.choice([1, 2, 30]))
        buttons = [b for b in Orders().form(world, "red", draft).ready(draft).buttons() if not b.refusal]
        for button in buttons:
            if button.answer is not None:
                Orders().check(world, "red", button.answer)
                Orders().receipt(world, "red", button.answer)
                locks += 1
        draft = edited(draft, rng.choice(buttons).edit)
    assert locks


def warnings(trial, seat="red"):
    blocks = walk(trial.form(seat).blocks)
    return [block.text for block in blocks if isinstance(block, Text) and block.tone == "warning"]


def test_c14_an_attack_that_loses_its_deployment_says_so_until_it_has_it_back():
    trial = ordering("Ural red 1, China blue 4, Siberia blue 1")
    trial.tap("red", "Each tap places/All", "@Ural", "@Ural", "@China", "Deploy", "Ural/−")
    assert warnings(trial) == ["Ural to China is cut from 3 to 2: 1 must stay at home."]
    assert trial.form("red").press("Attack").detail == "1 cut"
    trial.tap("red", "Attack")
    assert len(warnings(trial)) == 1
    trial.tap("red", "Deploy", "Ural/+")
    assert not warnings(trial)
    assert trial.form("red").press("Lock").answer.attacks[0].units == 3


def test_c14_nothing_else_leaves_the_sheet_in_silence():
    trial = ordering("Ural red 2, China blue 4, Siberia blue 1, Siam blue 1")
    trial.tap("red", "Each tap places/All", "@Ural", "@Ural", "@China", "@Ural", "@Siberia")
    assert warnings(trial) == ["Ural to China is cut from 4 to 2, to make this attack."]
    trial.tap("red", "Surge on", "@China", "More attacks")
    assert not warnings(trial)
    trial.tap("red", "Ural to Siberia/Change", "Ural to Siberia/Cancel")
    assert warnings(trial) == ["The surge is cancelled with the attack that it went on from."]


def test_the_list_has_the_targets_first_and_the_players_own_countries_apart():
    trial = ordering(START)
    trial.tap("red", *PLACED, "@Ural")
    listed = InHand("", "red", "orders", trial.form("red")).listed
    assert [heading for heading, _ in listed] == sorted(heading for heading, _ in listed)
    assert {"China", "Siberia"} <= {place.label for heading, place in listed if not heading}
    assert [place.label for heading, place in listed if heading == "Your own"] == ["Ural"]
