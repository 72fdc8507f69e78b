"""Choosing some of a force."""

from referee.engine.blocks import Block, Button, Draft, Row
from referee.engine.forms import nudges
from referee.engine.scene import Icon
from referee.engine.words import sentence
from referee.games.risk.armies import alike, piece_icon
from referee.games.risk.pieces import Force, Party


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


def _row(label: str, icon: Icon, name: str, count: int, most: int) -> Row:
    if most == 1:
        buttons = [
            Button("Stays", {name: 0}, selected=not count),
            Button("Goes", {name: 1}, selected=bool(count)),
        ]
        return Row(label, icon=icon, buttons=buttons)
    buttons = [Button(sign, {name: n}) for sign, n in nudges(count, most).items()]
    buttons = [Button("None", {name: 0}), *buttons, Button("All", {name: most})]
    return Row(label, str(count), f"of {most}", icon=icon, buttons=buttons)


def party_rows(able: Force, party: Party, prefix: str) -> list[Block]:
    rows: list[Block] = []
    if able.infantry:
        name = f"{prefix} infantry"
        rows.append(_row("Infantry", "infantry", name, party.infantry, able.infantry))
        if able.infantry > 10:
            leaps = nudges(party.infantry, able.infantry, (-5, 5)) | {"Half": able.infantry // 2}
            buttons = [Button(label, {name: n}) for label, n in leaps.items()]
            rows.append(Row("By fives", buttons=buttons))
    for name, group in alike(able.pieces).items():
        count = sum(piece.id in party.pieces for piece in group)
        rows.append(_row(sentence(name), piece_icon(group[0]), f"{prefix} {name}", count, len(group)))
    return rows
