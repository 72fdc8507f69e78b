"""A game's rules in our own words, each with its origin."""

from collections.abc import Iterator
from dataclasses import dataclass

from referee.engine.world import Settings

Origin = str
"""One of `ORIGINS`, or the title of the other work that a rule is taken from."""


class _Origins(dict[Origin, str]):
    def __missing__(self, source: Origin) -> str:
        return f"From {source}"


ORIGINS = _Origins(
    author="The author's rule", default="A default ruling, not the author's", club="Changed by this club"
)


@dataclass(frozen=True, slots=True)
class Rule:
    """One numbered rule, which forms, refusals and lines of the log can cite. `section` makes several."""

    number: str
    text: str
    origin: Origin
    section: str = ""
    kit: bool = False
    """Only about physical kit, so there is nothing to test."""


def section(title: str, *rules: tuple[str, str]) -> list[Rule]:
    """Numbered texts under one title. The author's rules have bare numbers, and default rulings a letter too.

    >>> [rule.origin for rule in section("Setting up", ("1", "Two play."), ("G3", "Points don't touch."))]
    ['author', 'default']
    """
    return [
        Rule(number, text, "default" if number[0].isalpha() else "author", title) for number, text in rules
    ]


@dataclass(frozen=True, slots=True)
class Change:
    """A setting that differs from its preset."""

    title: str
    preset: object
    value: object
    rules: tuple[str, ...]


def changes(settings: Settings, preset: Settings, within: str = "") -> Iterator[Change]:
    for name, declared in type(settings).model_fields.items():
        value, usual = getattr(settings, name), getattr(preset, name)
        if value == usual:
            continue
        title = f"{within}{declared.title or name}"
        if isinstance(value, Settings):
            for change in changes(value, usual, f"{title}: "):
                rules = change.rules or rules_of(type(settings), name)
                yield Change(change.title, change.preset, change.value, rules)
        else:
            yield Change(title, usual, value, rules_of(type(settings), name))


def _extra(settings: type[Settings], name: str) -> dict[str, object]:
    extra = settings.model_fields[name].json_schema_extra
    return dict(extra) if isinstance(extra, dict) else {}


def rules_of(settings: type[Settings], name: str) -> tuple[str, ...]:
    rules = _extra(settings, name).get("rules")
    return tuple(map(str, rules)) if isinstance(rules, list) else ()


def is_upfront(settings: type[Settings], name: str) -> bool:
    return bool(_extra(settings, name).get("upfront"))
