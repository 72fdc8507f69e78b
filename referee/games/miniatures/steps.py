"""The two ways out of a dice battle: fight it on the table, or just type in how it ended."""

import referee.games.miniatures.screens.battle  # noqa: F401  (it adds the steps' forms)
from referee.engine.battles import Engagement
from referee.engine.step import Park, Step, W
from referee.games.miniatures.rules.battle import Conclude, Freeze, Points, TakeResult

__all__ = ["Conclude", "Engagement", "Freeze", "Points", "TakeResult", "fight_on_table", "type_result"]


def fight_on_table(engagement: Engagement[W], world: W) -> Step[W]:
    """Park a battle, choose its field, wait for its result, and have the field named."""
    briefing = engagement.briefing(world)
    return Park(title=briefing.title, places=briefing.locks, steps=[Freeze(engagement=engagement)])


def type_result(engagement: Engagement[W]) -> Step[W]:
    """Ask the GM at once how a battle ended."""
    return TakeResult(engagement=engagement)
