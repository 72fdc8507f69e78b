"""The stock errands in a game with no map, which none of ours is."""

from random import Random

import pytest

from referee import kit
from referee.kit.errands import Newcomer
from referee.kit.match import usual_setup
from referee.kit.testing import conformance


class Inn(kit.World):
    gone: list[str] = []

    def is_out(self, seat):
        return seat in self.gone


class Toast(kit.Sealed[Inn, bool]):
    waits_for_reveal = False

    def if_absent(self, world, key):
        return False

    def check_answer(self, world, key, answer):
        if answer and world.turn == 3:
            raise kit.Refusal("The third round is dry.")

    def show(self, world, page: kit.Page[bool]):
        return kit.Form("Drink?", [], [page.submit_if_legal("Yes", True), page.submit("No", False)])

    def carry_out(self, world, answers, say):
        world.turn += 1
        if world.turn < 6:
            return [Toast()]
        Close().end(world, say)
        return []


class Close(kit.EndGame[Inn]):
    reveals = True

    def outlook(self, world):
        return "The first to sit down wins."

    def end(self, world, say):
        world.winners = world.seats[:1]
        say("Time, please.", event=kit.Won(winners=world.winners))


class Enter(kit.PlayerArrives[Inn]):
    def free_seats(self, world):
        return [*world.gone, *world.free_colours()[: 4 - len(world.players)]]

    def terms(self, world):
        return "They get a stool."

    def take_in(self, world, seat, places, say):
        world.gone = [other for other in world.gone if other != seat]
        return []


class Go(kit.PlayerLeaves[Inn]):
    def playing(self, world):
        return super().playing(world)[1:]

    def terms(self, world):
        return "Their stool is free."

    def carry_out(self, world, answer, say):
        world.gone.append(answer)
        say(f"{world.name(answer)} goes home.")
        return []


GAME = kit.Game(
    name="inn",
    title="The inn",
    blurb="",
    icon="flag",
    world=Inn,
    start=lambda setup: (Inn(players=setup.players, turn=1), [Toast()]),
    view=lambda world, seat, look: kit.View(f"Round {world.turn}"),
    players=range(2, 5),
    dice=False,
    errands=lambda world, seat: [Enter(), Go(), Close()] if seat == kit.GM else [],
)

# With no bot, preset, setting, rule, die or map, it is also the barest game that the suite must take.
TestInn = conformance(GAME)


@pytest.fixture
def match():
    return kit.Match(GAME, GAME.begin(usual_setup(GAME, Random(1), 3)), listening=True)


def test_a_newcomer_takes_the_first_free_colour_and_is_asked_at_once(match):
    match.play.run_errand(Enter(), Newcomer(name="  Ida \t Lupino "))
    assert match.play.say.lines[-1].text == "Ida Lupino joins the game as yellow."
    assert [question.ask.seat for question in match.waiting()] == ["red", "blue", "green", "yellow"]


def test_a_seat_that_was_left_is_offered_under_its_last_holders_name_and_is_taken_over(match):
    match.play.run_errand(Go(), "blue")
    colours = Enter().form(match.world, "answer", {}).blocks[1]
    assert [button.label for button in colours.buttons] == ["Blue's", "Yellow"]
    match.play.run_errand(Enter(), Newcomer(name="Ida", seat="blue"))
    assert [player.name for player in match.world.players] == ["Red", "Ida", "Green"]


@pytest.mark.parametrize(
    ("newcomer", "cause"),
    [
        (Newcomer(name="Ida", seat="red"), "colour that nobody has"),
        (Newcomer(name="Ida", places=["cellar"]), "can't be given"),
        (Newcomer(name=" "), "Give the new player a name"),
    ],
)
def test_an_unfit_newcomer_changes_nothing(newcomer, cause, match):
    before = match.play.state.dump()
    with pytest.raises(kit.Refusal, match=cause):
        match.play.run_errand(Enter(), newcomer)
    assert match.play.state.dump() == before


def test_the_last_player_who_was_waited_for_leaves_and_the_game_goes_on(match):
    for _ in range(2):
        match.step_bots({})
    match.play.run_errand(Go(), "green")
    assert match.world.turn == 2


def test_an_ending_that_reveals_secrets_asks_first_and_leaves_nothing_to_play(match):
    (end,) = Close().form(match.world, "answer", {}).actions
    assert "reveal" in end.confirm
    match.play.run_errand(Close(), end.answer)
    assert (match.world.winners, match.waiting()) == (["red"], [])
