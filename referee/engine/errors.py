"""Refusals: errors whose text is written for the person who caused them."""

from pydantic import ValidationError


class Refusal(Exception):
    """Bad input. The message names the cause, and nothing has changed."""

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


def first_fault(error: ValidationError) -> str:
    """One line for a person out of pydantic's report."""
    fault = error.errors(include_url=False, include_input=False)[0]
    where = " ".join(str(part)[:60].replace("_", " ") for part in fault["loc"])
    message = fault["msg"].removeprefix("Value error, ")
    return f"{where}: {message}" if where else message
