"""Case files: a position, orders and dice, worked out by the same steps as live play.

Each game's module here has `adjudicate(case: dict) -> dict`. It is never given the case's `expect`.
"""

from collections.abc import Callable, Container
from importlib import import_module
from typing import Any, TypeVar

from pydantic import BaseModel, ValidationError

from referee.engine.errors import Refusal, first_fault
from referee.games.game import Game
from referee.games.registry import GAMES

M = TypeVar("M", bound=BaseModel)

_NOTES = ("title", "name", "id", "description", "note", "comment", "remark", "why", "rule", "source")


def adjudicate(case: object) -> dict[str, Any]:
    """Work out a case of any game."""
    if not isinstance(case, dict):
        raise Refusal('A case is one JSON object, such as {"game": "concurrent", ...}.')
    case = {_known(key, ("game", "expect")): value for key, value in case.items()}
    named = case.get("game")
    if not isinstance(named, str):
        raise Refusal(f"A case must name its “game”, one of: {', '.join(GAMES)}.")
    game = named.strip().lower()
    if game not in GAMES:
        raise Refusal(f"There is no game called “{named[:60]}”. Choose from: {', '.join(GAMES)}.")
    work_out: Callable[[dict[str, Any]], dict[str, Any]] = import_module(f"{__name__}.{game}").adjudicate
    return work_out({key: value for key, value in case.items() if key != "expect"} | {"game": game})


def read_case(kind: type[M], case: dict[str, Any]) -> M:
    """A case as its game's model, or a refusal that names the first thing wrong with it."""
    known = {_known(key, kind.model_fields): value for key, value in case.items()}
    try:
        return kind.model_validate(
            {key: value for key, value in known.items() if key in kind.model_fields or not _is_a_note(key)}
        )
    except ValidationError as error:
        raise Refusal(f"The case is not in the right form ({first_fault(error)}).") from None


def read_settings(kind: type[M], game: Game[Any], preset: str, changes: dict[str, Any]) -> M:
    """A preset's settings, with a case's changes."""
    return read_case(kind, game.preset(preset).settings.model_dump() | changes)


def squeezed(name: str) -> str:
    """A name without letter case or spacing.

    >>> squeezed("North  Africa")
    'northafrica'
    """
    return "".join(name.split()).casefold()


def _known(key: str, keys: Container[str]) -> str:
    return key.lower() if key.lower() in keys else key


def _is_a_note(key: str) -> bool:
    """Any other unknown key is refused: it may be a misspelling that would change the result."""
    return key.startswith(("_", "$")) or key.lower().removesuffix("s") in _NOTES
