"""What else goes with a deletion or a restore, in sentences to show before it is done."""

from collections.abc import Iterable

from referee.club import boards
from referee.club.precedents import PRECEDENT
from referee.engine.words import counted, listed
from referee.games.terrain.club import pool
from referee.games.terrain.rules.claims import claims_in
from referee.store.backups import Backup
from referee.store.holdings import Holdings, holdings
from referee.table.table import Table

_MOST_NAMED = 5


def _named(names: Iterable[str]) -> str:
    quoted = [f"“{name}”" for name in names]
    rest = len(quoted) - _MOST_NAMED
    return listed(quoted if rest < 2 else [*quoted[:_MOST_NAMED], f"{rest} more"])


def _the(noun: str, names: list[str]) -> str:
    return f"{noun if len(names) == 1 else noun + 's'} {_named(names)}"


def lost_with(table: Table, game: str) -> list[str]:
    """What deleting a game takes, besides the game."""
    row, claims, said = table.journal.game(game), table.club.claims(), []
    fought = claims_in(claims.pop(game, {})).fought
    elsewhere = {battle.card for other in claims.values() for battle in claims_in(other).fought}
    if fields := list({b.card: b.name for b in fought if b.card not in elsewhere}.values()):
        cards = "its card" if len(fields) == 1 else "their cards"
        said.append(f"The gazetteer loses the {_the('field', fields)}, and the pool gets {cards} back.")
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
    now, then, said = holdings(table.database.path), holdings(backup.path), []
    if begun := [game.title for key, game in now.games.items() if key not in then.games]:
        said.append(f"You lose the {_the('game', begun)}, begun since.")
    if moved := [g.title for key, g in now.games.items() if then.games.get(key, g).entries != g.entries]:
        said.append(f"You lose what has happened since in {_named(moved)}.")
    if named := [name for card, name in _fields(now).items() if card not in _fields(then)]:
        said.append(f"You lose the named {_the('field', named)}.")
    return said + _kit_lost(now, then)


def _fields(held: Holdings) -> dict[str, str]:
    return {b.card: b.name for game in held.games.values() for b in claims_in(game.claims).fought}


def _kit_lost(now: Holdings, then: Holdings) -> list[str]:
    ours, older = ({key: doc["board"] for key, doc in h.of_kind(boards.KIND).items()} for h in (now, then))
    said = []
    if made := [board["name"] for key, board in ours.items() if key not in older]:
        said.append(f"You lose the {_the('board', made)}, made since.")
    if edited := [board["name"] for key, board in ours.items() if older.get(key, board) != board]:
        said.append(f"You lose the changes to the {_the('board', edited)}.")
    if cards := now.of_kind(pool.CARD).keys() - then.of_kind(pool.CARD).keys():
        said.append(f"You lose {counted(len(cards), 'terrain card')}, added since.")
    for kind, what in ((pool.CUPBOARD, "the cupboard"), (PRECEDENT, "the club's precedents")):
        if now.of_kind(kind) != then.of_kind(kind):
            said.append(f"You lose the changes to {what}.")
    return said
