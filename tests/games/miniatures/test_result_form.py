"""The shared result form against each map game's own battles."""

from random import Random

import pytest

from referee.engine.asks import Decision
from referee.engine.forms import edited
from referee.games.miniatures.steps import TakeResult
from referee.games.registry import game_named
from referee.games.terrain.rules.claims import claims_in
from referee.kit.match import Match, usual_setup


def tapped_in(match, question, winner):
    """The result that the fewest taps give, if the game takes it: a winner, and everybody else wiped out."""
    draft = {}

    def press(key):
        nonlocal draft
        button = question.step.form(match.world, question.key, draft).ready(draft).press(key)
        draft = edited(draft, button.edit or {})
        return button.answer

    def keys():
        return [
            button.key
            for button in question.step.form(match.world, question.key, draft).ready(draft).buttons()
        ]

    armies = question.step.engagement.briefing(match.world).armies
    press(keys()[winner])
    for index in set(range(len(armies))) - {draft["winner"]}:
        if f"{index}/All" in keys():
            press(f"{index}/All")
    press("Preview")
    return press("Apply")


@pytest.mark.parametrize("name", ["ayla", "concurrent", "risk"])
def test_a_result_is_tapped_in_previewed_without_a_trace_and_its_field_named(name):
    game, results, named = game_named(name), 0, 0
    for seed in range(20):
        match = Match(game, game.begin(usual_setup(game, Random(seed))), seed=seed)
        habits = dict.fromkeys([*match.world.seats, "gm"], "random")
        for _ in range(3_000):
            asked = [
                q for q in match.waiting() if isinstance(q.step, TakeResult) and isinstance(q.ask, Decision)
            ]
            if asked:
                before = match.play.state.dump()
                result = tapped_in(match, asked[0], results % 2)
                assert match.play.state.dump() == before
                match.play.decide(asked[0], result)
                results += 1
            elif not match.step_bots(habits):
                break
            if named + len(claims_in(match.world.claims).fought) >= 2 and results >= 4:
                return
        named += len(claims_in(match.world.claims).fought)
    pytest.fail(f"Only {results} results and {named} fields came up")
