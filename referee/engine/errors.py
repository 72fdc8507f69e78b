"""Refusals: errors whose text is written for the person who caused them."""

from collections.abc import Callable
from typing import ParamSpec

from pydantic import ValidationError

from referee.engine.causes import plain_cause

P = ParamSpec("P")


class Refusal(Exception):
    """Bad input. The message names the cause, and nothing has changed."""

    rule = ""

    # Forms hold refusals, and a surface compares forms to see whether it has anything to redraw.
    def __eq__(self, other: object) -> bool:
        return isinstance(other, Refusal) and (other.args, vars(other)) == (self.args, vars(self))

    def __hash__(self) -> int:
        return hash(self.args)


class RuleError(Refusal):
    """A move that a rule forbids.

    >>> RuleError("17", "Only five stands fit in a province.").rule
    '17'
    """

    def __init__(self, rule: str, message: str) -> None:
        super().__init__(message)
        self.rule = rule


class StaleError(Refusal):
    """An answer to a question that is no longer open."""


def refusal_of(check: Callable[P, object], *args: P.args, **kwargs: P.kwargs) -> Refusal | None:
    """What a check would raise, for a dimmed button or a bot."""
    try:
        check(*args, **kwargs)
    except Refusal as refusal:
        return refusal
    return None


def first_fault(error: ValidationError) -> str:
    """One line for a person out of pydantic's report."""
    fault = error.errors(include_url=False, include_input=False)[0]
    where = " ".join(str(part)[:60].replace("_", " ") for part in fault["loc"])
    return f"{where}: {plain_cause(fault)}" if where else plain_cause(fault)
