"""What the tray rolls, and what the club keeps for it."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from fractions import Fraction

from pydantic import Field, field_validator

from referee.engine.dice import Pool, Rolled
from referee.engine.errors import Refusal
from referee.engine.narration import Say
from referee.engine.words import counted
from referee.engine.world import LONGEST_NAME, Model, Name
from referee.kit.dice_chances import chances, is_countable
from referee.kit.dice_expressions import Expression, Term, parse_dice
from referee.kit.dice_tables import DiceTable, chance_text

MOST_MODIFIER = 999


class Favourite(Model):
    """Dice under a name. One die with faces of its own is a custom die, and joins the tray's dice."""

    name: Name
    dice: str

    @field_validator("dice")
    @classmethod
    def _can_be_rolled(cls, dice: str) -> str:
        try:
            parse_dice(dice)
        except Refusal as refusal:
            raise ValueError(str(refusal).rstrip(".")) from None
        return dice

    @property
    def custom_die(self) -> Term | None:
        expression = parse_dice(self.dice)
        alone = Term(1, expression.terms[0].die)
        return alone if alone.die.colour == "custom" and expression == Expression((alone,)) else None


@dataclass(frozen=True, slots=True)
class Library:
    favourites: Sequence[Favourite] = ()
    tables: Sequence[DiceTable] = ()

    def handful(self, dice: str, name: str = "") -> "Handful":
        named = {die.die_name: kept.name for kept in self.favourites if (die := kept.custom_die)}
        written = "".join(dice.lower().split())
        return Handful(dice=dice, name=name, custom={die: named[die] for die in named if die in written})


class Handful(Model):
    """Dice as they were written, or else a table."""

    dice: str = ""
    name: str = Field(default="", max_length=LONGEST_NAME)
    """A favourite's."""
    custom: dict[str, Name] = {}
    """The club's names for its custom dice, as in {"d{0,0,1,2}": "Blast"}."""
    table: DiceTable | None = None
    column: int = 0
    modifier: int = Field(default=0, ge=-MOST_MODIFIER, le=MOST_MODIFIER)

    @property
    def expression(self) -> Expression:
        return parse_dice(self.table.dice if self.table else self.dice)

    def check(self) -> None:
        if self.table:
            self.table.check_column(self.column)
        else:
            parse_dice(self.dice)

    def __str__(self) -> str:
        name = self.table.name if self.table else self.name
        dice = self._named(self.expression.spoken)
        return f"{name} ({dice})" if name else dice

    def _named(self, dice: str) -> str:
        return re.sub(
            r"d\{.*?\}", lambda die: f" {self.custom[die[0]]}" if die[0] in self.custom else die[0], dice
        )

    def pools(self, owner: str) -> list[Pool]:
        return [
            replace(pool, label=self._named(pool.label)) for pool in self.expression.pools(owner, "plain")
        ]

    def tell(self, say: Say, rolled: Rolled) -> None:
        if self.table:
            self.table.tell(say, rolled, self.column, self.modifier)
            return
        expression = self.expression
        total = expression.total(rolled)
        result = counted(total, "success", "successes") if expression.counts_successes else str(total)
        text = f"{self} comes to {result.replace('-', '−')}."
        say(text, dice=expression.shown(rolled), why=_working(expression, rolled))


def _working(expression: Expression, rolled: Rolled) -> str:
    total = expression.total(rolled)
    # Of dice that were entered as a total, nothing more is known.
    values = [total - expression.plus] if rolled.source == "result" else expression.values(rolled)
    parts = [*values, *([expression.plus] if expression.plus else [])]
    added = " ".join(f"{'−' if part < 0 else '+'} {abs(part)}" for part in parts).removeprefix("+ ")
    said = [f"{added} = {total}."] if len(parts) > 1 else []
    if is_countable(expression):
        every = chances(expression)
        higher = sum((chance for other, chance in every.items() if other > total), Fraction(0))
        lower = 1 - higher - every[total]
        said.append(
            f"The chance of exactly {total} is {chance_text(every[total])}, "
            f"of more {chance_text(higher)}, and of less {chance_text(lower)}."
        )
    return " ".join(said).replace("-", "−")
