from collections import Counter
from functools import partial
from random import Random

import pytest

from referee.boards.shipped import shipped_board
from referee.engine.asks import Decision
from referee.engine.errors import Refusal
from referee.engine.forms import edited
from referee.engine.narration import Say
from referee.engine.play import parse
from referee.engine.world import GM
from referee.games.ayla.game import GAME
from referee.games.ayla.rules.event_table import OMENS
from referee.games.ayla.rules.reports import tell_of_capture
from referee.games.ayla.settings import AylaSettings
from referee.games.ayla.world import capital
from referee.kit.match import Match, usual_setup
from tests.games.ayla.helpers import (
    BOARD,
    OWN_TROOPS,
    campaign,
)
from tests.support.positions import play_until, start


def test_1_9_10_y1_the_shipped_board_has_eighteen_kingdoms_with_ito_one_province_from_ayla():
    board = shipped_board("ayla")
    assert Counter(map(len, board.members.values())) == {1: 1, 2: 7, 3: 7, 4: 3}
    assert len(board.members["Ito"]) == 1
    ours, theirs = (set(board.neighbours[capital(board, kingdom)]) for kingdom in ("Ayla", "Ito"))
    assert capital(board, "Ito") not in ours and ours & theirs
    assert GAME.lacks(board, AylaSettings(), 6) == []


@pytest.mark.parametrize("players", [1, 7])
def test_y1_two_to_six_play(players):
    with pytest.raises(Refusal, match="2 to 6"):
        campaign(0, players)


def tap_at_random(match, step, key, draft, rng, submit):
    """Tap until something is submitted. A lit button must never be refused."""
    for _ in range(400):
        form = step.form(match.world, key, draft).ready(draft)
        lit = [button for button in form.buttons() if not button.refusal]
        if not lit:
            return
        button = rng.choice([b for b in form.actions if not b.refusal] or lit if rng.random() < 0.25 else lit)
        if button.edit is not None:
            draft.update(changed := edited(draft, button.edit))
            for name in set(draft) - set(changed):
                del draft[name]
        if button.answer is not None:
            submit(parse(step.asks(match.world)[key].answer, button.answer))
            return
    raise AssertionError(f"No way out of {step}")


@pytest.mark.parametrize("seed", range(6))
def test_random_taps_with_corrections_and_stale_drafts_never_break_a_game(seed):
    own = AylaSettings(own_troops=OWN_TROOPS).own_troops
    changes = [
        {},
        {"crossing_rolls": "each stand", "repeat_hits": False},
        {
            "hits_placed_by": "enemy",
            "neutrals_desert": True,
            "own_troops": own,
            "fair_deal": True,
            "event_table": OMENS,
        },
    ]
    settings = GAME.preset("tuned" if seed % 2 else "plain").settings.model_copy(update=changes[seed % 3])
    rng = Random(seed)
    match = Match(GAME, GAME.begin(usual_setup(GAME, rng, 3, settings, BOARD)), seed=seed, listening=True)
    drafts, answers = {}, 0
    while match.world.winners is None and answers < 350:
        answers += 1
        question = rng.choice(match.waiting())
        question.step.shows(match.world)
        if rng.random() < 0.15:
            errands = GAME.errands(match.world, rng.choice([GM, GM, GM, *match.world.seats]))
            if errands:
                errand = errands[0]
                (key,) = errand.asks(match.world)
                draft = drafts.setdefault(errand.title, {})
                tap_at_random(match, errand, key, draft, rng, partial(match.play.run_errand, errand))
        elif not isinstance(question.ask, Decision):
            for outcomes in question.step.outcomes(match.world, question.key):
                assert outcomes.choices
            match.play.roll(question, match.chance)
        elif question.step.saved_as.startswith("ayla.") and rng.random() < 0.6:
            draft = drafts.setdefault(question.step.saved_as, {})
            tap_at_random(
                match, question.step, question.key, draft, rng, partial(match.play.decide, question)
            )
        else:
            match.play.decide(
                question, GAME.bot_answer(match.world, question.step, question.key, rng, "random")
            )
        GAME.view(match.world, rng.choice(match.world.seats), {})
        saved = match.play.state.dump()
        assert GAME.load(saved, BOARD).dump() == saved
    assert match.world.turn > 1


def test_y16_a_capital_won_back_is_as_much_a_headline_as_its_loss(table):
    game = start(table, "ayla")
    play_until(table, game, lambda sitting: sitting.world.turn)
    world, say = table.position(game).world, Say()
    capital = next(place for place in world.provinces if world.is_capital_of("red", place))
    tell_of_capture(world, "red", capital, "blue", say)
    assert say.lines[0].depth == "headline" and "retakes" in say.lines[0].text
