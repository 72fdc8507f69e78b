"""What a game is called in a list of games."""

from referee.games.registry import covers
from referee.store.tables import GameRow


def title_of(row: GameRow) -> str:
    """A club plays many short games, so one that the GM hasn't named goes by its headline too."""
    cover = covers().get(row.rules)
    if cover and cover.short and row.title == cover.title:
        return f"{row.title}: {row.summary['headline']}"
    return row.title
