"""Y46: what an event table may do, and the one that comes with Referee."""

from referee.engine.words import counted, listed, signed
from referee.kit.dice_tables import DiceTable, TableRow

EFFECTS = {
    "gold": "added to each player's income that turn",
    "unrest": "moved by so many levels, just after the unrest roll",
    "crossings": "added to both crossing numbers that turn",
    "outlaws": "so many bands set out, in nobody's pay; a minus sends bands home",
}
_LARGEST = {"unrest": 5, "crossings": 9, "outlaws": 6}


def check_event_table(table: DiceTable) -> None:
    """Raises `ValueError`, with the cause, if AYLA can't play with it."""
    if len(table.columns) > 1:
        raise ValueError(f"it can have only one column of results, and {table.name} has {len(table.columns)}")
    for row in table.rows:
        for effect, amount in row.effects.items():
            if effect not in EFFECTS:
                known = listed(EFFECTS, "or")
                raise ValueError(f"the row for {row.span} changes “{effect}”, and AYLA can change {known}")
            if abs(amount) > (most := _LARGEST.get(effect, abs(amount))):
                raise ValueError(f"the row for {row.span} has {effect} {signed(amount)}; the most is {most}")


def effects_in_words(row: TableRow) -> str:
    """
    >>> effects_in_words(TableRow(low=2, high=2, results=["War"], effects={"gold": -5, "outlaws": 2}))
    '−5 gold to every income and 2 bands of outlaws'
    """
    parts = [_in_words(effect, amount) for effect, amount in row.effects.items() if amount]
    return listed(parts) if parts else ""


def _in_words(effect: str, amount: int) -> str:
    if effect == "outlaws":
        return f"{counted(abs(amount), 'band')} of outlaws{'' if amount > 0 else ' sent home'}"
    what = {"gold": "gold to every income", "unrest": "unrest", "crossings": "to cross"}[effect]
    return f"{signed(amount)} {what}"


def _row(low: int, high: int, result: str, **effects: int) -> TableRow:
    return TableRow(low=low, high=high, results=[result], effects=effects)


OMENS = DiceTable(
    name="Omens and seasons",
    dice="2d6",
    rows=[
        _row(2, 2, "A comet hangs over the camps", unrest=1, outlaws=1),
        _row(3, 3, "Unpaid spearmen take to the hills", outlaws=1),
        _row(4, 4, "Locusts strip the barley", gold=-15),
        _row(5, 5, "The rivers are in spate", crossings=-2),
        _row(6, 8, "A quiet season"),
        _row(9, 9, "A dry summer opens the fords", crossings=1),
        _row(10, 10, "The tin caravans come early", gold=15),
        _row(11, 11, "A truce is called for the games", unrest=-1),
        _row(12, 12, "The granaries overflow", gold=25, unrest=-1),
    ],
)
