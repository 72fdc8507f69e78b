"""Write schemas/ and docs/rules/ from the code. With --check, fail if they have drifted instead."""

import json
import sys
from collections.abc import Iterator
from itertools import groupby
from pathlib import Path
from typing import Any

from pydantic import BaseModel
from pydantic.json_schema import GenerateJsonSchema, models_json_schema

from referee import kit
from referee.boards.boardfile import BoardFile
from referee.engine.rulebook import ORIGINS, changes, rules_of
from referee.engine.state import Save
from referee.engine.step import steps_of
from referee.engine.world import Settings
from referee.games.registry import GAMES, all_tools, game_named
from referee.host.settings import HostSettings
from referee.kit.game import Game
from referee.kit.house_rules import HouseRules
from referee.kit.setting_words import change_text, setting_text
from referee.store import archive_format
from referee.store.laid import Laid

ROOT = Path(__file__).resolve().parents[1]

_FILES: dict[str, type[BaseModel]] = {
    "board": BoardFile,
    "house-rules": HouseRules,
    "settings": HostSettings,
    "save": Save,
    "archive": archive_format.Manifest,
    "archive-entry": archive_format.ArchivedEntry,
    "archive-roll": archive_format.ArchivedRoll,
    "archive-draft": archive_format.ArchivedDraft,
    "archive-laid": Laid,
    "archive-document": archive_format.ArchivedDocument,
}


def _json(schema: dict[str, Any]) -> str:
    return (
        json.dumps({"$schema": GenerateJsonSchema.schema_dialect, **schema}, indent=1, ensure_ascii=False)
        + "\n"
    )


def _without_prose(schema: Any) -> Any:
    """A save's schema is there to show when its shape changes, which a docstring doesn't."""
    if isinstance(schema, dict):
        prose = [key for key in ("description", "title") if isinstance(schema.get(key), str)]
        return {key: _without_prose(value) for key, value in schema.items() if key not in prose}
    return [_without_prose(value) for value in schema] if isinstance(schema, list) else schema


def _saved(folder: str, worlds: list[type[BaseModel]]) -> str:
    named = {world.__name__: world for world in worlds} | steps_of(folder)
    refs, schema = models_json_schema([(model, "serialization") for model in named.values()])
    parts = {name: refs[model, "serialization"] for name, model in named.items()}
    about = f"The worlds and steps that a save of {folder} may hold, by the names that they are saved under."
    return _json({"description": about, "properties": parts, **_without_prose(schema)})


def _short(origin: str) -> str:
    return origin.capitalize() if origin in ORIGINS else origin


def _cell(text: str) -> str:
    return text.replace("|", "\\|")


def _setting_rows(
    settings: Settings, within: str = "", path: str = "", rules: tuple[str, ...] = ()
) -> Iterator[str]:
    for name, declared in type(settings).model_fields.items():
        value, title = getattr(settings, name), f"{within}{declared.title or name}"
        cited = rules_of(type(settings), name) or rules
        if isinstance(value, Settings):
            yield from _setting_rows(value, f"{title}: ", f"{path}{name}.", cited)
        else:
            yield f"| {_cell(title)} | {_cell(setting_text(value))} | {', '.join(cited)} | `{path}{name}` |"


def _rules_page(game: Game[Any]) -> str:
    origins = dict.fromkeys(rule.origin for rule in game.rules)
    lines = [
        "<!-- Made by scripts/generate.py from the game's rulebook.py and settings.py. -->",
        f"# {game.title}",
        "",
        f"{game.blurb} {game.credit}",
        "",
        "The wording here is ours. Each rule has an origin:",
        "",
        *(f"- **{_short(origin)}**: {ORIGINS[origin]}." for origin in origins),
        "",
        "Default rulings are model-written, and no club has played them yet.",
    ]
    sections = list(dict.fromkeys(rule.section for rule in game.rules))
    in_order = sorted(game.rules, key=lambda rule: sections.index(rule.section))
    for section, rules in groupby(in_order, lambda rule: rule.section):
        lines += ["", f"## {section or 'Rules'}", "", "| Rule | Origin | |", "|---|---|---|"]
        lines += [f"| {rule.number} | {_short(rule.origin)} | {_cell(rule.text)} |" for rule in rules]
    usual = game.preset().settings
    lines += ["", "## Presets", ""]
    for name, preset in game.presets.items():
        lines.append(f"- **{preset.title}** (`{name}`). {preset.blurb}")
        lines += [f"  - {change_text(change)}" for change in changes(preset.settings, usual)]
    lines += [
        "",
        "## Settings",
        "",
        "| Setting | Default | Rules | In a file, or for `--set` |",
        "|---|---|---|---|",
        *_setting_rows(usual),
    ]
    return "\n".join(lines) + "\n"


def _kit_stub() -> str:
    lines = [
        "# Made by scripts/generate.py from __init__.py, so that mypy sees the names that it loads lazily."
    ]
    lines += [f"from referee.kit import {module} as {module}" for module in kit._MODULES]
    lines += [f"from {home} import {name} as {name}" for name, home in kit._HOMES.items()]
    return "\n".join(lines) + "\n"


def generated() -> dict[str, str]:
    files = {
        f"schemas/{name}.schema.json": _json(model.model_json_schema()) for name, model in _FILES.items()
    }
    files["referee/kit/__init__.pyi"] = _kit_stub()
    shipped = [game_named(name) for name in GAMES]
    worlds: dict[str, list[type[BaseModel]]] = {"miniatures": []}
    for game in [*shipped, *(tool for tool in all_tools() if tool.name.startswith((*GAMES, "tray/")))]:
        worlds.setdefault(game.name.partition("/")[0], []).append(game.world)
    files |= {
        f"schemas/saves/{folder}.schema.json": _saved(folder, kinds) for folder, kinds in worlds.items()
    }
    return files | {f"docs/rules/{game.name}.md": _rules_page(game) for game in shipped}


def main() -> None:
    files = {ROOT / name: text for name, text in generated().items()}
    present = {*(ROOT / "schemas").rglob("*.json"), *(ROOT / "docs/rules").glob("*.md")}
    present |= {*(ROOT / "referee").rglob("*.pyi")}
    stale = [
        path
        for path in {*files, *present}
        if path not in present or path.read_text("utf-8") != files.get(path)
    ]
    if "--check" in sys.argv and stale:
        names = ", ".join(sorted(path.relative_to(ROOT).as_posix() for path in stale))
        sys.exit(f"Out of date: {names}. Run scripts/generate.py.")
    for path in stale:
        path.parent.mkdir(parents=True, exist_ok=True)
        if path in files:
            path.write_text(files[path], "utf-8", newline="\n")
        else:
            path.unlink()


if __name__ == "__main__":
    main()
