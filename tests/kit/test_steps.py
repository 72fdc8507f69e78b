from typing import Generic, TypeVar

import pytest
from pydantic import Field

from referee.engine.blocks import Text
from referee.engine.dice import D6, Pool
from referee.engine.errors import Refusal, RuleError
from referee.engine.forms import Form
from referee.engine.narration import Say
from referee.engine.play import Play
from referee.engine.state import Agenda, State
from referee.engine.step import dump_step, load_step
from referee.engine.world import GM, Model, Player, World
from referee.kit.correction import Correction, Statement
from referee.kit.facts import Count, entry
from referee.kit.facts_form import Change
from referee.kit.inputs import number
from referee.kit.page import DraftModel, Page
from referee.kit.steps import Decide, GameStep, Sealed
from referee.kit.tray import Tool

X = TypeVar("X")


class Market(World):
    gold: dict[str, int] = {"red": 3, "blue": 0}


class Bid(Model):
    gold: int


class BidDraft(DraftModel):
    gold: int = Field(1, alias="gold bid")


class OfSeat(GameStep[Market]):
    seat: str = "red"

    def applies(self, world):
        return world.gold[self.seat] > 0

    def instead(self, world, say):
        say("Nothing to pay with.")
        return []


class Paying(OfSeat, Decide[Market, X], Generic[X]):
    def ask(self, world):
        return self.decision(self.seat, "bid")


class Pay(Paying[Bid], saved_as="market.Pay"):
    key = "bid"

    def check_answer(self, world, answer):
        if answer.gold > world.gold[self.seat]:
            raise RuleError("1", "Too dear.")

    def carry_out(self, world, answer, say):
        world.gold[self.seat] -= answer.gold
        return [self]


@Pay.add_form
def pay_form(step, world, page: Page[Bid, BidDraft]) -> Form:
    gold = page.draft.gold
    return Form(
        "Bid.", [number("Gold", gold, page.sets("gold"))], [page.submit_if_legal("Pay", Bid(gold=gold))]
    )


@OfSeat.add_public
def paying_blocks(step, world):
    return [Text(step.seat)]


class Auction(Sealed[Market, Bid], saved_as="market.Auction"):
    def carry_out(self, world, answers, say):
        world.winners = [max(answers, key=lambda seat: answers[seat].gold)]
        return []


class Correct(Correction[Market], saved_as="market.Correct"):
    def facts(self, world, at):
        return [Count(world.name(seat), entry("gold", world.gold, seat), most=9) for seat in world.seats]

    def describe(self, world):
        return [Statement(seat, f"{world.name(seat)}'s gold", str(n)) for seat, n in world.gold.items()]

    def faults(self, world):
        return ["There are only ten coins."] if sum(world.gold.values()) > 10 else []


def playing(*steps):
    world = Market(players=[Player(seat="red", name="Anna"), Player(seat="blue", name="Ben")])
    play = Play(State(world, [Agenda(list(steps))]), Say())
    play.settle()
    return play, world


def test_a_step_asks_for_the_answer_that_its_type_names_through_any_generic_base():
    play, _ = playing(Pay())
    assert [(question.key, question.ask.answer) for question in play.questions()] == [("bid", Bid)]


def test_a_step_that_no_longer_applies_asks_nothing_and_does_something_else_instead():
    play, world = playing(Pay(), Auction())
    play.run_errand(Correct(), Change(fact="gold/red", value=0))
    assert play.say.lines[-1].text == "Nothing to pay with."
    assert [question.key for question in play.questions()] == world.seats


@pytest.mark.parametrize(
    ("stored", "bid", "legal"), [({}, 1, True), ({"gold bid": 4}, 4, False), ({"gold bid": []}, 1, True)]
)
def test_a_form_gets_a_typed_draft_and_edits_it_under_its_stored_keys(stored, bid, legal):
    _, world = playing(Pay())
    form = Pay().form(world, "bid", stored)
    assert form.blocks[0].buttons[1].edit == {"gold bid": bid + 1}
    assert (form.actions[0].answer, form.actions[0].refusal is None) == (Bid(gold=bid), legal)
    assert Pay().shows(world) == [Text("red")]


def test_sealed_answers_wait_for_the_reveal_which_is_not_among_them():
    play, world = playing(Auction())
    for question, gold in zip(play.questions(), (1, 2), strict=True):
        play.decide(question, Bid(gold=gold))
    (reveal,) = [question for question in play.questions() if not question.answered]
    assert reveal.ask.seat == GM and world.winners is None
    play.decide(reveal, Auction().form(world, reveal.key, {}).actions[0].answer)
    assert world.winners == ["blue"]


def test_a_correction_logs_its_difference():
    play, world = playing(Pay())
    play.run_errand(Correct(), Correct().form(world, "answer", {}).blocks[1].buttons[1].answer)
    assert [line.text for line in play.say.lines] == ["The GM corrects Ben's gold. Now 1."]


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"fact": "gold/blue", "value": 8}, "ten coins"),
        ({"fact": "gold/red", "value": 10}, "out of range"),
        ({"fact": "gold/red", "value": True}, "out of range"),
        ({"fact": "gold/pink", "value": 1}, "isn't in this game"),
        ({"at": "Ural", "fact": "gold/red", "value": 1}, "isn't in this game"),
    ],
)
def test_a_correction_that_is_not_on_offer_or_breaks_an_invariant_changes_nothing(change, cause):
    play, world = playing(Pay())
    with pytest.raises(Refusal, match=cause):
        play.run_errand(Correct(), Change(**change))
    assert world.gold == {"red": 3, "blue": 0}


class Handful(Tool[World, int], saved_as="market.Handful"):
    last: int = 1

    def pools(self, world):
        return [Pool(GM, "Dice", D6, self.last, "handful")]

    def read(self, world, rolled, say):
        say(f"{sum(rolled.throws[0].faces)} in all.")


class Sixes:
    def roll(self, key, pool):
        return [6] * pool.count


def test_a_tool_rolls_what_was_chosen_reads_it_and_asks_again():
    play, _ = playing(Handful())
    play.decide(play.questions()[0], 3)
    (question,) = play.questions()
    assert load_step(dump_step(question.step)) == question.step
    play.roll(question, Sixes())
    assert play.say.lines[-1].text == "18 in all."
    assert play.questions()[0].step == Handful(last=3)
