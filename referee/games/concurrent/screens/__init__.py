"""The forms, and the view."""

from referee.games.concurrent.screens import battle_blocks, deal_form, move_form, order_form

__all__ = ["battle_blocks", "deal_form", "move_form", "order_form"]
