"""When the console stops showing one seat's own screen, and whose cover comes next."""

from itertools import takewhile

from referee.engine.world import GM
from referee.screens.screen import InHand
from referee.table.table import Table

_ON_THE_CONSOLE = ("tablet", "paper")


def is_done_with(answered: InHand, following: InHand | None) -> bool:
    """Whether a seat's own screen is put away, now that a form on it is answered.

    Whoever gives a secret answer passes the tablet on without a glance, even if the next step is theirs.
    """
    if answered.errand:
        return answered.private and (following is None or following.id != answered.id)
    return answered.private or following is None or following.locked


def next_cover(table: Table, game: str, answered: InHand, since: int) -> str | None:
    """The seat that the tablet goes straight on to, after a secret answer that followed entry `since`.

    It goes on into a new step only if the public view has nothing to tell or to ask in between.
    """
    with table.sitting(game) as sitting:
        here = [seat for seat in sitting.world.seats if sitting.mode(seat) in _ON_THE_CONSOLE]
        told = any(
            line.depth != "detail" or line.dice
            for logged in takewhile(lambda logged: logged.number > since, sitting.lately_read_by(GM))
            for line in logged.lines
        )
    if answered.errand or not answered.private or answered.seat not in here:
        return None
    public = table.screen(game, GM)
    ready = {
        one.seat
        for one in public.awaited
        if one.covered
        and not (one.locked or one.too_soon)
        and (_step(one.id) == _step(answered.id) or not (told or public.in_hand))
    }
    after = here.index(answered.seat) + 1
    return next((seat for seat in here[after:] + here[:after] if seat in ready), None)


def _step(ask_id: str) -> list[str]:
    """The part of an ask's id that all the asks of one step share."""
    return ask_id.split(".")[1:3]
