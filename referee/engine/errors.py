"""Refusals: errors whose text is written for the person who caused them."""

from pydantic import ValidationError


class Refusal(Exception):
    """Bad input. The message names the cause, and nothing has changed."""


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


def first_fault(error: ValidationError) -> str:
    """One line for a person out of pydantic's report."""
    fault = error.errors(include_url=False, include_input=False)[0]
    where = " ".join(str(part)[:60].replace("_", " ") for part in fault["loc"])
    message = fault["msg"].removeprefix("Value error, ")
    return f"{where}: {message}" if where else message
