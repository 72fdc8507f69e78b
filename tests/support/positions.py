"""Getting a stored game into the position that a test needs."""

from referee.kit.testing.stored_games import NAMES, arrange, bot_move, play_until, start

__all__ = ["NAMES", "arrange", "bot_move", "play_to", "play_until", "start"]


def play_to(table, game, step, **options):
    """Let bots play until a step of this class is asking."""
    play_until(
        table, game, lambda sitting: any(isinstance(q.step, step) for q in sitting.questions()), **options
    )
