"""One short game between bots, watched closely: what it asks, what it says, and where its secrets go."""

from collections import Counter
from dataclasses import dataclass, field
from random import Random
from typing import Any

from referee.engine.asks import Ask, Decision, Draw, Roll
from referee.engine.narration import Line
from referee.engine.play import Question
from referee.engine.world import CLUB
from referee.kit.game import BoardWorld
from referee.kit.match import Match, SeededDice
from referee.kit.testing.faults import DeadEnd
from referee.kit.testing.holdings import Holding, holdings_between

Owners = dict[str, str | None]

_MOST_ANSWERS = 200_000
_FORKS_OF_A_KIND = 6


@dataclass
class Survey:
    match: Match[Any]
    answers: list[tuple[Owners, list[Line], Owners]] = field(default_factory=list)
    """For each answer after the set-up: who held what before, the lines said, and who held what after."""
    rolls: bool = False
    players_roll: bool = False
    """Whether a player, and not only the GM, was asked for dice or cards."""
    secrets: set[tuple[str, str]] = field(default_factory=set)
    """Each kind of secret that was asked for, with its step's name."""
    holdings: dict[Holding, str] = field(default_factory=dict)
    """Each with the name of the step that led to it."""


def secrecy(ask: Ask) -> str:
    """The kind of secret that an ask is, if any."""
    if ask.sealed:
        return "sealed answer"
    if not ask.secret or ask.seat == CLUB:
        return ""
    return "secret form" if isinstance(ask, Decision) else f"secret {type(ask).__name__.lower()}"


def survey(match: Match[Any]) -> Survey:
    found, forks = Survey(match), Counter[str]()
    lines, held, habits = match.play.say.lines, _owners(match, {}), {match.world.seats[0]: "random"}
    for _ in range(_MOST_ANSWERS):
        if not (waiting := match.waiting()):
            return found
        question, step = waiting[0], waiting[0].step.saved_as
        found.rolls = found.rolls or isinstance(question.ask, Roll)
        if question.ask.seat in match.world.seats and not isinstance(question.ask, Decision):
            found.players_roll = True
        if kind := secrecy(question.ask):
            found.secrets.add((kind, step))
            if question.ask.seat in match.world.seats and forks[step] < _FORKS_OF_A_KIND:
                forks[step] += 1
                found.holdings = dict.fromkeys(_led_to(match, question, forks[step]), step) | found.holdings
        said, begun = len(lines), match.world.turn > 0
        match.step_bots(habits)
        before, held = held, _owners(match, held)
        if begun:
            found.answers.append((before, lines[said:], held))
    raise DeadEnd("The bots can't finish the game")


def _owners(match: Match[Any], before: Owners) -> Owners:
    """A place that is still being fought over stays its last owner's."""
    scene = match.game.view(match.world, None, {}).scene
    if scene is None or not isinstance(match.world, BoardWorld):
        return {}
    contested = {*scene.battles, *(arrow.target for arrow in scene.arrows)}
    return {
        place: None if spot.struck else spot.owner or (before.get(place) if place in contested else None)
        for place, spot in scene.spots.items()
        if place in match.world.board.at
    }


def _led_to(match: Match[Any], question: Question, seed: int) -> list[Holding]:
    """If two answers are told alike in public, then whatever they leave different is a secret."""
    one, other = (_fork(match, Random(f"{seed} {way}")) for way in range(2))
    told = [[line for line in fork.play.say.lines if line.to is None] for fork in (one, other)]
    if told[0] != told[1] or one.game.totals(one.world) != one.game.totals(other.world):
        return []
    ask = question.ask
    # A decision may well be carried out in silence, so then the room's view must agree too.
    if isinstance(ask, Decision) and one.game.view(one.world, None, {}) != one.game.view(
        other.world, None, {}
    ):
        return []
    return list(
        holdings_between(one.world, other.world, ask.seat, [*ask.deck] if isinstance(ask, Draw) else [])
    )


def _fork(match: Match[Any], rng: Random) -> Match[Any]:
    """A copy in which the first question is answered by chance, and the rest of its step as in any copy."""
    game, board = match.game, match.world.board if isinstance(match.world, BoardWorld) else None
    fork = Match(game, game.load(match.play.state.dump(), board), listening=True)
    question = fork.waiting()[0]
    if isinstance(question.ask, Decision):
        fork.play.decide(question, game.bot_answer(fork.world, question.step, question.key, rng, "random"))
    else:
        fork.play.roll(question, SeededDice(rng))
    while (waiting := fork.waiting()) and waiting[0].step is question.step and question.answered:
        fork.step_bots({})
    return fork
