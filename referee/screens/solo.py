"""What a solo player's phone offers in place of the console."""

from dataclasses import dataclass

from referee.engine.asks import Decision
from referee.engine.world import CLUB, GM
from referee.sitting.sitting import Sitting
from referee.sitting.solo import is_behind_the_screen


@dataclass(frozen=True, slots=True)
class Solo:
    stalled: bool
    """The computer has more to play, and waits to be told to go on."""
    could_umpire: bool
    """The game waits for something of the GM's that Referee would do by itself, if it were let."""
    umpiring: bool
    """It has been let."""


def solo_for(sitting: Sitting, viewer: str | None) -> Solo | None:
    if viewer is None or viewer != sitting.solo:
        return None
    asks = [question.ask for question in sitting.questions() if not question.answered]
    could_umpire = any(
        is_behind_the_screen(sitting.game, ask) or (isinstance(ask, Decision) and ask.unattended is not None)
        for ask in asks
        if ask.seat == GM
    )
    stalled = any(ask.seat == CLUB or ask.seat not in (GM, viewer) for ask in asks)
    return Solo(stalled, could_umpire, sitting.row.unattended)
