"""Asking first, with a word on everything that will go."""

from collections.abc import Callable, Sequence
from functools import partial

from referee.club.losses import lost_with
from referee.club.records import stored_row
from referee.console.shell import Console
from referee.engine.words import listed
from referee.engine.world import GM
from referee.screens.titles import title_of
from referee.table import seats
from referee.table.opening import delete_game


def caution(
    console: Console, question: str, losses: Sequence[str], label: str, action: Callable[[], object]
) -> None:
    ui = console.ui

    def agreed() -> None:
        console.close()
        action()

    console.show(
        question, lambda: [*map(ui.text, losses), ui.button(label, agreed, tone="danger", id="confirm")]
    )


def ask_to_delete(console: Console, game: str) -> None:
    table = console.venue.table
    question = f"Delete {title_of(stored_row(table, game))}, with its whole history?"
    caution(console, question, lost_with(table, game), "Delete", partial(delete_game, table, game))


def ask_for_fresh_code(console: Console, game: str, *, always: bool = False) -> None:
    """On a new evening with no phone seated, there is nothing to ask."""
    table = console.venue.table

    def issue() -> None:
        seats.reissue_all(table, game)
        console.go(f"/lobby/{game}")

    losses = ["The old code will no longer work."]
    if seated := [seat.name for seat in table.screen(game, GM).seats if seat.claimed]:
        losses = [
            f"{listed(seated)} will be put out of the game, and must scan the new code to get back in.",
            "Their orders and secrets are kept. Without a fresh code, the same phones go on working.",
        ]
    if seated or always:
        caution(console, "Cancel every phone and issue a fresh code?", losses, "Issue a fresh code", issue)
    else:
        issue()
