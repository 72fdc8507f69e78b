"""/rules is the library, /rules/GAME makes house rules, and /rules/GAME/KEY edits some."""

from referee.console.house_rules.editor import RulesEditor
from referee.console.house_rules.library import Library
from referee.console.page import Page
from referee.console.shell import Console


def house_rules_page(console: Console, *parts: str) -> Page:
    return RulesEditor(console, *parts) if parts else Library(console)
