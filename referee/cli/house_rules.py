"""`--preset`, `--rules` and `--set`, for the commands that work under a game's settings."""

import json
from difflib import get_close_matches
from pathlib import Path
from typing import Annotated, Any

import typer
from pydantic import ValidationError

from referee.engine.errors import Refusal, first_fault
from referee.engine.world import Settings
from referee.kit.game import Game
from referee.kit.house_rules import HouseRules

PresetOption = Annotated[str | None, typer.Option("--preset", help="Start from this preset.")]
RulesOption = Annotated[
    Path | None, typer.Option("--rules", metavar="FILE", help="Start from this file of house rules.")
]
SetOption = Annotated[
    list[str] | None,
    typer.Option("--set", metavar="NAME=VALUE", help="Change a setting. Use dots for one inside another."),
]


def open_house_rules(file: Path, game: Game[Any] | None = None) -> HouseRules:
    # Imported here, as its readers would slow down every command that has no file.
    from referee.club.house_rules_file import MOST_BYTES, read_house_rules

    with file.open("rb") as opened:
        data = opened.read(MOST_BYTES + 1)
    try:
        return read_house_rules(data, file.name, game)
    except Refusal as refusal:
        raise Refusal(f"{file.name}: {refusal}") from None


def chosen_settings(
    game: Game[Any], preset: str | None, changes: list[str] | None, file: Path | None = None
) -> Settings:
    preset = None if preset is None else preset.strip().lower()
    usual = game.preset(preset).settings
    if file:
        rules = open_house_rules(file, game)
        if preset not in (None, rules.preset):
            raise Refusal(f"“{rules.name}” starts from the preset “{rules.preset}”, so leave --preset out.")
        usual = rules.in_full(game)
    if not changes:
        return usual
    values = usual.model_dump(mode="json")
    for change in changes:
        path, equals, text = change.partition("=")
        if not equals:
            raise Refusal(f"Write a setting as NAME=VALUE, not “{change[:60]}”.")
        holder, name = _find(game, values, path.strip())
        try:
            holder[name] = text.strip() if isinstance(holder[name], str) else json.loads(text)
        except (ValueError, RecursionError):
            holder[name] = text.strip()
    try:
        return type(usual).model_validate(values)
    except ValidationError as error:
        raise Refusal(f"That setting won't do ({first_fault(error)}).") from None


def _find(game: Game[Any], values: dict[str, Any], path: str) -> tuple[dict[str, Any], str]:
    """The dictionary that holds a dotted setting, and its key there."""
    found: Any = values
    for name in path.split("."):
        known = list(found) if isinstance(found, dict) else []
        if name not in known:
            offer = get_close_matches(name, known) or known
            choose = f" Try: {', '.join(offer)}." if offer else ""
            raise Refusal(f"{game.title} has no setting “{path[:60]}”.{choose}")
        holder, found = found, found[name]
    return holder, name
