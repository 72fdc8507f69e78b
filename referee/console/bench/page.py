"""Setting an experiment up, and watching it run."""

from dataclasses import dataclass, field
from functools import partial
from secrets import token_hex
from threading import Timer
from weakref import WeakKeyDictionary

import flet as ft

from referee.boards.model import Board
from referee.club.boards import library
from referee.console.bench.findings import findings_cards
from referee.console.page import Page
from referee.console.rules_picker import Handed, RulesPicker, hand_over, received
from referee.engine.errors import Refusal
from referee.engine.rulebook import changes
from referee.engine.words import counted
from referee.games.registry import game_named
from referee.kit.setting_words import change_text, setting_text
from referee.lab.bench import Experiment, benched_games, habit_titles
from referee.lab.comparing import unlike
from referee.lab.findings import Findings
from referee.lab.run import Run
from referee.table.table import Table

_SIZES = (100, 300, 1000, 5000)
_REDRAW_EVERY = 1.5
_USUAL = "The usual board"
_ABOUT = (
    "Bots play whole games by the real rules. In each, one bot has a habit and the others play their best. "
    "Run once, change a setting, and run again to compare."
)


@dataclass(frozen=True, slots=True)
class _Tried:
    run: Run
    rules: Handed
    name: str
    """That of the house rules, if they have one."""
    toggled: dict[str, bool]
    key: str = field(default_factory=token_hex)

    @property
    def caption(self) -> str:
        experiment = self.run.experiment
        game = game_named(experiment.game)
        board = f" · {experiment.board.name}" if experiment.board else ""
        rules = self.name or game.preset(self.rules.preset).title
        return f"{game.title} · {rules} · {experiment.players} players{board}"

    @property
    def changed(self) -> list[str]:
        experiment = self.run.experiment
        usual = game_named(experiment.game).preset(self.rules.preset).settings
        return [change_text(change) for change in changes(experiment.settings or usual, usual)]

    def beside(self, before: "_Tried") -> str:
        """What differs from a like run."""
        usual = game_named(self.run.experiment.game).preset().settings
        differences = changes(self.run.experiment.settings or usual, before.run.experiment.settings or usual)
        if had := [f"{change.title}: {setting_text(change.preset)}" for change in differences]:
            return f"Compared with the run before, which had {'; '.join(had)}."
        return "Compared with the run before, which had the same rules."


# A run belongs to the host and not to a session, so that it survives a tablet going to sleep.
_TRIED: WeakKeyDictionary[Table, list[_Tried]] = WeakKeyDictionary()


class BenchPage(Page):
    title = "Balance bench"
    players: int
    board: Board | None
    picker: RulesPicker
    _toggled: dict[str, bool]
    """The habits that the GM has turned on or off."""

    def open(self, *_: str) -> None:
        self.tried = _TRIED.setdefault(self.table, [])
        self._timer: Timer | None = None
        self.games, self.seed = 1000, 0
        self._pickers: dict[str, RulesPicker] = {}
        """Each game's rules, for when the GM comes back to it."""
        self._handed = received(self.console)
        if self.tried:
            self._as_last_run()
        else:
            self.use_game(benched_games()[0].name)
        if handed := self._handed:
            self.use_game(handed.game)
            self.picker.take(handed)
            self.use_board(handed.board)
            self.players = handed.players or self.players
            self.back = handed.back.route if handed.back else self.back

    def _as_last_run(self) -> None:
        last = self.tried[-1].run.experiment
        self.use_game(last.game)
        self.picker.take(self.tried[-1].rules)
        self.games, self.seed = last.games, last.seed
        self._toggled = dict(self.tried[-1].toggled)
        self.players = last.players or self.players
        self.use_board(last.board)

    def use_game(self, name: str) -> None:
        self.rules = game_named(name)
        self.players = self.rules.usual_players
        self._toggled = {}
        self.picker = self._pickers.setdefault(name, RulesPicker(self.console, self.rules))
        self.use_board(None)

    def use_board(self, board: Board | None) -> None:
        self.board = self.picker.editor.board = board
        self.console.close()

    @property
    def running(self) -> Run | None:
        return self.tried[-1].run if self.tried and self.tried[-1].run.running else None

    def _habits(self) -> list[tuple[str, str, bool]]:
        """Each one's name and title, and whether it is tried. Those that test the club's additions lead."""
        try:
            settings = self.picker.settings
        except Refusal:
            settings = self.picker.editor.preset
        usual = [habit.name for habit in self.rules.club_habits(settings) or self.rules.habits]
        titles = habit_titles(self.rules, settings)
        return [(name, title, self._toggled.get(name, name in usual)) for name, title in titles.items()]

    def start(self) -> None:
        if self.running:
            return
        habits = tuple(name for name, _, on in self._habits() if on)
        rules = self.picker.handed()
        run = Run(
            Experiment(
                self.rules.name, self.games, self.players, rules.settings, self.seed, habits, self.board
            )
        )
        before = [tried for tried in self.tried if tried.run.played][-1:]
        self.tried[:] = [*before, _Tried(run, rules, self.picker.name, dict(self._toggled))]

    def stop(self) -> None:
        if run := self.running:
            run.stop()
            run.wait(2)

    def leave(self) -> None:
        if self._timer:
            self._timer.cancel()

    def build(self) -> ft.Control:
        ui, run = self.ui, self.running
        self.leave()
        if run:
            self._timer = Timer(_REDRAW_EVERY, self.console.wake)
            self._timer.daemon = True
            self._timer.start()
            foot = [
                self._progress(run),
                ui.button("Stop", self.stop, icon="cross", tone="danger", key="stop"),
            ]
        else:
            label = f"Run {self.games:,} games"
            foot = [ui.button(label, self.start, icon="dice", tone="primary", expand=1, id="Run", key="run")]
        if self.console.wide:
            # Each side scrolls by itself, so that a setting and its effect can be seen together.
            panes: list[ft.Control] = [
                ft.Container(
                    ui.column([ft.Container(ui.column(cards, 12), padding=10)], scroll=True), expand=share
                )
                for cards, share in ((self._set_up(), 5), (self._results(), 6))
            ]
            return ui.with_foot(
                ft.Row(panes, spacing=0, vertical_alignment=ft.CrossAxisAlignment.STRETCH), foot
            )
        body = ft.Container(ui.page([*self._results(), *self._set_up()]), key=self._latest)
        return ui.with_foot(body, foot)

    @property
    def _latest(self) -> str:
        """A new key for each run, which scrolls a narrow screen back up to its findings."""
        return self.tried[-1].key if self.tried else "none"

    def _progress(self, run: Run) -> ft.Control:
        ui, played, games = self.ui, run.played, run.experiment.games
        words = f"{played:,} of {games:,} games"
        if (left := run.seconds_left) is not None:
            words += (
                f", about {counted(round(left / 60), 'minute')} left"
                if left >= 60
                else ", under a minute left"
            )
        bar = ft.ProgressBar(
            played / games, bar_height=8, border_radius=4, color=ui.theme.accent, bgcolor=ui.theme.line
        )
        return ft.Column([ui.text(words), bar], spacing=6, alignment=ft.MainAxisAlignment.CENTER, expand=True)

    def _set_up(self) -> list[ft.Control]:
        ui, rules = self.ui, self.rules
        games = [
            ui.button(
                game.title,
                None if game is rules else partial(self.use_game, game.name),
                selected=game is rules,
                fill=True,
            )
            for game in benched_games()
        ]
        picker = self.picker
        sizes = [
            ui.button(f"{n:,}", partial(setattr, self, "games", n), selected=n == self.games, fill=True)
            for n in _SIZES
        ]
        habits = [
            ui.button(title, partial(self._toggled.update, {name: not on}), selected=on)
            for name, title, on in self._habits()
        ]
        fewest, most = rules.players[0], rules.players[-1]
        players = ui.stepper("Players", self.players, partial(setattr, self, "players"), fewest, most)
        seed = ui.stepper(
            "Seed", self.seed, partial(setattr, self, "seed"), 0, 999, "Another gives other dice"
        )
        choose = partial(self.console.show, "Choose a board", self._boards)
        board = ui.button(
            self.board.name if self.board else _USUAL, choose, icon="hill", left=True, id="Board"
        )
        return [
            ui.card(
                ui.grid(games, 2),
                *([players] if fewest < most else []),
                *([board] if self.rules.board else []),
                title="Game",
                key="game",
            ),
            ui.card(
                ui.chips(picker.buttons(brief=True)),
                self._hand_back(),
                *picker.editor.build(),
                ui.chips([*picker.keeping(), picker.file_button()]),
                title="Rules",
                spacing=6,
                key=f"{rules.name} rules",
            ),
            ui.card(ui.chips(habits), title="Habits to try", key="habits"),
            ui.card(ui.grid(sizes, len(sizes)), seed, title="How many games", key="size"),
        ]

    def _hand_back(self) -> ft.Control:
        """Takes the rules to the page that they came from, or else to a new game."""
        back = self._handed.back if self._handed and self._handed.game == self.rules.name else None

        def hand_back() -> None:
            if back:
                back.picker.take(self.picker.handed())
                self.console.go(back.route)
            else:
                hand_over(self.console, self.picker.handed(), f"/new/{self.rules.name}")

        return self.ui.button(back.label if back else "Play with these", hand_back, icon="flag")

    def _boards(self) -> list[ft.Control]:
        return [
            self.ui.button(board.name if board else _USUAL, partial(self.use_board, board), left=True)
            for board in (None, *library(self.table.club).values())
        ]

    def _results(self) -> list[ft.Control]:
        ui = self.ui
        if not self.tried:
            return [ui.card(ui.text(_ABOUT), title="What would a house rule do?", key="about")]
        latest, before = self.tried[-1], self.tried[0] if len(self.tried) > 1 else None
        if before is None:
            return self._cards(latest)
        if why := unlike(latest.run.experiment, before.run.experiment):
            cards = self._cards(latest, f"The run before had {why}, so the two aren't compared.")
        else:
            cards = self._cards(latest, latest.beside(before), before.run.findings())
        return [*cards, ui.fold("The run before", partial(self._cards, before))]

    def _cards(self, tried: _Tried, note: str = "", before: Findings | None = None) -> list[ft.Control]:
        notes = [*tried.changed, note] if note else tried.changed
        return findings_cards(self.ui, tried.run, tried.caption, notes, before)
