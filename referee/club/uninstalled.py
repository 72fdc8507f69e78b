"""Taking in a game whose rules aren't installed. It is listed and kept, and plays once they are."""

from typing import Any

from pydantic_core import from_json

from referee.engine.errors import Refusal
from referee.engine.world import COLOURS, World
from referee.store.journal import ChangeSet, Journal
from referee.store.tables import GameRow
from referee.table.keepers import keepers


def summarise_without_rules(journal: Journal, row: GameRow) -> None:
    """Its line in lists of games, from the part of its last save that every game has."""
    save: dict[str, Any] = from_json(journal.entry(row.id, row.entries).snapshot)
    if not save.get("package"):
        raise Refusal(f"There is no game called “{row.rules}”, and it names no package that has one.")
    saved = save["world"]
    world = World.model_validate({name: saved[name] for name in World.model_fields if name in saved})
    if not {*world.seats, *(world.winners or ())} <= set(COLOURS):
        raise Refusal("One of its seats has a colour that this release doesn't know.")
    for keeper in keepers():
        keeper.check_claims(world.claims)
    summary = {
        "players": [player.model_dump() for player in world.players],
        "headline": f"Turn {world.turn}",
        "turn": world.turn,
        "waiting": [],
        "winners": world.winners,
    }
    journal.write(row.id, ChangeSet(game={"summary": summary, "claims": world.claims}))
