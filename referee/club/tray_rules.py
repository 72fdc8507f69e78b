"""The rules that a game's tools in the dice tray go by."""

from typing import Any

from referee.club import house_rules
from referee.engine.events import Noted
from referee.engine.state import Agenda
from referee.engine.world import GM, Settings
from referee.games.registry import game_named
from referee.kit.game import Game, Setup
from referee.kit.rule_changes import settings_of
from referee.table.table import Table


def bring_up_to_date(table: Table, tool_game: str, within: str = "") -> None:
    """Give a tool the rules of the game `within` which it was opened, or else the club's usual ones.

    It starts afresh if they differ, since a fight under way may have stands that the new rules lack.
    """
    tool = game_named(table.row(tool_game).rules)
    if not tool.follows_house_rules:
        return
    settings, called = _rules_for(table, game_named(tool.name.partition("/")[0]), within)
    with table.sitting(tool_game) as sitting:
        if settings_of(sitting.world) == settings:
            return
        pending = table.begin(sitting)
        # Not every world has settings, so their type is each game's own affair.
        setattr(pending.world, "settings", settings)  # noqa: B010
        _, steps = tool.start(Setup([], settings, None))
        pending.play.state.agendas[:] = [Agenda(list(steps), opened=pending.play.entry)]
        pending.say(f"This tool now goes by {called}.", event=Noted(kind="rules"))
        pending.play.settle()
        table.commit(sitting, pending, GM, "errand", "The change of rules", {})


def _rules_for(table: Table, game: Game[Any], within: str) -> tuple[Settings, str]:
    if within and (row := table.row(within)).rules == game.name:
        with table.sitting(within) as sitting:
            if settings := settings_of(sitting.world):
                return settings, f"the rules of “{row.title}”"
    if rules := house_rules.playable(table.club, game).get(house_rules.usual(table.club, game.name)):
        return rules.in_full(game), f"the club's rules, “{rules.name}”"
    return game.preset().settings, f"the {game.preset().title} preset"
