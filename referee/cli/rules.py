"""`referee rules`: files of house rules on the command line."""

import json
from pathlib import Path
from typing import Annotated

import typer

from referee.cli.house_rules import open_house_rules
from referee.cli.printing import JsonOption
from referee.engine.words import counted
from referee.games.registry import game_named
from referee.kit.setting_words import change_text

rules = typer.Typer(help="Work with files of house rules.")


@rules.command()
def check(
    file: Annotated[Path, typer.Argument(help="A file of house rules.")], as_json: JsonOption = False
) -> None:
    """Say whether house rules can be played, and what they change."""
    found = open_house_rules(file)
    game = game_named(found.game)
    changes = found.changes(game)
    if as_json:
        print(json.dumps(found.model_dump(mode="json", exclude={"referee"}) | {"changes": len(changes)}))
        return
    preset = game.preset(found.preset).title
    print(f"{found.name}, for {game.title}: {counted(len(changes), 'change')} to the {preset} preset.")
    for change in changes:
        print(f"  {change_text(change)}")
