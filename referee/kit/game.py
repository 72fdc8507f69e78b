"""What a game's folder provides: one `Game`, named `GAME` in its `game.py`."""

from collections.abc import Callable, Mapping, Sequence
from copy import deepcopy
from dataclasses import dataclass, field
from typing import Any, Generic

from pydantic import Field, ValidatorFunctionWrapHandler, field_validator

from referee.boards.model import Board
from referee.engine.blocks import Draft
from referee.engine.dice import RandomSource
from referee.engine.errors import Refusal
from referee.engine.events import Event
from referee.engine.forms import View
from referee.engine.pieces import PieceSet
from referee.engine.rulebook import Rule
from referee.engine.scene import Icon
from referee.engine.state import Agenda, State, load_state
from referee.engine.step import Errand, Step, W
from referee.engine.world import Player, Settings, World
from referee.kit.dice_tables import DiceTable
from referee.kit.diplomacy import Diplomacy
from referee.kit.fog import Fog
from referee.kit.gazette import Gazette
from referee.kit.primer import Primer
from referee.kit.random_bot import random_answer
from referee.kit.scenarios import Scenarios
from referee.old_names import renamed


class BoardWorld(World):
    """The world of a game that is played on a map."""

    board: Board = Field(exclude=True, repr=False)
    """Stored once with the game, not in every save."""
    being_painted: bool = False
    """The GM is typing in a position to start from, and until then the board is bare."""

    @field_validator("board", mode="wrap")
    @classmethod
    def _checked_once(cls, board: Any, check: ValidatorFunctionWrapHandler) -> Any:
        # Pydantic would go over every link again each time that a position is loaded.
        return board if isinstance(board, Board) else check(board)


def trial_copy(world: W) -> W:
    """A copy to try something on. It shares the board, which never changes."""
    shared = {id(world.board): world.board} if isinstance(world, BoardWorld) else {}
    return deepcopy(world, shared)


@dataclass(slots=True)
class Setup:
    """What the GM chose for a new game. `Game.start` is given it."""

    players: list[Player]
    settings: Any
    board: Board | None = None
    from_position: bool = False
    """The game is already on the table, and opens with the GM typing it in."""
    scenario: Any = None
    """The one chosen, in a game with `scenarios`. None for its usual one."""
    house_rules: str = ""
    """What the club calls these settings."""


@dataclass(frozen=True, slots=True)
class Preset:
    """A named choice of settings, offered on the new game's page."""

    title: str
    blurb: str
    settings: Settings


@dataclass(frozen=True, slots=True)
class BoardNeed:
    """Something that a board needs before a game can be played on it."""

    text: str
    fill: Callable[[Board], Board] | None = None
    """Makes a copy of the board that has it."""
    switch_off: Mapping[str, Any] = field(default_factory=dict)
    """Settings under which it isn't needed."""


@dataclass(frozen=True, slots=True)
class Habit:
    """A way of playing that the balance bench can give one bot."""

    name: str
    title: str


Bot = Callable[[W, Step[W], str, RandomSource, str], Any]
"""(world, step, key, rng, habit) -> a legal answer to any decision, the GM's included.

It uses only what its seat may know. The habit "" is its best play, and "random" tries everything.
With "umpire" it takes the GM's secret decisions for somebody who plays alone.
"""


@dataclass(frozen=True, kw_only=True)
class Game(Generic[W]):
    """All that Referee knows of a game. Give it `players`, and each field that has no default."""

    name: str
    title: str
    blurb: str
    icon: Icon
    world: type[W]
    start: Callable[[Setup], tuple[W, list[Step[W]]]]
    """The world before anything is dealt, and the first steps. The world keeps its `settings`."""
    view: Callable[[W, str | None, Draft], View]
    """(world, seat or None for the room, look). Buttons in a view edit `look`, which is that viewer's own."""
    icons: Mapping[Icon, str] = field(default_factory=dict)
    """Its own icons by name, drawn with `kit.art`. A game from outside names them "GAME.icon"."""
    credit: str = ""
    turn_word: str = "Turn"
    """What it calls one count of its world's `turn`."""
    capital_word: str = "capital"
    """What it calls the place that a `Captured` event marks as one."""
    dice: bool = True
    """Whether anything is ever rolled or drawn, and so whether the dice switch is offered."""
    unattended: bool = False
    """Whether its rounds wait on the GM for decisions that have an `unattended` answer."""
    players: range = range(1)
    usual_players: int = 0
    presets: Mapping[str, Preset] = field(default_factory=dict)
    """The first is the default."""
    rules: Sequence[Rule] = ()
    primer: Callable[[W], Primer] | None = None
    """How to play, with this world's own numbers. Without it a newcomer has only the rules."""
    bot: Bot[W] | None = None
    """With none, the computer plays legally at random."""
    habits: Sequence[Habit] = ()
    club_habits: Callable[[Any], Sequence[Habit]] = lambda settings: ()
    """Those that put what a club has added to these settings to the test."""
    errands: Callable[[W, str], Sequence[Errand[W]]] = lambda world, seat: ()
    """What a seat, or the GM, may do at any time. The GM's first is the correction."""
    board: Callable[[Any, RandomSource], Board] | None = None
    """The usual board for these settings, if the game has one. Its world is then a `BoardWorld`."""
    lacks: Callable[[Board, Any, int], Sequence[BoardNeed]] = lambda board, settings, players: ()
    check_settings: Callable[[W, Any], None] = lambda world, settings: None
    """Raises a `Refusal` if a game in progress can't go over to these settings."""
    spent_settings: Callable[[W], Sequence[str]] = lambda world: ()
    """The settings that the set-up has used up. When the rules change in mid-game, these stay."""
    secret_settings: Sequence[str] = ()
    """The switches that keep things secret. The GM is asked before one is turned off in mid-game."""
    totals: Callable[[W], dict[str, dict[str, int]]] = lambda world: {}
    """Public figures by seat ("Land", "Strength"), for charts and for checking the physical board."""
    hidden_totals: Callable[[W], dict[str, dict[str, int]]] = lambda world: {}
    """The same for figures that are secret until the game ends ("Gold")."""
    homes: Callable[[W], dict[str, str]] = lambda world: {}
    """Where each seat started, for the balance bench."""
    tools: Sequence["Game[Any]"] = ()
    """Its part of the dice tray. Each tool is a small game for the GM alone that never ends."""
    follows_house_rules: bool = False
    """For a tool: its world's settings are those of the game that it is opened from, or the club's usual."""
    tables: Sequence[DiceTable] = ()
    """Ready-made tables, offered beside the club's own for a setting that is a `DiceTable | None`."""
    table_effects: Mapping[str, str] = field(default_factory=dict)
    """The effects that it carries out for a table's result, each with a few words on what it does."""
    pieces: PieceSet[W] | None = None
    """What stands on the real table. The list of what to change there is worked out from it."""
    stakes: Callable[[W, str, Event], str] = lambda world, seat, event: ""
    """What a public event means for a seat now, in a sentence for its news; empty if nothing more."""
    short: bool = False
    """An evening may hold several, so lists tell them apart by their headlines."""
    short_settings: Mapping[str, Any] = field(default_factory=dict)
    """Settings under which it ends within a few turns. The conformance suite plays with them."""
    contest: bool = True
    """Whether it is played to win, and so belongs on the balance bench."""
    void: Callable[[W], bool] = lambda world: False
    """Whether it ended without being played, and so counts in no standings."""
    from_position: Callable[[Setup], tuple[W, list[Step[W]]]] | None = None
    """Takes the place of `start` for a game that is already on the table: see `painting.offering`."""
    cases: str = ""
    """The module whose `adjudicate(case) -> dict` works out its case files. It is imported when wanted."""
    sheets: Mapping[str, str] = field(default_factory=dict)
    """Its print sheets by title. Each names a "module:function" that makes a page of HTML from the world."""
    scenarios: Scenarios[Any] | None = None
    """For a game that starts from a scenario, which the club may write."""
    fog: Fog[W] | None = None
    """For a game with hidden movement."""
    diplomacy: Diplomacy[W] = field(default_factory=Diplomacy)
    """The notes, deals and treaties that its players may exchange."""
    keeper: str = ""
    """The "module:class" of a `referee.table.keepers.Keeper`, if it keeps things between games."""
    gazette: Gazette = field(default_factory=Gazette)
    version: int = 1
    """Raise it whenever the saved shape of the world or of a step changes."""
    upgrade: Callable[[dict[str, Any], int], dict[str, Any]] = lambda saved, version: saved
    """(a save, its version) -> the same save in the next version's shape. It may change the one given."""
    package: str = ""
    """The installed package that it came from. The registry fills this in."""

    def preset(self, name: str | None = None) -> Preset:
        if name is None:
            return next(iter(self.presets.values()), Preset("", "", Settings()))
        if name not in self.presets:
            raise Refusal(f"{self.title} has no preset “{name}”. Choose from: {', '.join(self.presets)}.")
        return self.presets[name]

    @renamed(whim="rng")
    def bot_answer(self, world: W, step: Step[W], key: str, rng: RandomSource, habit: str = "") -> Any:
        answer = step.improvise(world, key, rng)
        if answer is None and self.bot:
            answer = self.bot(world, step, key, rng, habit)
        return random_answer(world, step, key, rng) if answer is None else answer

    def begin(self, setup: Setup) -> State[W]:
        count = len(setup.players)
        if count not in self.players:
            fewest, most = self.players[0], self.players[-1]
            allowed = str(most) if fewest == most else f"{fewest} to {most}"
            raise Refusal(f"{self.title} is for {allowed} players, not {count}.")
        if setup.board is not None and (lacks := self.lacks(setup.board, setup.settings, count)):
            raise Refusal(f"{setup.board.name} doesn't suit {self.title} yet. {lacks[0].text}")
        start = self.from_position if setup.from_position else self.start
        if start is None:
            raise Refusal(f"{self.title} can't be started from a position.")
        world, steps = start(setup)
        world.house_rules = setup.house_rules
        return State(world, [Agenda(steps)], version=self.version, package=self.package)

    def load(self, saved: Mapping[str, Any], board: Board | None) -> State[W]:
        version = saved.get("version", 1)
        if version > self.version:
            raise Refusal(
                f"This game was saved by a newer {self.title}, in version {version}. "
                f"This one reads up to version {self.version}, and has left it untouched."
            )
        for older in range(version, self.version):
            saved = self.upgrade(deepcopy(dict(saved)), older) | {"version": older + 1}
        return load_state(self.world, saved, {} if board is None else {"board": board})
