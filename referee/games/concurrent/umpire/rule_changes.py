"""Which changes of rules a game in progress can't bear."""

from referee.engine.errors import RuleError
from referee.games.concurrent.settings import ConcurrentSettings
from referee.games.concurrent.world import ConcurrentWorld
from referee.kit.rule_changes import must_stay

_MUSTER = ("starting_armies", "armies_for_countries", "short_deal_units")
_COMBAT = (
    "march_on",
    "attacker_wins_ties",
    "garrison_dice",
    "faces",
    "army_bands",
    "garrison_bands",
    "losses",
)


def spent_settings(world: ConcurrentWorld) -> tuple[str, ...]:
    return _MUSTER if world.turn else ()


def check_settings(world: ConcurrentWorld, settings: ConcurrentSettings) -> None:
    now = world.settings
    if settings.round_limit != now.round_limit and 0 < settings.round_limit < world.turn:
        raise RuleError(
            "C23", f"This is round {world.turn}, so the last can't be round {settings.round_limit}."
        )
    if world.is_fighting:
        must_stay(now, settings, _COMBAT, "until this round's battles are over, since all are fought at once")
    if world.phase == "Movement":
        must_stay(now, settings, ["move"], "while this round's moves are being made")
