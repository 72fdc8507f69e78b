"""Games played by bots through the table, for whatever reads their record."""

from random import Random

from referee.engine.asks import Decision
from referee.engine.world import COLOURS, GM
from referee.table.opening import Entrant, new_game

NAMES = ["Anna", "Boris", "Chen", "Dara", "Emeka", "Freya"]
AWKWARD = ["<b>", "=1+1", "Zoë|*"]


def start(table, rules="concurrent", names=NAMES[:3], **options):
    return new_game(
        table, rules, [Entrant(*seated) for seated in zip(COLOURS, names, strict=False)], **options
    )


def world_of(table, game):
    with table.sitting(game) as sitting:
        return sitting.world


def waiting(table, game):
    with table.sitting(game) as sitting:
        return [question for question in sitting.questions() if not question.answered]


def answer_once(table, game, whim, habit=""):
    with table.sitting(game) as sitting:
        question = waiting(table, game)[0]
        answer = {"by": "app"}
        if isinstance(question.ask, Decision):
            answer = sitting.game.bot_answer(sitting.world, question.step, question.key, whim, habit)
        private = question.ask.secret or question.ask.sealed
        table.submit(game, question.ask.seat if private else GM, sitting.ask_id(question), answer)


def play(table, game, until=lambda world: False, *, most=20_000, seed=1, habit=""):
    """Play on until the game is over, `until` holds, or `most` answers have been given."""
    whim = Random(seed)
    for _ in range(most):
        world = world_of(table, game)
        if world.winners is not None or until(world):
            break
        answer_once(table, game, whim, habit)
    return game


def undo(table, game):
    table.undo(game, GM, table.screen(game, GM).undo[0])


def move_back(table, seconds):
    """As if everything so far had been played that much earlier."""
    with table.database.transaction() as session:
        bound = session.connection()
        bound.exec_driver_sql("UPDATE entry SET at = at - ?", (seconds,))
        bound.exec_driver_sql("UPDATE game SET created = created - ?1, updated = updated - ?1", (seconds,))
    table.forget()
