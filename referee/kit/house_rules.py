"""House rules: a name, a preset, and the settings that differ from it."""

import re
from collections.abc import Iterable, Mapping
from difflib import get_close_matches
from typing import Any, Literal

from pydantic import Field, ValidationError

from referee.engine.causes import plain_cause
from referee.engine.errors import Refusal
from referee.engine.rulebook import Change, changes
from referee.engine.words import folded, listed, sentence
from referee.engine.world import Model, Name, Settings
from referee.kit.game import Game

_NEARLY = 0.8


class HouseRules(Model):
    """A house-rules file."""

    referee: Literal["house-rules"] = "house-rules"
    game: Name
    name: Name
    preset: Name
    settings: dict[str, Any] = Field(default={}, description="Only what differs from the preset")

    def in_full(self, game: Game[Any]) -> Settings:
        """Every setting. Raises a `Refusal` that names the one at fault."""
        if game.name != self.game:
            raise Refusal(f"“{self.name}” is for another game, not {game.title}.")
        return with_changes(game, game.preset(self.preset).settings, self.settings)

    def changes(self, game: Game[Any]) -> list[Change]:
        return list(changes(self.in_full(game), game.preset(self.preset).settings))


def house_rules_of(game: Game[Any], name: str, preset: str, settings: Settings) -> HouseRules:
    differing = differences(settings, game.preset(preset).settings)
    return HouseRules(game=game.name, name=name, preset=preset, settings=differing)


def differences(settings: Settings, usual: Settings) -> dict[str, Any]:
    """As JSON. In a table of numbers, null stands for a line that has been taken out."""
    found = settings.model_dump(mode="json")
    for name in type(settings).model_fields:
        value, was = getattr(settings, name), getattr(usual, name)
        if value == was:
            del found[name]
        elif isinstance(value, Settings) and isinstance(was, Settings):
            found[name] = differences(value, was)
        elif isinstance(value, dict) and isinstance(was, dict):
            changed = {key: found[name][key] for key in value if was.get(key) != value[key]}
            found[name] = changed | {key: None for key in was if key not in value}
    return found


def with_changes(game: Game[Any], usual: Settings, given: Mapping[str, Any]) -> Settings:
    """The reverse of `differences`."""
    return checked(type(usual), _overlaid(game, usual, given, ""))


def checked(kind: type[Settings], values: dict[str, Any]) -> Settings:
    try:
        return kind.model_validate(values)
    except ValidationError as error:
        fault = error.errors()[0]
        cause = plain_cause(fault).rstrip(".")
        where = _where(kind, values, fault["loc"])
        raise Refusal(f"{where}: {cause}." if where else f"{sentence(cause)}.") from None


def spelt_as(written: str, names: Iterable[str]) -> str | None:
    """The name that was meant, whatever its capitals, spaces and hyphens.

    >>> spelt_as("Road price", ["road_price", "toll"]), spelt_as("roads", ["toll"])
    ('road_price', None)
    """

    def bare(name: str) -> str:
        return re.sub(r"[\s_-]", "", folded(name))

    alike = [name for name in names if bare(name) == bare(written)]
    return written if written in alike else next(iter(alike), None)


def _overlaid(game: Game[Any], usual: Settings, given: Mapping[str, Any], within: str) -> dict[str, Any]:
    values = usual.model_dump(mode="json")
    taken: dict[str, Any] = {}
    for written, value in given.items():
        name = spelt_as(written, values)
        if name is None:
            raise _unknown(game, within + written, get_close_matches(written, values))
        if name in taken and taken[name] != value:
            raise Refusal(f"“{within}{name}” is given twice, with different values.")
        taken[name], was = value, getattr(usual, name)
        if isinstance(was, Settings) and isinstance(value, dict):
            values[name] = _overlaid(game, was, value, f"{within}{name}.")
        elif isinstance(was, dict) and isinstance(value, dict):
            values[name] = _overlaid_table(game, values[name], value, f"{within}{name}.")
        elif isinstance(value, bool) and type(was) is int:
            raise Refusal(f"“{within}{name}” takes a whole number, not true or false.")
        else:
            values[name] = value
    return values


def _overlaid_table(
    game: Game[Any], usual: dict[str, Any], given: dict[str, Any], within: str
) -> dict[str, Any]:
    """A table may gain a line, such as a kingdom of the club's own board, but not by a slip of the pen."""
    table = dict(usual)
    for written, value in given.items():
        key = spelt_as(written, usual)
        if key is None and (near := get_close_matches(written, usual, cutoff=_NEARLY)):
            raise _unknown(game, within + written, near)
        table[key or written] = value
    return {key: value for key, value in table.items() if value is not None}


def _unknown(game: Game[Any], path: str, near: list[str]) -> Refusal:
    hint = f" Did you mean {listed((f'“{name}”' for name in near), 'or')}?" if near else ""
    return Refusal(f"{game.title} has no setting “{path[:60]}”.{hint}")


def _where(kind: type[Settings], values: Any, path: tuple[int | str, ...]) -> str:
    """A setting by its title and its key, then the part of it. An item of a list goes by its name."""
    parts = []
    for key in path:
        if isinstance(values, list) and isinstance(key, int) and key < len(values):
            values = values[key]
            name = next(iter(values.values()), None) if isinstance(values, dict) else None
            parts.append(name[:60] if isinstance(name, str) and name else f"number {key + 1}")
        else:
            values = values.get(key) if isinstance(values, dict) else None
            parts.append(str(key)[:60])
    if parts and parts[0] in kind.model_fields and (title := kind.model_fields[parts[0]].title):
        parts[0] = f"{title} ({parts[0]})"
    return ", ".join(parts)
