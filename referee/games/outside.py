"""Games from outside, which installed packages offer through the entry-point group `referee.games`."""

import re
from collections.abc import Collection
from dataclasses import dataclass, field, replace
from functools import cache
from typing import Any

from referee.engine.errors import Refusal
from referee.engine.step import build_steps
from referee.engine.world import COLOURS, Settings
from referee.kit.game import Game, Preset

GROUP = "referee.games"

_NAME = re.compile(r"[a-z][a-z0-9_-]{0,39}")
_PACKAGE = re.compile(r"[A-Za-z0-9][A-Za-z0-9._-]{0,79}")
_COLOUR = re.compile(r"#[0-9a-fA-F]{6}")


class NotInstalled(Refusal):
    """A save belongs to a game that isn't here. `package` comes from the save, and so may be anything."""

    def __init__(self, rules: str, package: object) -> None:
        known = isinstance(package, str) and _PACKAGE.fullmatch(package)
        wanted = f"the Python package “{package}”" if known else "the Python package that has it"
        super().__init__(
            f"The game “{rules[:60]}” isn't installed, or failed to load. This save is kept as it is. "
            f"To play on, install {wanted} beside Referee, and start Referee again."
        )


@dataclass(slots=True)
class Installed:
    games: dict[str, Game[Any]] = field(default_factory=dict)
    faults: list[str] = field(default_factory=list)


@cache
def installed(taken: tuple[str, ...]) -> Installed:
    """Loads them all, once. One that is broken is named in the log, and skipped."""
    # Imported here, as they would slow down every command that names one of our own games.
    import logging
    from importlib.metadata import entry_points
    from multiprocessing import parent_process

    found = Installed()
    for point in sorted(entry_points(group=GROUP), key=lambda point: (point.name, point.value)):
        package = point.dist.name if point.dist else ""
        try:
            game = adopted(point.load(), [*taken, *found.games], package)
            build_steps(point.module.partition(".")[0])
        except (Exception, SystemExit) as error:
            cause = str(error) if isinstance(error, Refusal) else f"{type(error).__name__}: {error}"
            cause = " ".join(cause.split())[:300]
            found.faults.append(f"The game “{point.name}”, from the package {package}, is skipped. {cause}")
            # The bench's workers would each say it again.
            if parent_process() is None:
                logging.getLogger(__name__).warning(found.faults[-1])
        else:
            found.games[game.name] = game
    return found


def adopted(game: object, taken: Collection[str], package: str = "") -> Game[Any]:
    """The game with what it may leave out filled in, unless it can't stand beside the others."""
    if not isinstance(game, Game):
        raise Refusal(f"Its entry point must name a Game, not a {type(game).__name__}.")
    if not _NAME.fullmatch(game.name):
        raise Refusal(f"Its name, “{game.name}”, must be one word of small letters, digits, - and _.")
    if game.name in taken:
        raise Refusal(f"Another game is already called “{game.name}”.")
    if not game.players or game.players[0] < 1 or game.players[-1] > len(COLOURS):
        raise Refusal(f"Its `players` must be a range within 1 to {len(COLOURS)}.")
    _check_own_names(game)
    return replace(
        game,
        package=package,
        usual_players=game.usual_players if game.usual_players in game.players else game.players[0],
        presets=game.presets or {"usual": Preset("The usual rules", "", Settings())},
    )


def _check_own_names(game: Game[Any]) -> None:
    """All that it names begins with its own name, so nothing of another game's can collide with it."""
    for name in (*game.icons, *game.world.other_owners):
        if not name.startswith(f"{game.name}.") or not _NAME.fullmatch(name.partition(".")[2]):
            raise Refusal(f"Its icons and owners must be named like “{game.name}.thing”, unlike “{name}”.")
    for tool in game.tools:
        if not tool.name.startswith(f"{game.name}/"):
            raise Refusal(f"Its tools must be named like “{game.name}/thing”, unlike “{tool.name}”.")
    for owner in game.world.other_owners.values():
        if not _COLOUR.fullmatch(owner.colour):
            raise Refusal(f"The colour of {owner.name} must be written like #2b2724.")
