"""House rules as one small file. docs/house-rules.md describes it."""

import json
import re
from pathlib import PurePath
from typing import Any

from referee.boards.text import decode, read_json, tidy
from referee.engine.errors import Refusal
from referee.engine.world import LONGEST_NAME
from referee.games.registry import all_games, find_game, game_named
from referee.kit.game import Game
from referee.kit.house_rules import HouseRules, house_rules_of, spelt_as, with_changes

MOST_BYTES = 256 * 1024

_REMARKS = ("$schema", "author", "comment", "description", "note", "notes", "remarks", "title")
_NOT_RULES = "This isn't a file of house rules, which has “game”, “name”, “preset” and “settings”."


def write_house_rules(rules: HouseRules) -> tuple[str, bytes]:
    """A name for the file, and its content."""
    stem = re.sub(r"\W+", "-", f"{rules.game} {rules.name}").strip("-").lower()
    text = json.dumps(rules.model_dump(mode="json"), indent=2, ensure_ascii=False)
    return f"{stem}.json", f"{text}\n".encode()


def read_house_rules(data: bytes, file_name: str = "", wanted: Game[Any] | None = None) -> HouseRules:
    """Checked, and cut down to what differs. Rules with no name take the file's."""
    if len(data) > MOST_BYTES:
        raise Refusal(f"A file of house rules is limited to {MOST_BYTES // 1024} KB.")
    given = _fields(read_json(decode(data)))
    game = _game(_text(given, "game"))
    name = _text(given, "name") or tidy(PurePath(file_name).stem)[:LONGEST_NAME] or "House rules"
    if len(name) > LONGEST_NAME:
        raise Refusal(f"The name of house rules is limited to {LONGEST_NAME} characters.")
    if wanted and wanted.name != game.name:
        raise Refusal(f"“{name}” is for {game.title}, not {wanted.title}.")
    preset = _preset(game, _text(given, "preset"))
    changed = {} if given.get("settings") is None else given["settings"]
    if not isinstance(changed, dict):
        raise Refusal('“settings” must give each setting by name, as in {"turn_limit": 20}.')
    return house_rules_of(game, name, preset, with_changes(game, game.preset(preset).settings, changed))


def _fields(document: object) -> dict[str, Any]:
    if not isinstance(document, dict):
        raise Refusal(_NOT_RULES)
    given: dict[str, Any] = {}
    strays = []
    for key, value in document.items():
        if name := spelt_as(key, HouseRules.model_fields):
            if name in given and given[name] != value:
                raise Refusal(f"“{name}” is given twice, with different values.")
            given[name] = value
        elif not spelt_as(key, _REMARKS):
            strays.append(key)
    marked = spelt_as(str(given.get("referee")), ["house-rules"])
    if not marked and ("referee" in given or "settings" not in given):
        raise Refusal(_NOT_RULES)
    if strays:
        raise Refusal(f"House rules have no “{strays[0][:60]}”. A setting goes inside “settings”.")
    return given


def _text(given: dict[str, Any], key: str) -> str:
    value = given.get(key)
    if isinstance(value, dict | list | bool):
        raise Refusal(f"“{key}” must be text.")
    return "" if value is None else str(value)


def _game(written: str) -> Game[Any]:
    if not written:
        raise Refusal("The file doesn't say which game it is for. Add a “game”.")
    if "/" not in written and (game := find_game(written.lower())):
        return game
    titled = {game.title: game for game in all_games()}
    title = spelt_as(written, titled)
    return titled[title] if title else game_named(written.replace("/", " "))


def _preset(game: Game[Any], written: str) -> str:
    names = {preset.title: name for name, preset in game.presets.items()}
    names |= {name: name for name in game.presets}
    known = spelt_as(written, names) if written else next(iter(game.presets))
    return names[known] if known else written[:LONGEST_NAME]
