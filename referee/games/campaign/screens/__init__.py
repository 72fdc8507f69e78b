"""The forms, and the views."""

from referee.games.campaign.screens import order_form, umpire_forms

__all__ = ["order_form", "umpire_forms"]
