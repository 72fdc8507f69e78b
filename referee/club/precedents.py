"""A rule as it applies in one game: its text, its origin, the club's changes and the GM's precedents."""

import time
from dataclasses import dataclass, field

from referee.engine.errors import Refusal
from referee.engine.rulebook import ORIGINS, Change, changes
from referee.engine.world import Settings, World
from referee.games.registry import game_named
from referee.kit.setting_words import change_text, table_lines
from referee.store.club import Club
from referee.store.tables import GameRow
from referee.table.table import Table
from referee.table.taps import LONGEST_NOTE

PRECEDENT = "precedent"


@dataclass(slots=True)
class Explained:
    rules: str
    number: str
    text: str
    origin: str
    section: str = ""
    changes: list[str] = field(default_factory=list)
    precedents: list[str] = field(default_factory=list)
    table: list[str] = field(default_factory=list)
    """The rows of the club's table, if the rule has one rolled."""


@dataclass(frozen=True, slots=True)
class ClubRules:
    """How one game differs from the preset that it began under."""

    name: str
    changes: list[str]

    @property
    def title(self) -> str:
        return f"The club's rules: {self.name}" if self.name else "The club's rules"


def cited_change(change: Change) -> str:
    return change_text(change) + (f"; rule {', '.join(change.rules)}" if change.rules else "")


def club_rules(table: Table, game: str) -> ClubRules:
    with table.sitting(game) as sitting:
        changed = club_changes(sitting.row, sitting.world)
        return ClubRules(sitting.world.house_rules, [cited_change(change) for change in changed])


def club_changes(row: GameRow, world: World) -> list[Change]:
    settings = getattr(world, "settings", None)
    if not isinstance(settings, Settings) or not row.preset_settings:
        return []
    return list(changes(settings, type(settings).model_validate(row.preset_settings)))


def explain(table: Table, game: str, numbers: str | None = None) -> list[Explained]:
    """The rules with these spaced numbers, or all of them. "terrain:T5" names another game's rule."""
    with table.sitting(game) as sitting:
        own = sitting.row.rules.partition("/")[0]
        changed = club_changes(sitting.row, sitting.world)
    if own == "tray":
        return []
    wanted = [rule.number for rule in game_named(own).rules] if numbers is None else numbers.split()[:40]
    precedents = table.club.all(PRECEDENT)
    found = []
    for cited in dict.fromkeys(wanted):
        rules, _, number = cited.strip(",").rpartition(":")
        rules = rules or own
        for rule in game_named(rules).rules:
            if rule.number.casefold() == number.casefold():
                ours = [change for change in changed if rules == own and rule.number in change.rules]
                mine = [change_text(change) for change in ours]
                rows = [row for change in ours for row in table_lines(change.value)]
                noted = [
                    note["text"] for note in precedents.get(f"{rules}:{rule.number}", {}).get("notes", [])
                ]
                origin = f"{ORIGINS[rule.origin]}. {ORIGINS['club']}" if mine else ORIGINS[rule.origin]
                found.append(
                    Explained(rules, rule.number, rule.text, origin, rule.section, mine, noted, rows)
                )
    return found


def note_precedent(club: Club, rules: str, number: str, text: str) -> None:
    if not text.strip():
        raise Refusal("Write the ruling first.")
    if len(text) > LONGEST_NOTE:
        raise Refusal(f"A note is limited to {LONGEST_NOTE:,} characters.")
    with club.lock:
        notes = (club.get(PRECEDENT, f"{rules}:{number}") or {}).get("notes", [])
        club.put(
            PRECEDENT, {f"{rules}:{number}": {"notes": [*notes, {"text": text.strip(), "at": time.time()}]}}
        )


def drop_precedent(club: Club, rules: str, number: str, text: str) -> None:
    with club.lock:
        notes = (club.get(PRECEDENT, f"{rules}:{number}") or {}).get("notes", [])
        club.put(
            PRECEDENT, {f"{rules}:{number}": {"notes": [note for note in notes if note["text"] != text]}}
        )
