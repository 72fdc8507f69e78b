"""Choosing some of a force."""

from referee.engine.blocks import Block, Button, Choices, Draft, Row
from referee.engine.forms import nudges
from referee.engine.scene import Icon
from referee.engine.words import sentence
from referee.games.risk.rules.armies import alike, piece_icon
from referee.games.risk.rules.pieces import Force, Party


def _count(draft: Draft, name: str, usual: int, most: int) -> int:
    count = draft.get(name)
    return min(most, max(0, count)) if isinstance(count, int) else usual


def picked_party(able: Force, draft: Draft, prefix: str, usual: Party) -> Party:
    """The party that a draft holds, as a count for each kind of piece. Untouched kinds are as in `usual`."""
    pieces = []
    for name, group in alike(able.pieces).items():
        count = _count(
            draft, f"{prefix} {name}", sum(piece.id in usual.pieces for piece in group), len(group)
        )
        pieces += [piece.id for piece in group[:count]]
    return Party(infantry=_count(draft, f"{prefix} infantry", usual.infantry, able.infantry), pieces=pieces)


def _rows(label: str, icon: Icon, name: str, count: int, most: int, shares: bool) -> list[Block]:
    """No button changes its meaning as the count does, so a second tap never undoes the first."""
    if most < 4:
        labels = ["Stays", "Goes"] if most == 1 else [str(n) for n in range(most + 1)]
        buttons = [Button(text, {name: n}, selected=n == count) for n, text in enumerate(labels)]
        return [Row(label, detail="How many go" if most > 1 else "", icon=icon, buttons=buttons)]
    steps = [Button(sign, {name: n}) for sign, n in nudges(count, most).items()]
    ends = {"None": 0} | ({"Half": most // 2, "All": most} if shares else {})
    fives = nudges(count, most, (-5, 5)) if most > 10 else {}
    leaps = [
        Button(text, {name: n}, key=f"{label}/{text}", counts=text in fives)
        for text, n in (ends | fives).items()
    ]
    row = Row(label, f"{count} of {most}", icon=icon, buttons=steps)
    if len(leaps) == 1:
        row.buttons = [*leaps, *steps]
        return [row]
    return [row, Choices("", leaps, len(leaps))]


def party_rows(able: Force, party: Party, prefix: str, *, shares: bool = True) -> list[Block]:
    """Without `shares` there is no Half or All, for a form that has its own."""
    rows: list[Block] = []
    if able.infantry:
        rows += _rows("Infantry", "infantry", f"{prefix} infantry", party.infantry, able.infantry, shares)
    for name, group in alike(able.pieces).items():
        count = sum(piece.id in party.pieces for piece in group)
        rows += _rows(sentence(name), piece_icon(group[0]), f"{prefix} {name}", count, len(group), shares)
    return rows
