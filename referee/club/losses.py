"""What else goes with a deletion or a restore, in sentences to show before it is done."""

from collections.abc import Iterable

from referee.club import boards, house_rules
from referee.club.precedents import PRECEDENT
from referee.engine.words import listed
from referee.store.backups import Backup
from referee.store.holdings import Holdings, holdings
from referee.table.keepers import keepers
from referee.table.table import Table

_MOST_NAMED = 5


def _named(names: Iterable[str]) -> str:
    quoted = [f"“{name}”" for name in names]
    rest = len(quoted) - _MOST_NAMED
    return listed(quoted if rest < 2 else [*quoted[:_MOST_NAMED], f"{rest} more"])


def by_name(noun: str, names: list[str]) -> str:
    """
    >>> by_name("game", ["Friday", "Sunday"])
    'games “Friday” and “Sunday”'
    """
    return f"{noun if len(names) == 1 else noun + 's'} {_named(names)}"


def lost_with(table: Table, game: str) -> list[str]:
    """What deleting a game takes, besides the game."""
    row = table.journal.game(game)
    said = [loss for keeper in keepers() for loss in keeper.lost_with(table.club, game)]
    if row.summary["winners"] is not None and not row.summary.get("void"):
        said.append("Its result leaves the campaign's standings.")
    if sum(other.campaign == row.campaign for other in table.journal.games()) == 1:
        said += [
            f"It is the only game in “{campaign.name}”, so that campaign ends."
            for campaign in table.journal.campaigns()
            if campaign.id == row.campaign
        ]
    return said


def lost_by_restoring(table: Table, backup: Backup) -> list[str]:
    """All that is here now and is not so in a backup."""
    now = holdings(table.database.path)
    then = holdings(backup.path)
    said = []
    if begun := [game.title for key, game in now.games.items() if key not in then.games]:
        said.append(f"You lose the {by_name('game', begun)}, begun since.")
    if moved := [g.title for key, g in now.games.items() if then.games.get(key, g).entries != g.entries]:
        said.append(f"You lose what has happened since in {_named(moved)}.")
    said += _boards_lost(now, then)
    older = then.of_kind(house_rules.KIND)
    if newer := [doc["name"] for key, doc in now.of_kind(house_rules.KIND).items() if older.get(key) != doc]:
        said.append(f"You lose the house rules {_named(newer)}, as made or changed since.")
    for keeper in keepers():
        said += keeper.lost_by_restoring(now, then)
    if now.of_kind(PRECEDENT) != then.of_kind(PRECEDENT):
        said.append("You lose the changes to the club's precedents.")
    return said


def _boards_lost(now: Holdings, then: Holdings) -> list[str]:
    ours, older = ({key: doc["board"] for key, doc in h.of_kind(boards.KIND).items()} for h in (now, then))
    said = []
    if made := [board["name"] for key, board in ours.items() if key not in older]:
        said.append(f"You lose the {by_name('board', made)}, made since.")
    if edited := [board["name"] for key, board in ours.items() if older.get(key, board) != board]:
        said.append(f"You lose the changes to the {by_name('board', edited)}.")
    return said
