from random import Random

import pytest

from referee.engine.asks import Decision
from referee.games.ayla.game import GAME
from tests.games.ayla.helpers import campaign


@pytest.mark.parametrize(("preset", "players"), [("plain", 2), ("short", 6), ("tuned", 4)])
def test_bots_crown_a_king_and_keep_to_the_stacking_limit(preset, players):
    match = campaign(1, players, preset)
    while match.step_bots({}):
        assert all(
            len(match.world.stands_at(place)) <= 5 for place in [*match.world.provinces, *match.world.hung]
        )
    assert [match.world.realms[seat].rank for seat in match.world.winners] == [4]


def test_the_bot_beats_three_who_play_at_random():
    for seed in range(4):
        match = campaign(seed, preset="short")
        match.play_out(["" if n == seed else "random" for n in range(4)])
        assert match.world.winners == [match.world.seats[seed]]


@pytest.mark.parametrize(
    ("habit", "tag"), [("roads", "road"), ("outlaws", "sponsor"), ("peacekeeping", "gift")]
)
def test_only_the_bot_with_a_habit_has_it(habit, tag):
    match = campaign(2, listening=True, turn_limit=5, unrest_starts=3)
    match.play_out(["", habit, "", ""])
    assert {line.seats[0] for line in match.play.say.lines if line.tag == tag} == {"blue"}


def test_the_bot_never_reads_a_rivals_treasury():
    match = campaign(3, turn_limit=4)
    while questions := match.waiting():
        if isinstance((question := questions[0]).ask, Decision):
            other = match.world.model_copy(
                update={"realms": {s: r.model_copy() for s, r in match.world.realms.items()}}
            )
            for seat, realm in other.realms.items():
                realm.gold += 500 * (seat != question.ask.seat)
            answers = [GAME.bot(w, question.step, question.key, Random(0), "") for w in (match.world, other)]
            assert answers[0] == answers[1]
        match.step_bots({})
