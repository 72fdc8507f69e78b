"""The routes: /boards is the library, and /boards/ID is the editor."""

from referee.console.boards.editor import EditorPage
from referee.console.boards.library import Library
from referee.console.page import Page
from referee.console.shell import Console


def BoardsPage(console: Console, *parts: str) -> Page:
    return EditorPage(console, *parts) if parts else Library(console)
