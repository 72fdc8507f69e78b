"""The game under test, and the tables and matches on which the checks play it."""

import sqlite3
from collections.abc import Callable, Collection, Iterator, Mapping
from contextlib import ExitStack, closing, contextmanager
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory
from typing import Any
from unittest import SkipTest

from referee.engine.errors import Refusal
from referee.engine.step import Errand, Step, all_steps
from referee.engine.world import Settings
from referee.kit.game import Game
from referee.kit.match import Match, usual_setup
from referee.kit.testing.faults import Fault
from referee.kit.testing.holdings import Holding
from referee.kit.testing.stored_games import start
from referee.kit.testing.survey import Survey, survey
from referee.table.table import Table

Disturb = Callable[[Any, str, Random], None]
"""(world, seat, rng): changes the world in place."""


@dataclass
class Subject:
    game: Game[Any]
    disturb: Disturb | None = None
    """Changes whatever only this seat knows, beyond what the suite finds. No other screen may change."""
    disturb_unseen: Disturb | None = None
    """Changes whatever this seat can't see. Nothing that is sent to it may change."""
    made_public: Collection[str] = ()
    """The world's fields that hold a secret at first, and that the rules later show to all."""
    board_settings: Mapping[str, Any] = field(default_factory=dict)
    """Settings without which no pieces stand on a real table."""
    thorough: bool = False
    """A check that meets nothing to try itself on fails. Otherwise it is skipped."""

    @property
    def players(self) -> int:
        return max(self.game.players[0], min(3, self.game.usual_players))

    @property
    def presets(self) -> list[str | None]:
        return [*self.game.presets] or [None]

    def settings(self, preset: str | None = None) -> Settings:
        """Whole games, ended early by their own turn limit."""
        return self.game.preset(preset).settings.model_copy(update=self.game.short_settings)

    def match(self, seed: int, players: int = 0, preset: str | None = None) -> Match[Any]:
        setup = usual_setup(self.game, Random(seed), players or self.players, self.settings(preset))
        return Match(self.game, self.game.begin(setup), seed=seed, listening=True)

    @cached_property
    def surveys(self) -> dict[str | None, Survey]:
        """A short game of each preset, from which the checks learn what there is to check."""
        return {preset: survey(self.match(3, preset=preset)) for preset in self.presets}

    def holdings(self, preset: str | None) -> list[Holding]:
        found = self.surveys[preset or self.presets[0]].holdings
        return [holding for holding in found if not set(holding.path) & set(self.made_public)]

    def steps_of_kind(self, kind: type[Step[Any]]) -> list[type[Step[Any]]]:
        """Those that the game's own package defines."""
        parts = self.game.world.__module__.split(".")
        home = ".".join(parts[: 3 if parts[0] == "referee" else 1]) + "."
        return [
            step for step in all_steps() if issubclass(step, kind) and f"{step.__module__}.".startswith(home)
        ]

    @property
    def corrects_a_board(self) -> bool:
        return bool(self.game.board) and any(errand.corrects for errand in self.steps_of_kind(Errand))

    def met(self, anything: object, what: str) -> None:
        if not anything:
            raise (Fault if self.thorough else SkipTest)(f"The check never met {what}.")

    @contextmanager
    def tidying(self) -> Iterator[None]:
        """Tables last as long as this."""
        with ExitStack() as self._open:
            self._spare: Table | None = None
            yield

    def table(self, seed: int = 1, folder: Path | None = None) -> Table:
        folder = folder or Path(self._open.enter_context(TemporaryDirectory(prefix="referee-")))
        table = self._open.enter_context(closing(Table(folder, Random(seed))))
        # No check cuts the power, so none need wait for the disk.
        with closing(table.database.engine.raw_connection()) as connection:
            connection.cursor().execute("PRAGMA synchronous=OFF")
        return table

    def start(self, table: Table, preset: str | None = None, **options: Any) -> str:
        options = {"players": self.players, "preset": preset, "settings": self.settings(preset)} | options
        return start(table, self.game.name, **options)

    def twin(self, table: Table) -> Table:
        """A copy of a table, from which play can go another way. It takes the place of the last copy."""
        # A new table would compile all its queries afresh, which costs more than the moves made on it.
        twin = self._spare = self._spare or self.table()
        paths = table.database.path, twin.database.path
        with closing(sqlite3.connect(paths[0])) as old, closing(sqlite3.connect(paths[1])) as new:
            old.backup(new)
        twin.forget()
        twin.random = Random(0)
        return twin


Check = Callable[[Subject], None]


@contextmanager
def refused(what: str, kind: type[Refusal] = Refusal, saying: str = "") -> Iterator[None]:
    try:
        yield
    except kind as refusal:
        if saying not in str(refusal):
            raise Fault(f"{what} is refused for the wrong reason: {refusal}") from refusal
    else:
        raise Fault(f"{what} is not refused")
