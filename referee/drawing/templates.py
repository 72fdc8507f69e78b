"""What the phones' pages and the printed ones share."""

from typing import Any

from jinja2 import Template

from referee.drawing.direction import markup_in_order


class InOrder(Template):
    """A template in which a name that runs right to left leaves its neighbours where they are."""

    def render(self, *arguments: Any, **values: Any) -> str:
        return markup_in_order(super().render(*arguments, **values))
