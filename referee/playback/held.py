"""What a phone is shown while a battle's result is held back: only what the room has seen already."""

from dataclasses import replace

from referee.playback.reel import Shot
from referee.playback.televisions import Televisions
from referee.screens.screen import Screen
from referee.table.table import Table


def screen_for_phone(table: Table, televisions: Televisions, game: str, seat: str | None) -> Screen:
    # In this order, no result can slip out between the question and the answer.
    screen = table.screen(game, seat)
    showing = televisions.playback(game).holding(seat) if seat else None
    return _held(screen, showing.shot) if showing else screen


def _held(screen: Screen, shot: Shot) -> Screen:
    """Built by adding, so that whatever a screen gains later is held back too."""
    view = shot.start.view
    return Screen(
        game=screen.game,
        rules=screen.rules,
        title=screen.title,
        viewer=screen.viewer,
        headline=view.headline,
        seats=[replace(seat, note=view.notes.get(seat.seat, ""), state="") for seat in screen.seats],
        board=screen.board,
        scene=shot.before,
        stage=[],
        shows=[],
        panels=[],
        latest=[],
        unshown=0,
        waiting="",
        verdict="",
        dice=screen.dice,
        table_dice=screen.table_dice,
        odds=screen.odds,
        deadline=None,
        held=shot.title,
        unread=screen.unread,
    )
