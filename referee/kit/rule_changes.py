"""The errand by which the GM changes the rules in mid-game. Every game has it, with no code of its own.

A game says what its position can't bear in `Game.check_settings`, and what is past changing in
`Game.spent_settings`.
"""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any, Generic

from pydantic import Field

from referee.engine.errors import Refusal, RuleError
from referee.engine.events import Noted
from referee.engine.narration import Say
from referee.engine.rulebook import Change, changes, rules_of
from referee.engine.step import W
from referee.engine.words import counted
from referee.engine.world import Model, Settings, World
from referee.kit.game import BoardWorld, Game
from referee.kit.house_rules import checked
from referee.kit.setting_words import change_text
from referee.kit.steps import DecideErrand, Steps

_IN_THE_HEADLINE = 3


class NewRules(Model):
    name: str = Field(default="", max_length=80)
    """What the club calls them."""
    settings: dict[str, Any]
    """All of them."""


@dataclass(frozen=True, slots=True)
class Plan:
    """What going over to other settings would do to a game."""

    settings: Settings
    changes: list[Change]
    too_late: list[str]
    """The titles of the settings that stay as they are, since they have had their only use."""
    reveals: bool


def settings_of(world: World) -> Settings | None:
    """None for a game that has no settings."""
    settings = getattr(world, "settings", None)
    return settings if isinstance(settings, Settings) and type(settings).model_fields else None


def plan_change(game: Game[W], world: W, wanted: Settings) -> Plan:
    """Raises a `Refusal` with the reason, if the position can't bear it."""
    now = rules_in_force(game, world)
    kind = type(now)
    spent = [name for name in game.spent_settings(world) if getattr(wanted, name) != getattr(now, name)]
    settings = checked(kind, wanted.model_dump(mode="json") | now.model_dump(mode="json", include=set(spent)))
    if isinstance(world, BoardWorld):
        _check_board(game, world, now, settings)
    game.check_settings(world, settings)
    return Plan(
        settings,
        list(changes(settings, now)),
        [kind.model_fields[name].title or name for name in spent],
        any(getattr(now, name) and not getattr(settings, name) for name in game.secret_settings),
    )


def rules_in_force(game: Game[W], world: W) -> Settings:
    """Raises a `Refusal` if they can't be changed at all."""
    if (settings := settings_of(world)) is None:
        raise Refusal(f"{game.title} has no settings to change.")
    if world.winners is not None:
        raise Refusal("This game is over, so its rules can't change.")
    if isinstance(world, BoardWorld) and world.being_painted:
        raise Refusal("Finish copying the position first. The rules can change after that.")
    return settings


def _check_board(game: Game[Any], world: BoardWorld, now: Settings, settings: Settings) -> None:
    # What it lacks already, as after a late arrival, is no fault of the new rules.
    borne = {lack.text for lack in game.lacks(world.board, now, len(world.players))}
    for lack in game.lacks(world.board, settings, len(world.players)):
        if lack.text not in borne:
            raise Refusal(f"{world.board.name} doesn't suit those rules. {lack.text}")


def must_stay(now: Settings, wanted: Settings, names: Iterable[str], because: str) -> None:
    """For a game's `check_settings`: refuse a change to any of these. `because` follows "can't change"."""
    for name in names:
        if getattr(wanted, name) != getattr(now, name):
            title = type(now).model_fields[name].title or name
            rule = next(iter(rules_of(type(now), name)), "")
            raise RuleError(rule, f"“{title}” can't change {because}.")


def too_late_text(titles: list[str]) -> str:
    """
    >>> too_late_text(["Starting troops"])
    'The set-up is over, so this stays as it was: Starting troops.'
    """
    stay = "this stays as it was" if len(titles) == 1 else "these stay as they were"
    return f"The set-up is over, so {stay}: {'; '.join(titles)}."


def tell_of_changes(say: Say, opening: str, changed: list[Change], was: str, closing: str = "") -> None:
    """A headline with the first few, and a line for each of the rest."""
    first, rest = changed[:_IN_THE_HEADLINE], changed[_IN_THE_HEADLINE:]
    told = [f"{change_text(change, was)}." for change in first]
    more = [f"And {counted(len(rest), 'more change')}."] if rest else []
    rules = " ".join(dict.fromkeys(rule for change in first for rule in change.rules))
    text = " ".join([opening, *told, *more, closing]).rstrip()
    say(text, depth="headline", rule=rules, event=Noted(kind="rules"))
    for change in rest:
        say(f"{change_text(change, was)}.", rule=" ".join(change.rules))


class ChangeRules(DecideErrand[W, NewRules], Generic[W], saved_as="kit.ChangeRules"):
    """It has no form of blocks, since the console has an editor for any game's settings."""

    title = "Change the rules"
    what = "change of rules"
    game: Any = Field(exclude=True, repr=False)

    def plan(self, world: W, answer: NewRules) -> Plan:
        wanted = checked(type(rules_in_force(self.game, world)), answer.settings)
        return plan_change(self.game, world, wanted)

    def check_answer(self, world: W, answer: NewRules) -> None:
        plan = self.plan(world, answer)
        if not plan.changes:
            raise Refusal(too_late_text(plan.too_late) if plan.too_late else "Those are the rules already.")

    def carry_out(self, world: W, answer: NewRules, say: Say) -> Steps[W]:
        plan = self.plan(world, answer)
        # Not every world has settings, so their type is each game's own affair.
        setattr(world, "settings", plan.settings)  # noqa: B010
        # The name comes last, since a phone's news shows only the first few lines.
        named = f"They are now “{answer.name}”." if answer.name not in ("", world.house_rules) else ""
        world.house_rules = answer.name
        tell_of_changes(say, "The GM changes the rules.", plan.changes, "was", named)
        if plan.too_late:
            say(too_late_text(plan.too_late), depth="detail")
        return []
