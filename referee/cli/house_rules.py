"""`--preset` and `--set`, for the commands that work under a game's settings."""

import json
from difflib import get_close_matches
from typing import Annotated, Any

import typer
from pydantic import ValidationError

from referee.engine.errors import Refusal, first_fault
from referee.engine.world import Settings
from referee.kit.game import Game

PresetOption = Annotated[str | None, typer.Option("--preset", help="Start from this preset.")]
SetOption = Annotated[
    list[str] | None,
    typer.Option("--set", metavar="NAME=VALUE", help="Change a setting. Use dots for one inside another."),
]


def chosen_settings(game: Game[Any], preset: str | None, changes: list[str] | None) -> Settings:
    usual = game.preset(None if preset is None else preset.strip().lower()).settings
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
