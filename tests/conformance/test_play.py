"""Every game can be played to its end, from any save, with any dice."""

from itertools import cycle
from random import Random

import pytest

from referee.engine.asks import Decision, Draw
from referee.engine.errors import Refusal, StaleError
from referee.engine.play import Play
from referee.engine.world import GM
from referee.games.concurrent.rules.deal import Deal
from referee.kit.match import Match, usual_setup
from tests.support.games import short_match, start_short, stored
from tests.support.positions import bot_move

JUNK = [None, 7.5, "x" * 300, [[None]], {"unheard of": 1}]


@pytest.mark.parametrize("habit", ["", "random"])
def test_bots_meet_no_dead_end_with_the_fewest_or_the_most_players(game, habit):
    for players in {game.players[0], game.players[-1]}:
        assert short_match(game, players, players).play_out([habit] * players)


def test_bots_finish_every_preset(game):
    for preset in game.presets.values():
        setup = usual_setup(game, Random(3), settings=preset.settings)
        assert Match(game, game.begin(setup), seed=3).play_out()


def test_reloading_after_every_answer_changes_nothing(game):
    straight, reloaded = short_match(game, 5), short_match(game, 5)
    habits = dict.fromkeys([*straight.world.seats[1:], GM], "random")
    while straight.step_bots(habits):
        state = game.load(reloaded.play.state.dump(), getattr(reloaded.world, "board", None))
        reloaded.play = Play(state, reloaded.play.say)
        assert reloaded.step_bots(habits)
    assert reloaded.play.state.dump() == straight.play.state.dump()
    assert reloaded.play.say.lines == straight.play.say.lines


def test_a_refused_answer_changes_nothing(game, table):
    played, rng, earlier, by_rules = start_short(table, game.name), Random(2), {}, 0
    for _ in range(60):
        with table.sitting(played) as sitting:
            question = next((q for q in sitting.questions() if not q.answered), None)
            if question is None:
                break
            seat, ask, before = question.ask.seat, sitting.ask_id(question), sitting.state.dump()
            entries, kind = sitting.row.entries, type(question.step)
            good = game.bot_answer(sitting.world, question.step, question.key, rng, "random")
            for junk in JUNK:
                with pytest.raises(Refusal):
                    table.submit(played, seat, ask, junk)
            with pytest.raises(Refusal, match="somebody else"):
                table.submit(played, next(s for s in sitting.world.seats if s != seat), ask, good)
            for old in earlier.get(kind, [])[-3:]:
                try:
                    question.step.check(sitting.world, question.key, old)
                except Refusal:
                    by_rules += 1
                    with pytest.raises(Refusal):
                        table.submit(played, seat, ask, old)
            assert (sitting.state.dump(), table.journal.game(played).entries) == (before, entries)
            table.submit(played, seat, ask, good)
            after = sitting.row.entries
            with pytest.raises(StaleError):
                table.submit(played, seat, ask, good)
            assert table.journal.game(played).entries == after
            if seat != GM:
                earlier.setdefault(kind, []).append(good)
    assert by_rules, "No answer was ever refused by a rule"


def test_f06_a_roll_is_undone_with_all_that_followed_and_repeats_the_same(game, table):
    played, rng, rewinds = start_short(table, game.name), Random(4), 0
    before = stored(table, played)
    while rewinds < 25 and bot_move(table, played, rng):
        last = table.journal.entry(played, table.journal.game(played).entries)
        after = stored(table, played)
        if last.revealed:
            rewinds += 1
            table.undo(played, GM, last.number)
            assert stored(table, played) == before
            renewed = f"{rewinds}.{last.input['ask'].partition('.')[2]}"
            with table.sitting(played) as sitting:
                (ask,) = [sitting.ask_id(q) for q in sitting.questions() if sitting.ask_id(q) == renewed]
            table.submit(played, last.actor, ask, last.input["answer"])
            assert stored(table, played) == after
            assert table.journal.entry(played, last.number + 2).lines == last.lines
        before = after
    assert rewinds or game.name == "aggression"


def typed(question, world, rng):
    """What a GM with real dice would enter: the faces, or now and then just the result."""
    ask = question.ask
    if isinstance(ask, Draw):
        return {"by": "table", "picks": rng.sample(list(ask.deck), ask.count)}
    if (outcomes := question.step.outcomes(world, question.key)) and rng.random() < 0.4:
        return {"by": "result", "picks": [rng.choice(list(one.choices)) for one in outcomes]}
    return {"by": "table", "faces": [rng.choice(p.die.faces) for p in ask.pools for _ in range(p.count)]}


def test_f15_a_game_is_finished_with_typed_dice_alone(game, table):
    played, rng = start_short(table, game.name, table_dice=True), Random(6)
    table.random = None
    with table.sitting(played) as sitting:
        while question := next((q for q in sitting.questions() if not q.answered), None):
            if isinstance(question.step, Deal):
                owners = dict(zip(sitting.board.at, cycle(sitting.world.seats)))
                table.submit(played, GM, sitting.ask_id(question), {"owners": owners})
            elif isinstance(question.ask, Decision):
                bot_move(table, played, rng)
            else:
                assert table.screen(played, question.ask.seat, uncovered=True).in_hand
                table.submit(
                    played, question.ask.seat, sitting.ask_id(question), typed(question, sitting.world, rng)
                )
        assert sitting.world.winners is not None
    lines = [line for logged in table.log(played, None, 100_000) for line in logged.lines]
    assert "app" not in {throw.source for line in lines for throw in line.dice}


def test_f20_the_gm_can_go_on_without_any_missing_player(game, table):
    played, rng, skipped = start_short(table, game.name), Random(7), 0
    with table.sitting(played) as sitting:
        while question := next((q for q in sitting.questions() if not q.answered), None):
            if question.ask.seat == "blue":
                table.skip(played, sitting.ask_id(question))
                skipped += 1
            else:
                bot_move(table, played, rng)
        assert sitting.world.winners is not None
    absences = [
        line for one in table.log(played, None, 100_000) for line in one.lines if line.tag == "absent"
    ]
    assert len(absences) == skipped > 0
