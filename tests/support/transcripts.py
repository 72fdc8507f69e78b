"""A seeded bot game written out as facts: every answer, and the totals as each turn begins."""

import json
from pathlib import Path
from random import Random

from pydantic_core import to_jsonable_python

from referee.engine.asks import Decision
from referee.games.registry import all_games
from referee.kit.match import Match, usual_setup

FOLDER = Path(__file__).parents[1] / "golden"
_LIMITS = {"turn_limit": 8, "round_limit": 5}


class _Recorded:
    def __init__(self, chance):
        self.chance, self.given = chance, []

    def roll(self, key, pool):
        self.given.append(self.chance.roll(key, pool))
        return self.given[-1]

    def draw(self, key, deck, count):
        self.given.append(self.chance.draw(key, deck, count))
        return self.given[-1]


def presets():
    return [(game, preset) for game in all_games() for preset in game.presets]


def path_of(game, preset):
    return FOLDER / f"{game.name}-{preset}.txt"


def _brief(value):
    return json.dumps(to_jsonable_python(value, exclude_none=True), separators=(",", ":"), ensure_ascii=False)


def transcript(game, preset):
    """The last seat tries everything, and the others play their best. No wording is in it."""
    usual = game.preset(preset).settings
    settings = usual.model_copy(update={name: n for name, n in _LIMITS.items() if hasattr(usual, name)})
    seed = 11 + list(game.presets).index(preset)
    setup = usual_setup(game, Random(seed), settings=settings)
    match = Match(game, game.begin(setup), seed=seed, listening=True)
    world, turn, lines = match.world, None, []
    while waiting := match.waiting():
        if world.turn != turn:
            turn = world.turn
            lines.append(f"turn {turn} {_brief([game.totals(world), game.hidden_totals(world)])}")
        question = waiting[0]
        if isinstance(question.ask, Decision):
            habit = "random" if question.ask.seat == world.seats[-1] else ""
            given = game.bot_answer(world, question.step, question.key, match.rng, habit)
            match.play.decide(question, given)
            given = given.model_dump(exclude_defaults=True) if hasattr(given, "model_dump") else given
        else:
            dice = _Recorded(match.chance)
            match.play.roll(question, dice)
            given = dice.given
        lines.append(f"{question.step.saved_as} {question.ask.seat} {_brief(given)}"[:400])
    return "\n".join([*lines, f"winners {_brief([world.winners, game.totals(world)])}"]) + "\n"
