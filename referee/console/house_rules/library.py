"""The club's house rules, for every game."""

from functools import partial
from typing import Any

import flet as ft

from referee.club import house_rules
from referee.club.house_rules_file import read_house_rules, write_house_rules
from referee.club.merging import take_house_rules
from referee.console.club_page import ClubPage
from referee.console.rules_picker import Handed, hand_over, summary
from referee.drawing.palette import LEAD, SMALL
from referee.engine.errors import Refusal
from referee.games.registry import all_games, find_game
from referee.kit.game import Game
from referee.kit.house_rules import HouseRules
from referee.kit.setting_words import change_text

_MOST_LISTED = 4
_ABOUT = (
    "Change any game's numbers and switches, and give them a name. They are then offered beside its presets, "
    "and go to another club as one small file."
)


class Library(ClubPage):
    title = "House rules"
    subtitle = "How this club plays"

    def build(self) -> ft.Control:
        ui, club, columns = self.ui, self.table.club, 2 if self.console.width >= 700 else 1
        starts = [
            ui.button(
                "New house rules",
                partial(self.console.show, "For which game?", self._games),
                icon="pencil",
                detail="Start from one of a game's presets",
                left=True,
            ),
            ui.file_button(
                "Open a rules file",
                self._open_file,
                icon=ft.Icons.FILE_OPEN_OUTLINED,
                detail="From another host or another club",
                left=True,
            ),
        ]
        kept = sorted(house_rules.library(club).items(), key=lambda item: item[1].game)
        cards = [self._card(key, rules, find_game(rules.game)) for key, rules in kept]
        shelf = ui.grid(cards, columns, 12) if cards else ui.card(ui.muted(_ABOUT))
        return ui.page([ui.grid(starts, columns, 12 if columns > 1 else 6), shelf], 1040)

    def _games(self) -> list[ft.Control]:
        return [
            self.ui.button(
                game.title, partial(self.console.go, f"/rules/{game.name}"), icon=game.icon, left=True
            )
            for game in all_games()
            if type(game.preset().settings).model_fields
        ]

    def _open_file(self, file_name: str, data: bytes) -> None:
        _, news = take_house_rules(self.table.club, read_house_rules(data, file_name))
        self.console.toast(news)

    def _card(self, key: str, rules: HouseRules, game: Game[Any] | None) -> ft.Control:
        ui, name = self.ui, rules.name
        more = partial(self.console.show, name, partial(self._more, key, rules))
        heading = ft.Row(
            [
                ui.icon(game.icon if game else "scroll", ui.theme.brass, 32),
                ft.Column(
                    [ui.label(game.title if game else rules.game), ui.text(name, LEAD, bold=True)],
                    spacing=0,
                    expand=True,
                ),
                ui.icon_button(ft.Icons.MORE_VERT, f"More for {name}", more),
            ]
        )
        try:
            body = self._playable(key, rules, game) if game else [ui.muted("Their game isn't installed.")]
        except Refusal as refusal:
            body = [ui.text(f"They can't be played as they are. {refusal}", colour=ui.theme.danger)]
        return ui.card(heading, *body, spacing=6, key=key)

    def _playable(self, key: str, rules: HouseRules, game: Game[Any]) -> list[ft.Control]:
        ui, console, club, name = self.ui, self.console, self.table.club, rules.name
        changes = rules.changes(game)
        lines = [ui.text(change_text(change), SMALL, lines=3) for change in changes[:_MOST_LISTED]]
        if len(changes) > _MOST_LISTED:
            lines.append(ui.muted(f"And {len(changes) - _MOST_LISTED} more."))
        handed = Handed(game.name, rules.preset, rules.in_full(game), key)
        play = partial(hand_over, console, handed, f"/new/{game.name}")
        buttons = [
            ui.button("Play", play, icon="flag", id=f"Play {name}", expand=1),
            ui.button("Edit", partial(console.go, f"/rules/{game.name}/{key}"), id=f"Edit {name}", expand=1),
        ]
        if game.contest:
            try_them = partial(hand_over, console, handed, "/bench")
            buttons.append(ui.button("Bench", try_them, id=f"Bench {name}", expand=1))

        def make_usual(on: bool) -> None:
            house_rules.make_usual(club, game.name, key if on else "")

        usual = ui.switch(
            f"New games start with {name}", house_rules.usual(club, game.name) == key, make_usual
        )
        return [ui.muted(summary(game, rules)), *lines, usual, ft.Row(buttons, spacing=6)]

    def _more(self, key: str, rules: HouseRules) -> list[ft.Control]:
        ui, console = self.ui, self.console
        question = f"Delete {rules.name}? Games that were started under these rules keep their own copy."
        delete = partial(house_rules.delete, self.table.club, key)
        return [
            ui.save_button(
                "Save as a file", partial(write_house_rules, rules), icon=ft.Icons.DOWNLOAD, left=True
            ),
            ui.button(
                "Delete",
                partial(console.confirm, question, "Delete", delete, danger=True),
                icon=ft.Icons.DELETE_OUTLINE,
                tone="danger",
                left=True,
            ),
        ]
