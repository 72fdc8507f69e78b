"""A table: a dice expression, and a result for each range of its totals."""

from collections.abc import Sequence
from fractions import Fraction
from itertools import pairwise
from typing import Annotated, ClassVar, Generic, Self

from pydantic import Field, StringConstraints, field_validator, model_validator

from referee.engine.asks import Decision, Roll
from referee.engine.dice import RandomSource, Rolled
from referee.engine.errors import Refusal
from referee.engine.narration import Say
from referee.engine.step import W
from referee.engine.words import counted, signed
from referee.engine.world import CLUB, Model, Name
from referee.kit.dice_chances import chances
from referee.kit.dice_expressions import Expression, parse_dice
from referee.kit.steps import Decide, Steps

MOST_ROWS = 216
MOST_COLUMNS = 20
LONGEST_RESULT = 500
LARGEST_EFFECT = 999

Result = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1, max_length=LONGEST_RESULT)]
Amount = Annotated[int, Field(ge=-LARGEST_EFFECT, le=LARGEST_EFFECT)]
Total = Annotated[int, Field(gt=-(10**7), lt=10**7)]


def range_text(low: int, high: int) -> str:
    """
    >>> range_text(2, 4), range_text(7, 7), range_text(-2, 0)
    ('2–4', '7', '−2 to 0')
    """
    text = str(low) if low == high else f"{low} to {high}" if low < 0 else f"{low}–{high}"
    return text.replace("-", "−")


def chance_text(chance: Fraction) -> str:
    """
    >>> chance_text(Fraction(1, 6)), chance_text(Fraction(1, 2)), chance_text(Fraction(1, 7776))
    ('16.7%', '50%', 'under 0.1%')
    """
    if 0 < chance < Fraction(1, 1000):
        return "under 0.1%"
    return "over 99.9%" if Fraction(999, 1000) < chance < 1 else f"{float(round(chance * 100, 1)):g}%"


class TableRow(Model):
    """The result for the totals from `low` to `high`, both included."""

    low: Total
    high: Total
    results: list[Result] = Field(min_length=1, max_length=MOST_COLUMNS)
    """One for each column."""
    effects: dict[Name, Amount] = Field(default={}, max_length=12)
    """Such as {"gold": -5}. A game says which it carries out, in `Game.table_effects`."""

    @property
    def span(self) -> str:
        return range_text(self.low, self.high)

    @property
    def effects_text(self) -> str:
        return ", ".join(f"{name} {signed(amount)}" for name, amount in self.effects.items())


class DiceTable(Model):
    """One with a gap or an overlap can't be made. Rows beyond the dice's reach are for modifiers.

    >>> rows = [TableRow(low=1, high=4, results=["Dry"]), TableRow(low=5, high=6, results=["Rain"])]
    >>> weather = DiceTable(name="Weather", dice="d6", rows=rows)
    >>> weather.row_for(5).results, weather.chances()
    (['Rain'], [Fraction(2, 3), Fraction(1, 3)])
    """

    name: Name
    dice: str
    columns: list[Name] = Field(default=[], max_length=MOST_COLUMNS)
    """Their headings. A table of one column needs none."""
    rows: list[TableRow] = Field(min_length=1, max_length=MOST_ROWS)

    @field_validator("rows")
    @classmethod
    def _lowest_first(cls, rows: list[TableRow]) -> list[TableRow]:
        return sorted(rows, key=lambda row: row.low)

    @model_validator(mode="after")
    def _is_whole(self) -> Self:
        try:
            check_rows(self.expression, self.columns, self.rows)
        except Refusal as refusal:
            raise ValueError(str(refusal).rstrip(".")) from None
        return self

    @property
    def expression(self) -> Expression:
        return parse_dice(self.dice)

    def row_for(self, total: int) -> TableRow:
        """A modified total that no row holds takes the row below it, or else the first."""
        return next((row for row in reversed(self.rows) if row.low <= total), self.rows[0])

    def chances(self, modifier: int = 0) -> list[Fraction]:
        """Each row's."""
        found = {row.low: Fraction(0) for row in self.rows}
        for total, chance in chances(self.expression).items():
            found[self.row_for(total + modifier).low] += chance
        return list(found.values())

    def chance_of(self, result: str, column: int = 0, modifier: int = 0) -> Fraction:
        """Over every row in which a column gives that result."""
        rows = zip(self.rows, self.chances(modifier), strict=True)
        return sum((chance for row, chance in rows if row.results[column] == result), Fraction(0))

    def check_column(self, column: int) -> None:
        if not 0 <= column < max(len(self.columns), 1):
            raise Refusal(f"{self.name} has no such column.")

    def roll(self, seat: str, meaning: str, *, secret: bool = False) -> Roll:
        """The ask for its dice."""
        return Roll(seat, self.name, self.expression.pools(seat, meaning), secret)

    def read(self, rolled: Rolled, modifier: int = 0) -> TableRow:
        return self.row_for(self.expression.total(rolled) + modifier)

    def wording(self, total: int, column: int = 0, modifier: int = 0) -> str:
        """As in "Combat, 2:1, rolled 4 +1: Defender retreats"."""
        heading = f", {self.columns[column]}" if len(self.columns) > 1 else ""
        modified = f" {signed(modifier)}" if modifier else ""
        result = self.row_for(total + modifier).results[column]
        return f"{self.name}{heading}, rolled {range_text(total, total)}{modified}: {result}"

    def tell(
        self,
        say: Say,
        rolled: Rolled,
        column: int = 0,
        modifier: int = 0,
        *,
        to: Sequence[str] | None = None,
        until_end: bool = False,
        rule: str = "",
    ) -> TableRow:
        """Say the result, with its dice and its chance, and return its row."""
        row = self.read(rolled, modifier)
        say(
            self.wording(self.expression.total(rolled), column, modifier),
            to=to,
            until_end=until_end,
            rule=rule,
            dice=self.expression.shown(rolled),
            chance=float(self.chance_of(row.results[column], column, modifier)),
        )
        return row


def check_rows(dice: Expression, columns: Sequence[str], rows: Sequence[TableRow]) -> None:
    """`rows` come lowest first."""
    width = max(len(columns), 1)
    for row in rows:
        if row.high < row.low:
            raise Refusal(f"The range {row.low} to {row.high} runs backwards.")
        if len(row.results) != width:
            has = counted(len(row.results), "result")
            raise Refusal(f"The row for {row.span} has {has}, and the table has {counted(width, 'column')}.")
        if row.effects and width > 1:
            raise Refusal(f"The row for {row.span} has an effect, which only a table of one column can have.")
    for row, following in pairwise(rows):
        if following.low <= row.high:
            shared = range_text(following.low, min(row.high, following.high))
            raise Refusal(f"The rows for {row.span} and {following.span} overlap at {shared}.")
    if gap := _first_gap(list(chances(dice)), rows):
        raise Refusal(f"There is a gap: no row gives a result for {range_text(*gap)} on {dice}.")


def _first_gap(totals: list[int], rows: Sequence[TableRow]) -> tuple[int, int] | None:
    between = [(row.high + 1, following.low - 1) for row, following in pairwise(rows)]
    for low, high in [(totals[0], rows[0].low - 1), *between, (rows[-1].high + 1, totals[-1])]:
        if missing := [total for total in totals if low <= total <= high]:
            return missing[0], missing[-1]
    # Only dice that skip numbers, as a d66 does, may leave holes. A modifier could land in any other.
    if len(totals) == totals[-1] - totals[0] + 1:
        return next(((low, high) for low, high in between if low <= high), None)
    return None


class BorrowTables(Decide[W, list[DiceTable]], Generic[W]):
    """Asks the club for its tables, and gets them at once. Where there is no club, as on the bench, none.

    Subclass it with `carry_out`, and hand the tables to the step that chooses one. They are copies, so a
    game never changes when the library does.
    """

    key: ClassVar[str] = "tables"

    def ask(self, world: W) -> Decision:
        return self.decision(CLUB, "tables")

    def improvise(self, world: W, key: str, rng: RandomSource) -> list[DiceTable]:
        return []

    def carry_out(self, world: W, answer: list[DiceTable], say: Say) -> Steps[W]:
        raise NotImplementedError
