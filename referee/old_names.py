"""Names that a release offered, and that have since moved or changed. They all still work."""

from collections.abc import Callable
from functools import wraps
from importlib import import_module
from typing import Any, ParamSpec, TypeVar

P = ParamSpec("P")
T = TypeVar("T")

_MOVED = {
    "referee.engine.dice": {"Whim": "referee.engine.dice:RandomSource"},
    "referee.engine.world": {"OUTLAWS": "referee.games.ayla.world:OUTLAWS"},
    "referee.games.game": {
        "Lack": "referee.kit.game:BoardNeed",
        **{
            name: f"referee.kit.game:{name}"
            for name in ("BoardWorld", "Setup", "Preset", "Habit", "Bot", "Game")
        },
    },
}
_RENAMED_FIELDS = {"Scene": {"arctic": "snow"}}

OLD_OWNERS = {"outlaws": "Outlaws"}
"""Owners that every world could name."""
OLD_KINDS = {"outlaws": "menace"}
"""Kinds of event that stored lines may have, and what each is called now."""


def old_names_of(module: str) -> Callable[[str], Any]:
    """A module's `__getattr__`."""

    def find(name: str) -> Any:
        if name not in _MOVED[module]:
            raise AttributeError(f"module {module!r} has no attribute {name!r}")
        home, _, new_name = _MOVED[module][name].partition(":")
        return getattr(import_module(home), new_name)

    return find


def renamed(**new_names: str) -> Callable[[Callable[P, T]], Callable[P, T]]:
    """Lets a function take keyword arguments under their old names too."""

    def decorate(function: Callable[..., T]) -> Callable[..., T]:
        @wraps(function)
        def call(*args: Any, **kwargs: Any) -> T:
            return function(*args, **{new_names.get(name, name): value for name, value in kwargs.items()})

        vars(call)["renamed"] = new_names
        return call

    return decorate


def renamed_fields(cls: type[T]) -> type[T]:
    """Lets a dataclass's fields be given, read and set under their old names too."""

    def alias(name: str) -> property:
        return property(lambda self: getattr(self, name), lambda self, value: setattr(self, name, value))

    new_names = _RENAMED_FIELDS[cls.__name__]
    added = {"renamed": new_names, "__init__": renamed(**new_names)(cls.__init__)}
    for name, value in (added | {old: alias(new) for old, new in new_names.items()}).items():
        setattr(cls, name, value)
    return cls
