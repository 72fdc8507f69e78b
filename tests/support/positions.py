"""Getting a stored game into the position that a test needs."""

from random import Random

from referee.engine.asks import Decision
from referee.engine.state import Agenda
from referee.engine.world import COLOURS, GM
from referee.table.opening import Entrant, new_game

NAMES = ("Anna", "Ben", "Cleo", "Dev", "Eli", "Fay", "Gus", "Hal")


def start(table, rules, players=2, modes=(), **options):
    modes = [*modes, *["phone"] * players]
    entrants = [Entrant(COLOURS[n], NAMES[n], modes[n]) for n in range(players)]
    return new_game(table, rules, entrants, **options)


def arrange(table, game, change):
    """Store what `change(world)` does to the world. If it returns steps, they become the agenda."""
    with table.sitting(game) as sitting:
        move = table.begin(sitting)
        if steps := change(move.world):
            move.play.state.agendas[:] = [Agenda(list(steps), opened=move.play.entry)]
        move.play.recheck()
        move.play.settle()
        table.commit(sitting, move, GM, "errand", "The position", {})


def bot_move(table, game, rng, habit=""):
    """Let a bot, or the app's dice, give one answer through the table. False once nothing is asked."""
    with table.sitting(game) as sitting:
        question = next((q for q in sitting.questions() if not q.answered), None)
        if question is None:
            return False
        answer = {"by": "app"}
        if isinstance(question.ask, Decision):
            answer = sitting.game.bot_answer(sitting.world, question.step, question.key, rng, habit)
        table.submit(game, question.ask.seat, sitting.ask_id(question), answer)
    return True


def play_until(table, game, done, seed=0, habit="", most=20_000):
    """Let bots play until `done(sitting)`."""
    rng = Random(seed)
    for _ in range(most):
        with table.sitting(game) as sitting:
            if done(sitting):
                return
        assert bot_move(table, game, rng, habit), "The game ended first"
    raise AssertionError("The bots never got there")


def play_to(table, game, step, **options):
    """Let bots play until a step of this class is asking."""
    play_until(
        table, game, lambda sitting: any(isinstance(q.step, step) for q in sitting.questions()), **options
    )
