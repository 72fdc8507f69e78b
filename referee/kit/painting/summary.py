"""What helps the GM to check a painting against the table: running totals, and what looks wrong."""

from referee.engine.blocks import Block, Button, Group, Row, Text
from referee.engine.words import counted, sentence
from referee.kit.painting.canvas import B, Finding
from referee.kit.painting.position import LAND
from referee.kit.painting.sketch import GAME, Sketch

_MOST_LISTED = 8


def totals(sketch: Sketch[B]) -> Group:
    canvas, position = sketch.canvas, sketch.position
    painted = position.on(LAND)
    rows: list[Block] = []
    for owner in dict.fromkeys([*canvas.world.seats, *filter(None, map(canvas.holder, painted))]):
        land, pieces = canvas.totals(position, owner)
        rows.append(Row(f"{canvas.world.name(owner)}: {land}", detail=sentence(pieces), owner=owner))
    if left := len(canvas.world.board.at) - len(painted):
        rows.append(Text(f"Not painted: {counted(left, *canvas.territory)}.", "muted"))
    return Group("Totals, to check against the table", rows)


def findings(sketch: Sketch[B]) -> list[Block]:
    groups: list[Block] = []
    for title, impossible in (("To mend before play", True), ("Unusual, but allowed", False)):
        found = [finding for finding in sketch.findings if finding.impossible == impossible]
        rows: list[Block] = [_row(sketch, finding) for finding in found[:_MOST_LISTED]]
        if len(found) > _MOST_LISTED:
            rows.append(Text(f"And {len(found) - _MOST_LISTED} more.", "muted"))
        if rows:
            groups.append(Group(title, rows))
    return groups


def _row(sketch: Sketch[B], finding: Finding) -> Row:
    row = Row(finding.text, rule=finding.rule)
    if finding.stack:
        row.buttons = [Button("Show", sketch.choose(finding.stack), key=f"show {finding.stack.key}")]
    elif finding.fact:
        edit = sketch.go(page=finding.fact.rpartition("/")[0] or GAME, open=finding.fact)
        row.buttons = [Button("Show", edit, key=f"show {finding.fact}")]
    return row
