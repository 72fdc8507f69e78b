import pytest

from referee.engine.asks import Decision
from referee.engine.battles import BattleResult
from referee.engine.blocks import walk
from referee.engine.errors import Refusal, RuleError
from referee.engine.world import GM
from referee.games.ayla.rules.movement import ToMove
from referee.games.ayla.rules.orders import END
from referee.games.ayla.rules.turn import NewTurn
from referee.games.miniatures.steps import TakeResult
from tests.games.ayla.helpers import (
    at,
    attacking,
    hang,
    is_moving,
    moving,
    order,
    position,
    victories,
)


def result(game, **facts):
    """Play terrain selection out, if there is one, and give the result."""
    while not (found := [q for q in game.waiting() if isinstance(q.step, TakeResult)]):
        question = game.waiting()[-1]
        if isinstance(question.ask, Decision):
            game.play.decide(question, question.step.improvise(game.world, question.key, game.rng))
        else:
            game.play.roll(question, game.chance)
    game.play.decide(found[0], BattleResult(**facts) if facts else "dice")


def test_y38_a_table_battle_freezes_its_places_while_the_rest_goes_on_and_the_turn_waits():
    world = position(Ash="red 2 HC, 1 MI", Ayla="red 1 MI", Bay="blue 1 HI, 1 P")
    game = moving(world, ToMove(seat="blue"), NewTurn())
    order(game, "Ash", "Bay", "2 HC", how="table")
    game.roll(1)
    for origin, target in (("Ash", "Alder"), ("Ayla", "Ash")):
        with pytest.raises(RuleError) as caught:
            order(game, origin, target)
        assert caught.value.rule == "Y38"
    order(game, "Ayla", "Alder")
    game.play.roll(game.waiting()[0], game.chance)
    for _ in world.seats:
        game.play.decide(game.waiting()[0], END)
    assert world.turn == 1
    result(game, winner=0, losses=[{"1": 2}, {"0": 1}], retreats={1: "Bor"})
    assert (at(game, "Bay"), at(game, "Bor"), victories(game)) == ("red 1 HC, 1 MI", "blue 1 MI", [1, 0])
    while world.turn == 1:
        game.step_bots({})
    assert not world.parked and not world.battles


@pytest.mark.parametrize(
    ("facts", "ends", "won"),
    [
        ({"winner": 1, "losses": [{"0": 1}, {}], "retreats": {0: "Ash"}}, ("red 1 MC", "blue 1 HI"), [0, 1]),
        ({"winner": None, "losses": [{}, {"0": 1}]}, ("red 1 HC", "blue 1 MI"), [0, 0]),
        ({"winner": None, "losses": [{"0": 3}, {"0": 2}]}, ("red", "blue"), [0, 0]),
        ({"winner": None, "losses": [{"0": 3}, {}]}, ("red", "blue 1 HI"), [0, 0]),
        ({"winner": 0, "losses": [{}, {"0": 2}]}, ("red", "red 1 HC"), [1, 0]),
    ],
)
def test_y38_a_typed_result_is_carried_into_the_campaign(facts, ends, won):
    game = attacking(position(Ash="red 1 HC", Bay="blue 1 HI"), how="typed")
    with pytest.raises(Refusal):
        result(game, winner=0, losses=[{"0": 3}, {}])
    result(game, **facts)
    assert ((at(game, "Ash"), at(game, "Bay")), victories(game)) == (ends, won)
    assert is_moving(game)


def test_an_ambush_can_be_typed_in_and_its_briefing_says_who_was_crossing():
    game = moving(hang(position(Ash="red 1 HI"), "blue", "Bay", "Ash", "2 MI"))
    order(game, "Ash", "Ash|Bay", do="ambush", how="typed")
    briefing = game.question(Decision, GM).step.engagement.briefing(game.world)
    assert [(army.side, army.strength) for army in briefing.armies] == [("defender", 25), ("invader", 20)]
    assert any("Ambush" in note for note in briefing.notes)
    result(game, winner=0, losses=[{}, {"0": 1}], retreats={1: "Bay"})
    assert (at(game, "Ash"), at(game, "Bay"), game.world.hung) == ("red 1 HI", "blue 1 MI", {})


def test_a_table_battle_that_is_called_off_goes_back_to_the_dice():
    game = attacking(position(Ash="red 1 HC", Bay="blue 1 MI"), how="table")
    result(game)
    game.roll([1, 9, 9], [9])
    assert at(game, "Bay") == "red 1 HC" and not game.world.parked


def preview(game):
    return "\n".join(
        " ".join(getattr(block, part, "") for part in ("text", "label", "value", "detail")).strip()
        for block in walk(game.form(GM).blocks)
    )


@pytest.mark.parametrize(("winner", "loser"), [("Red", "Blue"), ("Blue", "Red")])
def test_c01_y38_a_beaten_side_with_no_retreat_is_lost(winner, loser):
    game = attacking(position(Ash="red 1 HI", Bay="blue 1 HI"), how="typed")
    game.tap(GM, f"Winner/{winner}", f"{loser}: retreat/No retreat", "Preview")
    assert f"{loser} loses 2 of 2 Wiped out" in preview(game)
    game.tap(GM, "Apply")
    assert not game.world.forces(loser.lower()) and at(game, "Bay") == f"{winner.lower()} 1 HI"


def test_c02_y38_a_draw_offers_no_retreat_and_says_that_the_attacker_goes_back():
    game = attacking(position(Ash="red 1 HI", Bay="blue 1 HI"), how="typed")
    with pytest.raises(RuleError, match="Only the beaten side"):
        result(game, winner=None, losses=[{}, {}], retreats={1: "Bor"})
    game.tap(GM, "Winner/Red", "Blue: retreat/Bor", "Winner/A draw")
    assert not [button for button in game.form(GM).buttons() if "retreat" in button.key]
    game.tap(GM, "Preview")
    assert "Retreat: Ash" in preview(game) and "Retreat: Bor" not in preview(game)
    game.tap(GM, "Apply")
    assert [at(game, place) for place in ("Ash", "Bay", "Bor")] == ["red 1 HI", "blue 1 HI", "blue"]
