"""What a game is called in a list of games."""

from referee.games.registry import find_game
from referee.store.tables import GameRow


def title_of(row: GameRow) -> str:
    """A club plays many short games, so one that the GM hasn't named goes by its headline too."""
    game = find_game(row.rules)
    if game and game.short and row.title == game.title:
        return f"{row.title}: {row.summary['headline']}"
    return row.title
