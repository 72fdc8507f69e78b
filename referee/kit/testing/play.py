"""A game can be played to its end, from any save, with any dice."""

from random import Random
from typing import Any

from sqlmodel import select

from referee.engine.asks import Decision, Draw, Roll
from referee.engine.errors import StaleError, refusal_of
from referee.engine.narration import Line, Say
from referee.engine.play import Play, Question
from referee.engine.world import GM
from referee.kit.game import BoardWorld
from referee.kit.match import Match, usual_setup
from referee.kit.testing.faults import DeadEnd, require, require_same
from referee.kit.testing.stored_games import bot_move, next_question, stored
from referee.kit.testing.subject import Check, Subject, refused
from referee.sitting.sitting import Sitting
from referee.store.tables import LedgerRow
from referee.table.table import Table

_JUNK: list[Any] = [None, 7.5, "x" * 300, [[None]], {"unheard of": 1}]


def checks(subject: Subject) -> list[Check]:
    return [
        bots_meet_no_dead_end_with_the_fewest_or_the_most_players,
        bots_finish_every_preset,
        reloading_after_every_answer_changes_nothing,
        a_refused_answer_changes_nothing,
        f06_a_roll_is_undone_with_all_that_followed_and_repeats_the_same,
        f15_a_game_is_finished_with_typed_dice_alone,
        f20_the_gm_can_go_on_without_any_missing_player,
    ]


def bots_meet_no_dead_end_with_the_fewest_or_the_most_players(subject: Subject) -> None:
    for players in sorted({subject.game.players[0], subject.game.players[-1]}):
        for habit in ("", "random"):
            if not subject.match(players, players).play_out([habit] * players):
                raise DeadEnd(f"{players} bots with the habit “{habit}” can't finish")


def bots_finish_every_preset(subject: Subject) -> None:
    game = subject.game
    for preset in subject.presets:
        players = game.usual_players or subject.players
        setup = usual_setup(game, Random(3), players, game.preset(preset).settings)
        if not Match(game, game.begin(setup), seed=3).play_out():
            raise DeadEnd(f"The bots can't finish the preset {preset}")


def reloading_after_every_answer_changes_nothing(subject: Subject) -> None:
    straight, reloaded = subject.match(5), subject.match(5)
    habits = dict.fromkeys([*straight.world.seats[1:], GM], "random")
    board = reloaded.world.board if isinstance(reloaded.world, BoardWorld) else None
    while straight.step_bots(habits):
        reloaded.play = Play(subject.game.load(reloaded.play.state.dump(), board), reloaded.play.say)
        require(reloaded.step_bots(habits), "The reloaded game ends sooner")
    require_same(reloaded.play.state.dump(), straight.play.state.dump(), "The reloaded game ends otherwise")
    require_same(reloaded.play.say.lines, straight.play.say.lines, "The reloaded game is told otherwise")


def a_refused_answer_changes_nothing(subject: Subject) -> None:
    table, rng, by_rules = subject.table(), Random(2), 0
    game, earlier = subject.start(table), dict[type, list[Any]]()
    with table.sitting(game) as sitting:
        for _ in range(60):
            if (question := next_question(sitting)) is None:
                break
            seat, ask, step = question.ask.seat, sitting.ask_id(question), question.step
            before = sitting.state.dump(), sitting.row.entries
            good = subject.game.bot_answer(sitting.world, step, question.key, rng, "random")
            for junk in _JUNK:
                # A step that takes any text can't know a long one for junk.
                if not (question.ask.answer is str and _is_legal(sitting, question, junk)):
                    with refused(f"{junk!r:.20} at {step.saved_as}"):
                        table.submit(game, seat, ask, junk)
            for other in [other for other in sitting.world.seats if other != seat][:1]:
                with refused("An answer from the wrong seat", saying="somebody else"):
                    table.submit(game, other, ask, good)
            for old in earlier.get(type(step), [])[-3:]:
                if not _is_legal(sitting, question, old):
                    by_rules += 1
                    with refused(f"An illegal answer at {step.saved_as}"):
                        table.submit(game, seat, ask, old)
            after = sitting.state.dump(), table.journal.game(game).entries
            require_same(after, before, f"A refused answer at {step.saved_as} changed the game")
            table.submit(game, seat, ask, good)
            entries = sitting.row.entries
            with refused("An answer sent twice", StaleError):
                table.submit(game, seat, ask, good)
            require(table.journal.game(game).entries == entries, "An answer sent twice was stored twice")
            if seat != GM:
                earlier.setdefault(type(step), []).append(good)
    subject.met(by_rules, "an answer that a rule refuses")


def _is_legal(sitting: Sitting, question: Question, answer: Any) -> bool:
    if question.ask.answer is str and not isinstance(answer, str):
        return False
    return not refusal_of(question.step.check, sitting.world, question.key, answer)


def f06_a_roll_is_undone_with_all_that_followed_and_repeats_the_same(subject: Subject) -> None:
    table, rng, rewinds = subject.table(), Random(4), 0
    game = subject.start(table)
    before = stored(table, game)
    while rewinds < 25 and bot_move(table, game, rng):
        last, after = table.journal.entry(game, table.row(game).entries), stored(table, game)
        if last.revealed:
            rewinds += 1
            # As after a restart, so that nothing is taken from memory.
            table.forget(game)
            table.undo(game, GM, last.number)
            require_same(stored(table, game), before, f"Undoing “{last.label}” leaves something behind")
            renewed = f"{rewinds}.{last.input['ask'].partition('.')[2]}"
            table.submit(game, last.actor, renewed, last.input["answer"])
            require_same(stored(table, game), after, f"“{last.label}” comes out otherwise after an undo")
            again = table.journal.entry(game, last.number + 2)
            require_same(again.lines, last.lines, f"“{last.label}” is told otherwise after an undo")
        before = after
    subject.met(rewinds or not subject.game.dice, "a roll")


def _typed(question: Question, ask: Roll | Draw, sitting: Sitting, rng: Random) -> dict[str, Any]:
    """What a GM with real dice would enter: the faces, or now and then just the result."""
    if isinstance(ask, Draw):
        return {"by": "table", "picks": rng.sample(list(ask.deck), ask.count)}
    if (outcomes := question.step.outcomes(sitting.world, question.key)) and rng.random() < 0.4:
        return {"by": "result", "picks": [rng.choice(list(one.choices)) for one in outcomes]}
    return {"by": "table", "faces": [rng.choice(p.die.faces) for p in ask.pools for _ in range(p.count)]}


def f15_a_game_is_finished_with_typed_dice_alone(subject: Subject) -> None:
    table, rng, by_app = subject.table(), Random(6), 0
    game = subject.start(table, table_dice=True)
    with table.sitting(game) as sitting:
        while question := next_question(sitting):
            ask, chance, snapshot = question.ask, table.random.getstate(), sitting.head.snapshot
            if isinstance(ask, Decision):
                answer = subject.game.bot_answer(sitting.world, question.step, question.key, rng)
            else:
                require(table.screen(game, ask.seat, uncovered=True).in_hand, f"No keypad for {ask.what}")
                answer = _typed(question, ask, sitting, rng)
            table.submit(game, ask.seat, sitting.ask_id(question), answer)
            # The club uses chance too, to draw terrain cards, so it is the ledger that tells.
            if table.random.getstate() != chance and (made := _made_by_the_app(table)) > by_app:
                by_app = made
                bidden = isinstance(ask, Decision) and _asks_the_app(sitting, snapshot, answer)
                require(bidden, f"The app rolled or drew unasked, after {question.step.saved_as}")
        require(sitting.world.winners is not None, "The game never ended")
    require("app" not in {t.source for line in _told(table, game) for t in line.dice}, "The app rolled")


def _made_by_the_app(table: Table) -> int:
    with table.database.transaction() as session:
        return len(session.exec(select(LedgerRow.key).where(LedgerRow.source == "app")).all())


def _asks_the_app(sitting: Sitting, snapshot: bytes, answer: Any) -> bool:
    """Whether an answer in an earlier position was "let the app deal"."""
    play = Play(sitting.load(snapshot), Say(listening=False))
    play.decide(next(question for question in play.questions() if not question.answered), answer)
    return any(isinstance(question.ask, Draw) and question.ask.by_app for question in play.questions())


def f20_the_gm_can_go_on_without_any_missing_player(subject: Subject) -> None:
    table, rng, skipped = subject.table(), Random(7), 0
    game = subject.start(table)
    with table.sitting(game) as sitting:
        missing = sitting.world.seats[:2][-1]
        while question := next_question(sitting):
            if question.ask.seat != missing:
                bot_move(table, game, rng)
            elif refusal := refusal_of(table.skip, game, sitting.ask_id(question)):
                raise DeadEnd(f"{question.step.saved_as} needs a legal `if_absent`. {refusal}")
            else:
                skipped += 1
        require(sitting.world.winners is not None, "The game never ended")
    absences = [line for line in _told(table, game) if line.kind == "absent"]
    require(len(absences) == skipped, f"{skipped} skips are logged as {len(absences)}")
    subject.met(skipped, "a question for the missing player")


def _told(table: Table, game: str) -> list[Line]:
    return [line for logged in table.log(game, None, 100_000) for line in logged.lines]
