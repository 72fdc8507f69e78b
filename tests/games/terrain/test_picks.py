from itertools import product

import pytest

from referee.engine.errors import Refusal, RuleError
from referee.engine.world import GM
from referee.games.terrain.game import GAME
from referee.games.terrain.umpire.corrections import CallOff, Correct
from referee.kit.facts_form import Change
from tests.games.terrain.helpers import claims, dealt, grid, lay, pick, pictures, step


@pytest.mark.parametrize(("column", "row"), list(product("ABC", "XYZ")))
def test_15_16_the_field_is_where_the_column_meets_the_row(column, row):
    trial = lay(dealt())
    cells, said = grid(trial), trial.said("blue")
    trial.tap("red", f"/Column {column}", "Lock in")
    assert trial.said("blue") == said
    trial.tap("blue", f"/Row {row}", "Lock in")
    assert step(trial).field.laid.card.id == cells[column + row]


@pytest.mark.parametrize(("seat", "line"), [("red", "X"), ("blue", "A"), ("red", ""), ("red", "AB")])
def test_15_the_invader_has_columns_and_the_defender_rows(seat, line):
    with pytest.raises(RuleError):
        lay(dealt()).answer(seat, line)


def test_t14_a_pick_can_change_until_both_are_locked():
    trial = lay(dealt())
    trial.answer("red", "A")
    trial.play.unlock(trial.play.questions()[0])
    assert step(pick(trial, "C", "Z")).field.cell == "CZ"


def test_17_the_winner_names_the_field_and_its_card_retires():
    trial = pick(lay(dealt()))
    trial.tap(GM, "/Boris won")
    trial.drafts["blue"] = {"name": "  Boris's   Folly "}
    trial.tap("blue", "Name the field")
    (fought,) = claims(trial).fought
    assert (fought.card, fought.name, fought.winner) == ("c1", "Boris's Folly", "Boris")
    assert trial.world.winners == ["blue"]
    assert GAME.view(trial.world, None, {}).headline == "Boris's Folly"


@pytest.mark.parametrize("name", ["", "  ", "x" * 61])
def test_17_a_name_is_neither_empty_nor_endless(name):
    trial = pick(lay(dealt()))
    trial.answer(GM, "invader")
    with pytest.raises(RuleError):
        trial.answer("red", name)


def test_t13_ten_cards_return_at_the_pick_and_the_last_retires_on_the_result():
    trial = lay(dealt())
    assert len(claims(trial).held["1"]) == 11
    pick(trial)
    assert claims(trial).held == {"1": ["c1"]} and not claims(trial).fought
    trial.answer(GM, "draw")
    assert not claims(trial).held
    trial.answer(GM, "No Man's Land")
    assert [(f.name, f.winner) for f in claims(trial).fought] == [("No Man's Land", "")]


def test_t13_an_unfought_or_abandoned_battle_gives_its_cards_back():
    unfought, abandoned = pick(lay(dealt())), dealt()
    unfought.answer(GM, "unplayed")
    abandoned.play.run_errand(CallOff(), True)
    for trial in (unfought, abandoned):
        assert not claims(trial).held and not claims(trial).fought and trial.world.winners == []


def test_the_gm_can_turn_a_chosen_field_round():
    trial = lay(dealt())
    turn_round = Change(fact="field", value="turn")
    with pytest.raises(Refusal, match="isn't in this game"):
        trial.play.run_errand(Correct(), turn_round)
    pick(trial).play.run_errand(Correct(), turn_round)
    assert pictures(step(trial).shows(trial.world))[0].laid.card.pieces[0].centre == (86, 38)
    trial.answer(GM, "draw")
    assert claims(trial).fought[0].turn == 180
