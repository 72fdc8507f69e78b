"""Any setting may be changed in mid-game. It is then refused with a reason, or the game plays on."""

from collections.abc import Iterator
from random import Random
from typing import Any, Literal, get_args, get_origin

from pydantic.fields import FieldInfo

from referee.engine.asks import Decision
from referee.engine.errors import Refusal
from referee.engine.world import Settings
from referee.kit.house_rules import with_changes
from referee.kit.match import Match
from referee.kit.rule_changes import ChangeRules, NewRules, settings_of
from referee.kit.testing.faults import Fault, require
from referee.kit.testing.subject import Check, Subject

_PLAYED_ON = 40
_MOST_ANSWERS = 3_000


def checks(subject: Subject) -> list[Check]:
    return [any_setting_changes_in_mid_game_or_is_refused] if type(subject.settings()).model_fields else []


def other_values(settings: Settings) -> Iterator[dict[str, Any]]:
    """Changes to one setting each, as house rules write them. The settings' own checks may refuse some."""
    for name, declared in type(settings).model_fields.items():
        value = getattr(settings, name)
        others = other_values(value) if isinstance(value, Settings) else _others(value, declared)
        yield from ({name: other} for other in others)


def _others(value: Any, declared: FieldInfo) -> list[Any]:
    if isinstance(value, bool):
        return [not value]
    if get_origin(declared.annotation) is Literal:
        return [choice for choice in get_args(declared.annotation) if choice != value]
    if isinstance(value, int):
        least = next((bound.ge for bound in declared.metadata if hasattr(bound, "ge")), value // 2)
        most = next((bound.le for bound in declared.metadata if hasattr(bound, "le")), 2 * value + 1)
        return [number for number in (least, min(most, 2 * value + 1)) if number != value]
    if isinstance(value, dict) and all(isinstance(number, int) for number in value.values()):
        return [{key: number + 1 for key, number in value.items()}]
    if isinstance(value, list) and value and all(isinstance(number, int) for number in value):
        return [[min(number + 1, max(value)) for number in value]]
    return []


def moments(subject: Subject, seed: int, preset: str | None = None) -> list[dict[str, Any]]:
    """A save from after each answer of a short game."""
    match, saves = subject.match(seed, preset=preset), list[dict[str, Any]]()
    while match.world.winners is None and len(saves) < _MOST_ANSWERS:
        saves.append(match.play.state.dump())
        match.step_bots({})
    return saves


def change_and_play_on(match: Match[Any], change: dict[str, Any], answers: int) -> Refusal | None:
    """Gives the refusal, if there is one. Every view and form is drawn on the way."""
    game, world = match.game, match.world
    try:
        wanted = with_changes(game, world.settings, change)
        match.waiting()
        match.play.run_errand(ChangeRules(game=game), NewRules(settings=wanted.model_dump(mode="json")))
    except Refusal as refusal:
        return refusal
    require(settings_of(world) == wanted, f"{change} was taken, and isn't in force")
    try:
        for seat in (None, *world.seats):
            game.view(world, seat, {})
        for question in match.waiting():
            if isinstance(question.ask, Decision):
                question.step.form(world, question.key, {})
        playing = all(match.step_bots({}) for _ in range(answers))
        game.load(match.play.state.dump(), getattr(world, "board", None))
    except Exception as error:
        raise Fault(f"The game can't go on after {change}. Refuse that in `check_settings`") from error
    require(playing or world.winners is not None, f"Nobody is asked anything after {change}")
    return None


def any_setting_changes_in_mid_game_or_is_refused(subject: Subject) -> None:
    game, rng = subject.game, Random(1)
    board = getattr(subject.match(1).world, "board", None)
    saves = moments(subject, 1)
    for change in other_values(subject.settings()):
        match = Match(game, game.load(rng.choice(saves), board), seed=1, listening=True)
        change_and_play_on(match, change, _PLAYED_ON)
