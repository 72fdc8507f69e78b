"""The conformance suite: what every game must do. pytest and `python -m unittest` both run it.

from referee.kit.testing import conformance

TestSmugglers = conformance(GAME)
"""

import sys
from collections.abc import Callable, Collection, Mapping
from typing import Any
from unittest import TestCase

from referee.games.registry import as_if_installed
from referee.kit.game import Game
from referee.kit.testing import (
    errands,
    events,
    fog,
    forms,
    laid_board,
    monkey,
    play,
    rule_changes,
    rulebook,
    secrets,
)
from referee.kit.testing.faults import logged_faults
from referee.kit.testing.subject import Check, Disturb, Subject

__all__ = ["conformance"]


def conformance(
    game: Game[Any],
    *,
    disturb: Disturb | None = None,
    disturb_unseen: Disturb | None = None,
    made_public: Collection[str] = (),
    board_settings: Mapping[str, Any] = {},
    thorough: bool = False,
) -> type[TestCase]:
    """A test case with every check that bears on this game. docs/adding-a-game.md has the options."""
    subject = Subject(game, disturb, disturb_unseen, made_public, board_settings, thorough)
    parts = (rulebook, play, events, forms, errands, rule_changes, secrets, fog, laid_board, monkey)
    checks = [check for part in parts for check in part.checks(subject)]
    tests: dict[str, object] = {f"test_{check.__name__}": _as_test(check, subject) for check in checks}
    # unittest looks only at a module's own classes.
    home = {"__module__": sys._getframe(1).f_globals["__name__"]}
    return type(f"Test{game.name.title()}", (TestCase,), tests | home)


def _as_test(check: Check, subject: Subject) -> Callable[[TestCase], None]:
    def test(case: TestCase) -> None:
        with as_if_installed(subject.game), logged_faults(), subject.tidying():
            check(subject)

    return test
