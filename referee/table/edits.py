"""The GM's changes to a game's part of the gazette. They leave the journal alone."""

from pydantic import ValidationError

from referee.engine.errors import Refusal
from referee.engine.words import printable
from referee.engine.world import GM, Model
from referee.store.journal import ChangeSet
from referee.table.table import Table

LONGEST_HEADLINE = 100

_KEY = f"{GM}/gazette"


class Edits(Model):
    """Each is filed under the key of an item: see `history/items.py`."""

    headlines: dict[str, str] = {}
    removed: list[str] = []

    def headline(self, item: str, written: str) -> str:
        return self.headlines.get(item, written)

    def keeps(self, item: str) -> bool:
        return item not in self.removed


def edits_of(table: Table, game: str) -> Edits:
    try:
        return Edits.model_validate(table.journal.drafts(game).get(_KEY, {}))
    except ValidationError:  # An imported game's drafts may hold anything.
        return Edits()


def set_headline(table: Table, game: str, item: str, words: str) -> None:
    """With no words, the gazette writes its own again."""
    words = " ".join(printable(words).split())
    if len(words) > LONGEST_HEADLINE:
        raise Refusal(f"A headline is limited to {LONGEST_HEADLINE} characters.")
    with table.paused(game):
        edits = edits_of(table, game)
        edits.headlines = {key: one for key, one in (edits.headlines | {item: words}).items() if one}
        _store(table, game, edits)


def set_removed(table: Table, game: str, item: str, removed: bool) -> None:
    with table.paused(game):
        edits = edits_of(table, game)
        edits.removed = [key for key in edits.removed if key != item] + [item] * removed
        _store(table, game, edits)


def _store(table: Table, game: str, edits: Edits) -> None:
    with table.sitting(game) as sitting:
        sitting.write(ChangeSet(drafts={_KEY: edits.model_dump()}))
    table.watchers.wake(game)
