"""Setting a game up: players, a preset, its settings and a board."""

from collections.abc import Callable
from functools import partial
from random import Random
from secrets import token_hex

import flet as ft

from referee.boards.model import Board
from referee.club.boards import library, save_board
from referee.club.filing import usual_campaign
from referee.club.house_rules import make_usual
from referee.console.lobby import mode_button
from referee.console.page import Page
from referee.console.rules_picker import RulesPicker, received
from referee.drawing.map import draw_map
from referee.engine.errors import Refusal
from referee.engine.scene import Scene
from referee.engine.world import COLOURS, Settings
from referee.games.registry import game_named
from referee.history.game_sheets import blank_map
from referee.kit.game import BoardNeed
from referee.table.opening import Entrant, new_game

_USUAL = ""
_AGAIN = "again"
_BOARD_GONE = "The board in that link has been deleted, or has no territories. This is the usual one instead."
_CAMPAIGNS_OFFERED = 6


class NewGame(Page):
    """At /new/GAME, /new/GAME/BOARD for a board from the library, or /new/GAME/again/ID for a rematch."""

    scenario: object = None

    def open(self, rules: str = "", board: str = _USUAL, played: str = "", *_: str) -> None:
        self.rules = game_named(rules)
        self._token = token_hex(8)
        """Keeps this page's printout apart from another console's."""
        self.title, self.subtitle = self.rules.title, "New game"
        self.picker = RulesPicker(self.console, self.rules)
        self.picker.offer_last_played()
        if handed := received(self.console, self.rules.name):
            self.picker.take(handed)
        else:
            self.picker.use_usual()
        # The same people usually play again.
        last = next(iter(self.table.games()), None)
        known = last.summary["players"] if last else []
        self.entrants = [
            Entrant(p["seat"], "" if p["name"] == p["seat"].title() else p["name"]) for p in known
        ]
        self._carried_names = {entrant.name for entrant in self.entrants}
        del self.entrants[self.rules.players[-1] :]
        while len(self.entrants) < (self.rules.players[0] if known else self.rules.usual_players):
            self.add_player()
        self.campaign = usual_campaign(self.table)
        self.name, self.table_dice, self.from_position = "", False, False
        self.boards = library(self.table.club) if self.rules.board else {}
        if board == _AGAIN:
            board = self._set_up_like(played)
        self.use_board(board if board in self.boards else _USUAL)
        self.board_gone = board != self.board_name
        self._came_with_board = bool(board)

    def _set_up_like(self, game: str) -> str:
        """Take a game's players, rules and dice, and give its board if the library has it."""
        row, screen = self.table.row(game), self.table.screen(game, None)
        if row.rules != self.rules.name:
            raise Refusal(f"That was not a game of {self.rules.title}.")
        self.entrants = [
            Entrant(one.seat, "" if one.name == one.seat.title() else one.name, one.mode)
            for one in screen.seats
            if one.mode != "caretaker"
        ][: self.rules.players[-1]]
        while len(self.entrants) < self.rules.players[0]:
            self.add_player()
        self.table_dice = row.table_dice
        self.picker.use_as_played(game)
        name = screen.board and screen.board.name
        return next((key for key, board in self.boards.items() if board.name == name), _USUAL)

    def use_board(self, name: str) -> None:
        self.console.close()
        self.board_name, self.board = name, self.boards.get(name)
        self.board_gone = False
        self.picker.editor.board = self.board
        self._board_for: Settings | None = None
        # Kept, so that changing a setting costs neither a map that the GM liked nor what they filled in.
        self._map_seed = self.table.random.getrandbits(64)
        self._fills: list[Callable[[Board], Board]] = []

    def add_player(self) -> None:
        taken = [entrant.seat for entrant in self.entrants]
        self.entrants.append(Entrant(next(colour for colour in COLOURS if colour not in taken), ""))

    def start(self) -> None:
        settings = self.picker.settings
        game = new_game(
            self.table,
            self.rules.name,
            self.entrants,
            preset=self.picker.preset,
            settings=settings,
            board=self._board(settings),
            title=self.name.strip(),
            campaign=self.campaign.strip(),
            table_dice=self.table_dice,
            from_position=self.from_position,
            house_rules=self.picker.name,
            scenario=self.scenario,
        )
        self.picker.finish()
        if self.picker.key:
            make_usual(self.table.club, self.rules.name, self.picker.key)
        with_phones = any(entrant.mode == "phone" for entrant in self.entrants)
        self.console.go(f"/lobby/{game}" if with_phones else f"/game/{game}")

    def build(self) -> ft.Control:
        ui = self.ui
        # On a phone the rules are out of sight, and may be the club's from last time.
        self.subtitle = f"New game · {self.picker.name}" if self.picker.name else "New game"
        rules = ui.card(
            *self.picker.buttons(),
            *self.picker.editor.build(),
            *self._keeping(),
            ui.muted(self.rules.credit),
            title="Rules",
            spacing=6,
        )
        use = partial(setattr, self, "table_dice")
        dice = ui.switch("Table dice", self.table_dice, use, "Every roll waits for real dice")
        campaign = f"Campaign: {self.campaign.strip()}" if self.campaign.strip() else "Campaign"
        holds = f"{campaign} · Name{' · Start from a position' if self.rules.from_position else ''}"
        more = ui.fold("More options", self._options, detail=holds)
        evening = ui.card(*([dice] if self.rules.dice else []), more, spacing=4)
        players, board = self._players(), self._board_card()
        # Who plays, and by which rules, are on the first screen at any size.
        if self.scenario:
            # It names the sides, so it comes before the rules.
            cards = ui.beside([players], [*board, rules, evening])
        elif self.console.wide:
            cards = ui.beside([players, evening, *board], [rules])
        elif self._came_with_board:
            cards = ui.column([players, *board, rules, evening], 12)
        else:
            cards = ui.column([players, rules, *board, evening], 12)
        body = ui.page([*self.picker.unfinished(), cards], 1040)
        return ui.with_foot(
            body, [ui.button("Start the game", self.start, icon="flag", tone="primary", expand=1)]
        )

    def _options(self) -> list[ft.Control]:
        ui, take_up = self.ui, partial(setattr, self, "from_position")
        position = ui.switch(
            "Start from a position", self.from_position, take_up, "For a game that is already on the table"
        )
        options = [
            *([position] if self.rules.from_position else []),
            ui.field("Campaign", self.campaign, partial(setattr, self, "campaign"), hint="Club nights"),
            *self._campaigns(),
            ui.field("This game's name", self.name, partial(setattr, self, "name"), hint=self.rules.title),
        ]
        return [ft.Container(ui.column(options, 14), padding=ft.Padding.only(top=4))]

    def _keeping(self) -> list[ft.Control]:
        """Nothing until the rules differ from a preset, so that a newcomer meets none of it."""
        buttons = self.picker.keeping()
        if self.rules.contest and (buttons or self.picker.chosen):
            buttons.append(self.ui.button("Try on the bench", self._try, icon="gold"))
        return [self.ui.chips(buttons)] if buttons else []

    def _try(self) -> None:
        board = self.board if self.board_name != _USUAL else None
        self.picker.try_on_bench("Back to the new game with these", board, len(self.entrants))

    def _campaigns(self) -> list[ft.Control]:
        names = [campaign.name for campaign in self.table.campaigns()[:_CAMPAIGNS_OFFERED]]
        choose = partial(setattr, self, "campaign")
        chips = [
            self.ui.button(
                name, partial(choose, name), id=f"Campaign: {name}", selected=name == self.campaign
            )
            for name in names
        ]
        return [self.ui.chips(chips)] if len(names) > 1 else []

    def _players(self) -> ft.Control:
        ui, rows = self.ui, list[ft.Control]()
        for number, entrant in enumerate(self.entrants, 1):
            colour = ft.IconButton(
                ft.Semantics(
                    content=ui.badge(entrant.seat, 32), label=f"Player {number}'s colour: {entrant.seat}"
                ),
                on_click=self.console.handler(partial(self._choose_colour, entrant)),
                width=48,
                height=48,
            )
            name = ui.field(
                f"Player {number}",
                entrant.name,
                partial(setattr, entrant, "name"),
                hint=entrant.seat.title(),
                expand=True,
            )
            mode = mode_button(
                self.console, f"Player {number}", entrant.mode, partial(self._use_mode, entrant)
            )
            row = [colour, name, mode]
            if len(self.entrants) > self.rules.players[0]:
                row.append(
                    ui.icon_button(
                        ft.Icons.CLOSE, f"Remove player {number}", partial(self.entrants.remove, entrant)
                    )
                )
            rows.append(ft.Row(row, spacing=4, key=entrant.seat))
        if len(self.entrants) < self.rules.players[-1]:
            rows.append(
                ui.button("Add a player", self.add_player, icon=ft.Icons.ADD, tone="quiet", key="add")
            )
        return ui.card(*rows, title="Players", spacing=14)

    def _use_mode(self, entrant: Entrant, mode: str) -> None:
        # Otherwise the computer would win and lose under the name of whoever sat there last time.
        if mode == "computer" and entrant.name in self._carried_names:
            entrant.name = ""
        entrant.mode = mode

    def _choose_colour(self, entrant: Entrant) -> None:
        def choose(colour: str) -> None:
            for other in self.entrants:
                if other.seat == colour:
                    other.seat = entrant.seat
            entrant.seat = colour
            self.console.close()

        def build() -> list[ft.Control]:
            buttons = [
                self.ui.button(c.title(), partial(choose, c), owner=c, selected=c == entrant.seat, left=True)
                for c in COLOURS
            ]
            return [self.ui.grid(buttons, 2)]

        self.console.show("Choose a colour", build)

    def _board(self, settings: Settings) -> Board | None:
        if self.rules.board and self.board_name == _USUAL and settings != self._board_for:
            board = self.rules.board(settings, Random(self._map_seed))
            for fill in self._fills:
                board = fill(board)
            self.board, self._board_for = board, settings
        return self.board

    def _board_card(self) -> list[ft.Control]:
        ui = self.ui
        try:
            settings = self.picker.settings
        except Refusal:
            settings = self._board_for or self.picker.editor.preset
        if (board := self._board(settings)) is None:
            return []
        buttons = [
            ui.button("Other boards", partial(self.console.show, "Choose a board", self._boards), fill=True),
            ui.button(
                "Print",
                url=self.console.printout(f"blank {self._token}", partial(blank_map, self.table.club, board)),
                fill=True,
            ),
        ]
        generated = self.board_name == _USUAL and not any(
            board is known or board == known for known in self.boards.values()
        )
        if generated:
            buttons.insert(0, ui.button("Another map", partial(self.use_board, _USUAL), fill=True))
            buttons.append(ui.button("Save as a board", partial(self._save_board, board), fill=True))
        preview = ft.Container(
            ui.drawing(draw_map(board, Scene()), board.name), height=220, alignment=ft.Alignment.CENTER
        )
        lacks = [self._lack(board, lack) for lack in self.rules.lacks(board, settings, len(self.entrants))]
        gone = [ui.text(_BOARD_GONE, colour=ui.theme.danger)] if self.board_gone else []
        return [ui.card(*gone, preview, *lacks, ui.grid(buttons, 2), title=board.name)]

    def _save_board(self, board: Board) -> None:
        key = save_board(self.table.club, board)
        self.boards = library(self.table.club)
        self.use_board(key)
        self.console.toast(f"{self.boards[key].name} is now in the club's Boards.")

    def _boards(self) -> list[ft.Control]:
        ui = self.ui
        choices = {_USUAL: ("The usual board", "")} | {
            name: (board.name, f"{len(board.territories)} territories") for name, board in self.boards.items()
        }
        buttons = [
            ui.button(
                title,
                partial(self.use_board, name),
                detail=detail,
                selected=name == self.board_name,
                left=True,
            )
            for name, (title, detail) in choices.items()
        ]
        make, ways = partial(self.console.go, "/boards"), "Photograph, draw or import your own"
        return [*buttons, ui.button("Make a board", make, icon=ft.Icons.ADD, detail=ways, left=True)]

    def _fill_in(self, board: Board, fill: Callable[[Board], Board]) -> None:
        self.board = fill(board)
        self._fills.append(fill)

    def _lack(self, board: Board, lack: BoardNeed) -> ft.Control:
        ui, mends = self.ui, list[ft.Control]()
        if fill := lack.fill:
            mends.append(ui.button("Fill it in", partial(self._fill_in, board, fill)))
        if lack.switch_off:
            mends.append(ui.button("Play without", partial(self.picker.editor.apply, lack.switch_off)))
        return ui.column([ui.text(lack.text, colour=ui.theme.danger), ui.chips(mends)], 4)
