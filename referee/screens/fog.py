"""What differs on the screens of a game with hidden movement: see `referee.kit.fog`."""

from dataclasses import replace

from referee.engine.forms import View
from referee.engine.world import GM
from referee.sitting.digests import News
from referee.sitting.sitting import Sitting

LOOKING_AS = "side"
"""The GM's draft that names the `seat` whose map the umpire is looking at."""
ALL_SO_FAR = -1
"""What dismissing the news quotes in place of an entry."""
LAST_ENTRY = "The last entry"


def side_looked_at(sitting: Sitting) -> str:
    seat = sitting.draft(GM, LOOKING_AS).get("seat", "")
    return seat if seat in sitting.world.seats else ""


def umpires_view(sitting: Sitting) -> View:
    assert sitting.game.fog is not None
    return sitting.game.fog.view(sitting.world, side_looked_at(sitting))


def uncounted(news: News | None) -> News | None:
    return news and News([replace(item, entry=0) for item in news.items], ALL_SO_FAR)


def undo_label(sitting: Sitting, *, uncovered: bool) -> str:
    """A label may name a secret battle. The umpire gets the entry's own first line."""
    if not (uncovered and sitting.umpire_sees_all):
        return LAST_ENTRY
    told = (line["text"] for line in sitting.live.lines if "to" not in line or line.get("until_end"))
    return str(next(told, sitting.live.label)).partition("\n")[0].rstrip(".")[:120]
