"""The engine by itself, with steps that belong to no game."""

import pytest

from referee.engine.asks import Decision
from referee.engine.errors import Refusal, RuleError
from referee.engine.play import parse
from referee.engine.state import load_state
from referee.engine.step import Errand, Park, Step
from referee.engine.world import GM, Player, World
from tests.support.trial import Trial


class Pot(World):
    most: int = 5
    told: list[str] = []


class Bid(Step[Pot]):
    def asks(self, world):
        bids = {seat: Decision(seat, "bid", int, sealed=True) for seat in world.seats}
        return {**bids, "reveal": Decision(GM, "reveal", bool, last=True)}

    def check(self, world, key, answer):
        if key != "reveal" and answer > world.most:
            raise RuleError("1", "Too much.")

    def resolve(self, world, answers, say):
        world.told += [f"{key} {answer}" for key, answer in answers.items()]
        return [Bid()]


class Tell(Step[Pot]):
    word: str
    needs: str = ""

    def waits(self, world):
        return world.locked(self.needs)

    def asks(self, world):
        return {"go": Decision("red", self.word, bool)}

    def resolve(self, world, answers, say):
        world.told.append(self.word)
        return []


class Haggle(Step[Pot]):
    def asks(self, world):
        return {
            "red": Decision("red", "offer", int),
            "both": Decision(GM, "deal", int, instead_of=("red", "blue")),
        }

    def resolve(self, world, answers, say):
        world.told += answers
        return [self]


class Lower(Errand[Pot]):
    def asks(self, world):
        return {"most": Decision(GM, "limit", int)}

    def resolve(self, world, answers, say):
        world.most = answers["most"]
        return []


class Interrupt(Lower):
    def reschedule(self, world, answer, steps, say):
        return [Tell(word="first"), *steps]


def trial(*steps):
    return Trial(
        None, Pot(players=[Player(seat="red", name="Anna"), Player(seat="blue", name="Ben")]), *steps
    )


def asked(played):
    return [question.ask.what for question in played.waiting()]


def test_a_reveal_opens_last_and_gets_the_answers_in_the_order_asked():
    played = trial(Bid())
    played.answer("blue", 2)
    assert asked(played) == ["bid"]
    played.answer("red", 1)
    played.answer(GM, True)
    assert played.world.told == ["red 1", "blue 2", "reveal True"]


def test_an_errand_hands_back_a_spoiled_answer_to_its_owner_alone():
    played = trial(Bid())
    played.answer("red", 5)
    played.answer("blue", 1)
    played.play.run_errand(Lower(), 3)
    assert [question.key for question in played.waiting()] == ["red"]
    assert ("Too much" in played.said("red"), played.said("blue")) == (True, "")


def test_an_errand_that_puts_another_step_in_front_starts_it_afresh():
    played = trial(Bid())
    played.answer("red", 1)
    played.play.run_errand(Interrupt(), 5)
    assert (asked(played), played.play.state.agendas[0].answers) == (["first"], {})


def test_a_parked_battle_holds_up_only_what_touches_it_and_survives_a_save():
    parked = Park(title="Ford", places=["ford"], steps=[Tell(word="battle")])
    played = trial(parked, Tell(word="elsewhere"), Tell(word="end", needs="ford"), Tell(word="next"))
    assert asked(played) == ["elsewhere", "battle"]
    played.answer("red", True)
    assert asked(played) == ["battle"]
    played.play.state = load_state(Pot, played.play.state.dump(), {})
    played.answer("red", True)
    assert (asked(played), played.world.parked) == (["end"], {})


def test_a_short_cut_is_never_waited_for_and_needs_no_other_answer():
    played = trial(Haggle())
    played.answer("red", 1)
    (question,) = played.play.questions()
    played.play.decide(question.short_cut, 2)
    assert played.world.told == ["red", "both"]


@pytest.mark.parametrize("sent", [True, "3", 3.5, None, [3]])
def test_an_answer_of_another_type_is_not_coerced(sent):
    with pytest.raises(Refusal, match="not in the right form"):
        parse(int, sent)
