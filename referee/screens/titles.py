"""What a game is called in a list of games."""

from referee.games.registry import listings
from referee.store.tables import GameRow


def title_of(row: GameRow) -> str:
    """A club plays many short games, so one that the GM hasn't named goes by its headline too."""
    listing = listings().get(row.rules)
    if listing and listing.short and row.title == listing.title:
        return f"{row.title}: {row.summary['headline']}"
    return row.title
