"""The console's own buttons, cards and fields, in the palette."""

from referee.console.widgets.buttons import TARGET, Action
from referee.console.widgets.layout import STRETCH, TABS, Widgets, outline

__all__ = ["STRETCH", "TABS", "TARGET", "Action", "Widgets", "outline"]
