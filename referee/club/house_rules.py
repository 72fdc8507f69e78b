"""The club's library of house rules, and the ones with which each game usually starts."""

from collections.abc import Mapping
from typing import Any

from referee.engine.errors import Refusal, refusal_of
from referee.kit.game import Game
from referee.kit.house_rules import HouseRules
from referee.store.club import Club
from referee.table.opening import new_code

KIND = "house-rules"
_USUAL = "usual-rules"
"""By game. It is about this host, and so doesn't travel in archives."""


def library(club: Club) -> dict[str, HouseRules]:
    """Every game's, by key, the oldest first."""
    return {key: HouseRules.model_validate(body) for key, body in club.all(KIND).items()}


def playable(club: Club, game: Game[Any]) -> dict[str, HouseRules]:
    """One game's, less any that it can't take, as after an update of a game from outside."""
    ours = {key: rules for key, rules in library(club).items() if rules.game == game.name}
    return {key: rules for key, rules in ours.items() if refusal_of(rules.in_full, game) is None}


def names_taken(kept: Mapping[str, HouseRules], game: str, but: str = "") -> set[str]:
    """Without their letter case."""
    return {rules.name.casefold() for key, rules in kept.items() if rules.game == game and key != but}


def keep(club: Club, game: Game[Any], rules: HouseRules, key: str = "") -> str:
    """Add them, or replace those under `key`. A game's first become its default."""
    rules.in_full(game)
    if rules.name.casefold() in {preset.title.casefold() for preset in game.presets.values()}:
        raise Refusal(f"“{rules.name}” is the name of a preset. Choose another.")
    with club.lock:
        kept = library(club)
        if rules.name.casefold() in names_taken(kept, game.name, but=key):
            raise Refusal(f"{game.title} already has house rules called “{rules.name}”. Choose another name.")
        key = key or new_code(10)
        club.put(KIND, {key: rules.model_dump(mode="json")})
        if not names_taken(kept, game.name):
            make_usual(club, game.name, key)
    return key


def delete(club: Club, key: str) -> None:
    """Games that were started under them keep their own copy."""
    club.remove(KIND, [key])


def usual(club: Club, game: str) -> str:
    """The key of a game's default, or nothing if that is its first preset."""
    key: str = (club.get(_USUAL, game) or {}).get("key", "")
    return key if key and club.get(KIND, key) else ""


def make_usual(club: Club, game: str, key: str) -> None:
    if key != usual(club, game):
        club.put(_USUAL, {game: {"key": key}})
