"""Flet ends a session if the browser answers a call, such as a scroll, on a control that has since gone."""

from contextlib import suppress
from typing import Any

from flet.messaging.session import Session

_take_reply = Session.handle_invoke_method_results


def _take_or_drop(session: Session, *reply: Any, **named: Any) -> None:
    with suppress(RuntimeError):
        _take_reply(session, *reply, **named)


def forgive_late_replies() -> None:
    setattr(Session, "handle_invoke_method_results", _take_or_drop)  # noqa: B010
