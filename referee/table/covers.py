"""When the console stops showing one seat's own screen."""

from referee.table.screen import InHand


def is_done_with(answered: InHand, following: InHand | None) -> bool:
    """Whether the tablet goes back to the public view, now that a form on a seat's own screen is answered.

    Whoever gives a secret answer passes the tablet on without a glance, even if the next step is theirs.
    """
    if answered.errand:
        return answered.private and (following is None or following.id != answered.id)
    return answered.private or following is None or following.locked
