"""The game's own view, as one viewer has tapped it."""

import logging
from dataclasses import replace

from referee.engine.blocks import Button, Choices, Text
from referee.engine.forms import Form, View
from referee.engine.world import GM
from referee.screens import fog
from referee.screens.screen import VIEW
from referee.sitting.position import room_view
from referee.sitting.sitting import Sitting

_log = logging.getLogger(__name__)


def view_for(sitting: Sitting, viewer: str | None, *, uncovered: bool = False) -> View:
    if uncovered and viewer == GM and sitting.umpire_sees_all:
        return fog.umpires_view(sitting)
    seat = None if viewer == GM else viewer
    look = sitting.draft(viewer, VIEW) if viewer else {}
    if not look:
        return sitting.game.view(sitting.world, seat, {}) if seat else room_view(sitting.game, sitting.world)
    try:
        return sitting.game.view(sitting.world, seat, look)
    except Exception:
        # A look is stored, so one that breaks the view would shut its viewer out for good.
        _log.exception("A view of %s failed", sitting.game.title)
    plain = sitting.game.view(sitting.world, seat, {})
    warning = Text("What you were looking at can't be shown.", "warning")
    clear = Choices("", [Button("Clear and start again", dict.fromkeys(look))], 1)
    return replace(plain, stage=[warning, clear, *plain.stage])


def view_form(sitting: Sitting, viewer: str | None, view: View) -> Form:
    return Form("", [*view.stage, *view.panels]).ready(sitting.draft(viewer, VIEW) if viewer else {})


def ready_view(sitting: Sitting, viewer: str | None) -> View:
    """Unless its viewer has tapped in it, it is worked out once. The console shares the onlookers'."""
    views = {} if viewer and sitting.draft(viewer, VIEW) else sitting.position.views
    if (seat := None if viewer == GM else viewer) not in views:
        view = view_for(sitting, viewer)
        view_form(sitting, viewer, view)
        views[seat] = view
    return views[seat]
