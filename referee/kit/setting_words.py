"""Settings, and changes to them, in words."""

from typing import get_args

from referee.engine.rulebook import Change, changes, rules_of
from referee.engine.words import folded
from referee.engine.world import Settings
from referee.kit.dice_tables import DiceTable, chance_text
from referee.kit.entries import Entry


def setting_text(value: object) -> str:
    if isinstance(value, bool):
        return "on" if value else "off"
    if isinstance(value, dict):
        return ", ".join(f"{key} {setting_text(item)}" for key, item in value.items()) or "none"
    if isinstance(value, list | tuple):
        gap = "; " if any(isinstance(item, Entry) for item in value) else " "
        return gap.join(map(setting_text, value)) or "none"
    if isinstance(value, Entry):
        return str(value)
    if isinstance(value, DiceTable):
        return f"{value.name}, on {value.dice}"
    if isinstance(value, Settings):
        return setting_text(value.model_dump())
    return "none" if value is None else str(value)


def settings_about(settings: Settings, sought: str) -> list[str]:
    """The names of those that have all these words in their title, name, heading, rules or parts."""
    kind, found = type(settings), []
    for name, declared in kind.model_fields.items():
        value = getattr(settings, name)
        headings = [heading for heading, names in kind.headings.items() if name in names.split()]
        entries = [e for e in get_args(declared.annotation) if isinstance(e, type) and issubclass(e, Entry)]
        parts = [field.title or "" for entry in entries for field in entry.model_fields.values()]
        parts += value if isinstance(value, dict) else []
        about = folded(" ".join([declared.title or "", name, *headings, *rules_of(kind, name), *parts]))
        if all(word.removesuffix("s") in about for word in folded(sought).split()):
            found.append(name)
    return found


def table_lines(value: object) -> list[str]:
    """Each row with its chance, if the setting is a table."""
    if not isinstance(value, DiceTable):
        return []
    lines = []
    for row, chance in zip(value.rows, value.chances(), strict=True):
        effects = f" ({row.effects_text})" if row.effects else ""
        lines.append(f"{row.span}: {' / '.join(row.results)}{effects}, {chance_text(chance)}")
    return lines


def change_text(change: Change, was: str = "usually") -> str:
    """Of a table of numbers or a list of entries, only the lines that differ.

    >>> change_text(Change("Prices", {"pikes": 20, "bows": 15}, {"pikes": 25, "bows": 15}, ()))
    'Prices: pikes 25 (usually pikes 20)'
    """
    value, before = change.value, change.preset
    if isinstance(value, dict) and isinstance(before, dict):
        same = {key for key in value if value[key] == before.get(key)}
        value, before = ({key: n for key, n in table.items() if key not in same} for table in (value, before))
    if isinstance(value, list) and isinstance(before, list) and isinstance([*value, *before][0], Entry):
        return f"{change.title}: {_entries_text(value, before, was)}"
    now, then = setting_text(value), setting_text(before)
    return f"{change.title}: {now} ({'revised' if now == then else f'{was} {then}'})"


def _entries_text(entries: list[Entry], before: list[Entry], was: str) -> str:
    names = {entry.called for entry in entries}
    old = {entry.called: entry for entry in before}
    parts = [_revised(entry, old.get(entry.called), was) for entry in entries if entry not in before]
    parts += [f"no more {entry.called}" for entry in before if entry.called not in names]
    return "; ".join(parts) or f"in the order {', '.join(entry.called for entry in entries)}"


def _revised(entry: Entry, old: Entry | None, was: str) -> str:
    """A new entry in full, and of an old one only the fields that differ."""
    if old is None:
        return str(entry)
    fields = [
        f"{change.title.lower()} {setting_text(change.value) or 'none'} "
        f"({was} {setting_text(change.preset) or 'none'})"
        for change in changes(entry, old)
    ]
    return ", ".join([entry.called, *fields])
